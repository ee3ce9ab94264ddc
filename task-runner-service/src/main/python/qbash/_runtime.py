"""What the SDK needs from whatever runs the task."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any, Protocol, TypedDict

inputs: dict[str, Any] = {}
"""The run's checked inputs, with defaults filled in. An optional input that has no value is absent."""

enclosing_step: ContextVar[int | None] = ContextVar("enclosing_step", default=None)


class CallError(Exception):
    """A call to a folder, a connector, a host or another task failed. The message says why."""

    __module__ = "qbash"


class Answer(TypedDict, total=False):
    value: Any
    error: str
    blocked: bool


class Runtime(Protocol):
    preview: bool

    def log(self, text: str) -> None: ...

    def output(self, value: object) -> None: ...

    def call(self, kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> Answer: ...

    def begin_step(self, name: str, inputs: Mapping[str, object]) -> int: ...

    def end_step(self, number: int, result: object, error: str | None) -> None: ...


installed: Runtime | None = None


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
    answer = current().call(kind, source, operation, arguments)
    if "error" in answer:
        raise CallError(answer["error"])
    return stand_in if answer.get("blocked") else answer.get("value")


def given(arguments: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in arguments.items() if value is not None}


def memory_document(operation: str, folder: str | None, arguments: Mapping[str, object]) -> dict[str, Any]:
    unsaved = {"memory_id": "00000000-0000-0000-0000-000000000000", "metadata": {}, "version": 0, "blocked": True}
    unsaved |= given({name: arguments.get(name) for name in ("memory_id", "name", "metadata")})
    document: dict[str, Any] = call("folder", folder, operation, given(arguments), unsaved)
    return document


def memory_first_page(operation: str, folder: str | None, arguments: Mapping[str, object]) -> list[dict[str, Any]]:
    return list(memory_document(operation, folder, arguments)["results"])


def memory_every_page(operation: str, folder: str | None, arguments: Mapping[str, object]) -> list[dict[str, Any]]:
    page = memory_document(operation, folder, arguments)
    results = list(page["results"])
    while "cursor" in page:
        page = memory_document(operation, folder, {**arguments, "cursor": page["cursor"]})
        results += page["results"]
    return results
