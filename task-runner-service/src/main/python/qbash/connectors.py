"""Calls to the connector accounts that a task lists under `uses`. Their credentials never reach the task."""

from collections.abc import Mapping
from typing import Any

from qbash import _runtime


def call(account: str, operation: str, arguments: Mapping[str, object] | None = None) -> Any:
    """Call an operation by its upstream name. Returns the structured result if there is one, else the text.

    Raises `qbash.CallError` if the call fails.
    """
    result = _runtime.call("account", account, operation, dict(arguments or {}))
    structured = result.get("structuredContent")
    return _runtime.text_of(result) if structured is None else structured
