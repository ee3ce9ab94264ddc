"""The SDK for qbash tasks."""

from qbash import _runtime, connectors, files, http, memories, tasks, testing
from qbash._runtime import CallError, inputs
from qbash._steps import Step, step

__all__ = [
    "CallError",
    "Step",
    "connectors",
    "files",
    "http",
    "inputs",
    "is_preview",
    "log",
    "memories",
    "output",
    "step",
    "tasks",
    "testing",
]


def output(value: object) -> None:
    """Set the task's result: a string, or anything that JSON can hold. The last call counts."""
    _runtime.current().output(value)


def log(text: object) -> None:
    """Add a line to the run's log. `print` does too."""
    _runtime.current().log(str(text))


def is_preview() -> bool:
    """Whether this run's writes are being blocked, and answered with stand-ins."""
    return _runtime.current().preview
