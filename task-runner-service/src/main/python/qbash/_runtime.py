"""What the SDK needs from whatever runs the task."""

import json
from collections.abc import Mapping
from typing import Any, Protocol

type ToolResult = dict[str, Any]


class CallError(Exception):
    """A call to a folder or a connector failed. The message says why."""

    __module__ = "qbash"


class Runtime(Protocol):
    def log(self, text: str) -> None: ...

    def output(self, value: object) -> None: ...

    def call(self, kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> ToolResult: ...


installed: Runtime | None = None


def current() -> Runtime:
    if installed is None:
        raise RuntimeError("qbash can only be called from a running task")
    return installed


def call(kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> ToolResult:
    if not (isinstance(source, str | None) and isinstance(operation, str)):
        raise TypeError(f"the {kind} and the operation are named by strings")
    result = current().call(kind, source, operation, arguments)
    if result.get("isError"):
        raise CallError(text_of(result) or f"{operation} failed")
    return result


def text_of(result: ToolResult) -> str:
    return "\n".join(block["text"] for block in result.get("content", []) if block.get("type") == "text")


def memory_document(operation: str, folder: str | None, arguments: Mapping[str, object]) -> dict[str, Any]:
    given = {name: value for name, value in arguments.items() if value is not None}
    document: dict[str, Any] = json.loads(text_of(call("folder", folder, operation, given)))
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
