list_tasks:
  description: List the tasks, prompts and agents that you can run, with how each one's last run went.

search_tasks:
  description: Find a task that you can run by words of its name or description.
  parameters: {query: words}

read_task:
  description: Show a task's inputs, triggers, last run and the servers that serve it. Its editors also get its code, tests and bindings.
  parameters: {task_id: task_id}
  required: [task_id]

run_task:
  target: {kind: TaskByName, mode: live}
  description: Start a real run of a task. It answers at once with an execution_id; get_task_result waits for the output.
  writes: true
  parameters:
    task_id: task_id
    id_or_slug: {$ref: "#/$defs/task_id", description: The same as task_id.}
    inputs: run_inputs
    revision: {$ref: "#/$defs/revision", description: An earlier published revision to run.}
    rerun_of: {$ref: "#/$defs/execution_id", description: "In place of task_id and inputs: a run to repeat."}

get_task_result:
  description: Get a run's output or error. With execution_id it waits for that run; call again while it is going. With task_id it gives the last run that ended.
  parameters:
    execution_id: execution_id
    task_id: task_id
    output_offset: {type: integer, minimum: 0, maximum: 999999999, description: "Where to go on reading a long output, in characters."}
    wait_seconds: wait_seconds

cancel_run:
  description: Stop a run, or cancel one that has not begun. What it has written stays.
  writes: true
  parameters: {execution_id: execution_id}
  required: [execution_id]

answer_question:
  description: Pass the person's answer to an agent whose run has asked a question. The run then goes on.
  writes: true
  adds: true
  parameters: {gate_id: gate_id, value: answer_value}
  required: [gate_id, value]

read_conversation:
  description: Read what a run's model was told and what it said, with its tool calls.
  parameters: {execution_id: execution_id, cursor: cursor}
  required: [execution_id]

list_task_runs:
  description: List a task's real runs, newest first, whatever started them. Editors get everyone's, others their own. Inputs come only with your own.
  parameters:
    task_id: {$ref: "#/$defs/task_id", description: "The task's id or name. Left out, the tasks that this server serves as tools."}
    tool: {type: string, maxLength: 200, description: "In place of task_id: the name of one of those tools."}
    status: {type: string, enum: [queued, running, awaiting_retry, terminating, cancelled, stopped, success, error, timeout]}
    limit: {type: integer, minimum: 1, maximum: 50, default: 10}

get_task_log:
  description: Find out what happened in a run. Gives its status, error, numbered steps, last log lines and the start of its output. Name it by execution_id, or by task_id and run.
  parameters: {execution_id: execution_id, task_id: task_id, run: run, attempt: attempt, wait_seconds: wait_seconds}

get_task_log_steps:
  description: Read the inputs, results and errors of a run's steps, after get_task_log has shown which matter. For the whole of one long value, give step_id and field.
  parameters:
    execution_id: execution_id
    task_id: task_id
    run: run
    attempt: attempt
    from_order: {type: integer, minimum: 0, maximum: 999999999, description: The number of the first step wanted.}
    to_order: {type: integer, minimum: 0, maximum: 999999999, description: The number of the last.}
    status: {type: string, maxLength: 100, description: "Only steps that are running, success, error, blocked or interrupted."}
    step_name: {type: string, maxLength: 300, description: Only steps with this in their name.}
    search: {type: string, maxLength: 1000, description: "Only steps with this in their name, values or error."}
    limit: {type: integer, minimum: 1, maximum: 100, default: 20}
    step_id: {type: string, maxLength: 100, description: "One step, by the id that it was listed with."}
    field: {type: string, maxLength: 100, description: "With step_id: inputs or result."}
    offset: {type: integer, minimum: 0, maximum: 999999999, description: "Where to go on reading that field, in characters."}
    max_chars: {type: integer, minimum: 1, maximum: 999999999, description: How much of each value to give.}

monitor_task_log:
  description: Read the lines that a run has logged, while it goes on or afterwards.
  parameters:
    execution_id: execution_id
    after: {type: integer, minimum: 0, maximum: 999999999, description: "How many lines to skip: the next_after of your last read."}
  required: [execution_id]

save_task:
  description: Create or change a task from code that you write; or a prompt or an agent. Keys left out stay as they are, and a list replaces the whole list. Read search_sdk first, and use run_tests afterwards.
  writes: true
  parameters:
    task_id: {$ref: "#/$defs/task_id", description: "The task to change. Left out, it is your own task of this name, or a new one."}
    draft: draft
    clear: {type: array, items: {type: string}, maxItems: 50, description: Keys to put back to their defaults.}
  keys:
    task: [name, description, script, tests, inputs, uses, env, packages, triggers, on_failure, status, model, prompt, agent, guardrails, read_only, $task_options]

publish_task:
  description: Give callers a task's draft, if its tests pass. read_task shows the difference.
  writes: true
  parameters:
    task_id: task_id
    skip_tests: {type: boolean, description: Only if the person says so.}
    rollback: {type: boolean, description: Go back to what callers had before instead.}
  required: [task_id]

run_tests:
  description: Run a task's tests against the mocked SDK, which touches nothing real. If they are still going, call again with the job_id.
  writes: true
  adds: true
  parameters: {task_id: task_id, job_id: job_id, wait_seconds: wait_seconds}
  required: [task_id]

preview_task:
  target: {kind: TaskByName, mode: preview}
  description: Try a task with real reads and no writes. Gives its output and what it would have written. If it is still going, call again with the job_id.
  writes: true
  adds: true
  parameters: {task_id: task_id, inputs: run_inputs, job_id: job_id, wait_seconds: wait_seconds}
  required: [task_id]

build_task:
  description: Have the platform's model write and test a new task, from a description or a SPEC.md. Call again with the session_id to see how it is going, with message to ask for more, or with answer when it has a question.
  writes: true
  parameters:
    description: {type: string, maxLength: 100000, description: What the task is to do.}
    name: {type: string, maxLength: 200, description: The new task's name.}
    spec: {type: string, maxLength: 200000, description: The text of a SPEC.md.}
    tests: {type: string, maxLength: 200000, description: The text of a tests.py that the task must pass. The builder cannot change it.}
    message: {type: string, maxLength: 100000, description: "More instructions, or in a session the next request."}
    session_id: session_id
    task_id: {$ref: "#/$defs/task_id", description: The task that the session made.}
    answer: answer
    model: builder_model
    wait_seconds: wait_seconds

revise_task:
  description: Have the platform's model change a task's code, inputs, settings, schedules or webhooks, as message says. Call again with the session_id to see how it is going, to ask for more, or to answer its question.
  writes: true
  parameters:
    task_id: task_id
    message: {type: string, maxLength: 100000, description: What to change.}
    session_id: session_id
    draft: draft
    answer: answer
    model: builder_model
    wait_seconds: wait_seconds
  required: [task_id]
