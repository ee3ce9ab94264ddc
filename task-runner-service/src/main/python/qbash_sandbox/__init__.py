"""The runner's side of a task's process: forking it, confining it, and running the script in it."""
