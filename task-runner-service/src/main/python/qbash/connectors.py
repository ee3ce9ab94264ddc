"""Calls to the connector accounts that a task lists under `uses`, or is passed. Their credentials stay out of it."""

from collections.abc import Mapping
from typing import Any

from qbash import _runtime


def call(account: str, operation: str, arguments: Mapping[str, object] | None = None) -> Any:
    """Call an operation by its upstream name. Returns the structured result if there is one, else the text.

    Raises `qbash.CallError` if the call fails. In a preview, a write returns `{"blocked": True}`.
    """
    return _runtime.call("account", account, operation, dict(arguments or {}), {"blocked": True})
