"""Runs of the other tasks that a task lists under `uses`."""

from collections.abc import Mapping
from typing import Any

from qbash import _runtime


def run(task: str, inputs: Mapping[str, object] | None = None) -> Any:
    """Run a task, wait for it, and return its output. Raises `qbash.CallError` unless it succeeds."""
    return _runtime.call("task", task, "run", dict(inputs or {}))
