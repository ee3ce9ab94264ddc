"""The SDK for qbash tasks: inputs, the output, log lines, memory folders and connectors."""

from typing import Any

from qbash import _runtime, connectors, memories
from qbash._runtime import CallError

__all__ = ["CallError", "connectors", "inputs", "log", "memories", "output"]

inputs: dict[str, Any] = {}
"""The run's checked inputs, with defaults filled in. An optional input that has no value is absent."""


def output(value: object) -> None:
    """Set the task's result: a string, or anything that JSON can hold. The last call counts."""
    _runtime.current().output(value)


def log(text: object) -> None:
    """Add a line to the run's log. `print` does too."""
    _runtime.current().log(str(text))
