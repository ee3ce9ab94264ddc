"""What the SDK needs from whatever runs the task."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, Protocol, TypedDict

inputs: dict[str, Any] = {}
"""The run's checked inputs, with defaults filled in. An optional input that has no value is absent."""

enclosing_step: ContextVar[int | None] = ContextVar("enclosing_step", default=None)


class CallError(Exception):
    """A call to a folder, a connector, a host or another task failed. The message says why."""

    __module__ = "qbash"

    def __init__(self, message: str = "", *, status: int | None = None, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status that the upstream answered with, if it did."""
        self.retry_after = retry_after
        """The seconds that it asked to be left alone for, if it did."""


class Answer(TypedDict, total=False):
    value: Any
    error: str
    blocked: bool
    http: dict[str, int]


class Runtime(Protocol):
    preview: bool

    def log(self, text: str) -> None: ...

    def output(self, value: object) -> None: ...

    def call(self, kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> Answer: ...

    def begin_step(self, name: str, inputs: Mapping[str, object]) -> int: ...

    def end_step(self, number: int, result: object, error: str | None) -> None: ...


installed: Runtime | None = None
before_call: Callable[[], None] | None = None


def current() -> Runtime:
    if installed is None:
        raise RuntimeError("qbash can only be called from a running task, or under qbash.testing")
    return installed


def call(
    kind: str, source: str | None, operation: str, arguments: Mapping[str, object], stand_in: object = None
) -> Any:
    """`stand_in` is what a preview gets for a write."""
    if not (isinstance(source, str | None) and isinstance(operation, str)):
        raise TypeError(f"the {kind} and the operation are named by strings")
    if before_call:
        before_call()
    answer = current().call(kind, source, operation, arguments)
    if "error" in answer:
        raise CallError(answer["error"], **answer.get("http", {}))
    return stand_in if answer.get("blocked") else answer.get("value")


def given(arguments: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in arguments.items() if value is not None}
