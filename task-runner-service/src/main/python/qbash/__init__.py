"""The SDK for qbash tasks. A script is a module that runs from the top, or has its `entrypoint` called.

Any HTTP library reaches the hosts under `uses.hosts`. `qbash.state` is a dict of JSON values that successful runs keep.
`qbash.inputs` is a dict of its checked inputs, and `qbash.output` sets its result. A failed call raises
`qbash.CallError`. Packages from PyPI go under `dependencies` in a PEP 723 header.
"""

from qbash import _runtime, connectors, files, graphs, http, memories, tasks, testing, tools
from qbash._models import agent, prompt
from qbash._resume import once, sleep
from qbash._runtime import CallError, inputs
from qbash._state import state
from qbash._steps import Step, step

__all__ = [
    "CallError",
    "Step",
    "agent",
    "connectors",
    "files",
    "graphs",
    "http",
    "inputs",
    "is_preview",
    "log",
    "memories",
    "once",
    "output",
    "prompt",
    "sleep",
    "state",
    "step",
    "tasks",
    "testing",
    "tools",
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
