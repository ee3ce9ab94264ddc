"""Calls of a folder's operations. A preview's writes are blocked, so they are kept here for it to read back."""

import contextlib
from collections.abc import Mapping
from typing import Any

from qbash import _runtime
from qbash._folder import Folder
from qbash._runtime import CallError

type Document = dict[str, Any]

_LISTINGS = ("memories_query", "memories_list_all", "memories_search", "memories_vector_search", "memories_grep")
_BLOCKED: Document = {
    "memory_id": "00000000-0000-0000-0000-000000000000",
    "metadata": {},
    "version": 0,
    "blocked": True,
}

_unsaved: dict[str | None, Folder] = {}
_replaced: set[str] = set()
"""The ids of the real documents that a preview has changed or deleted."""


def document(operation: str, folder: str | None, arguments: Mapping[str, object]) -> Document:
    given: Document = _runtime.given(arguments)
    unsaved = _unsaved_in(folder)
    if unsaved and operation in ("memories_get", "memories_history", "memories_get_propositions"):
        changed = unsaved.has(given.get("memory_id")) or given.get("memory_id") in _replaced
        if changed or given.get("name") in unsaved.contents:
            return dict(unsaved.answer(operation, given))
    result: Document = _runtime.call("folder", folder, operation, given, _BLOCKED)
    if result is _BLOCKED:
        return _keep(operation, folder, given)
    if operation == "memories_get" and result["memory_id"] in _replaced:
        raise CallError(f"There is no document named {given.get('name')!r}.")
    return result


def first_page(operation: str, folder: str | None, arguments: Mapping[str, object]) -> list[Document]:
    return _with_unsaved(document(operation, folder, arguments)["results"], operation, folder, arguments)


def every_page(operation: str, folder: str | None, arguments: Mapping[str, object]) -> list[Document]:
    page = document(operation, folder, arguments)
    results = list(page["results"])
    while "cursor" in page:
        page = document(operation, folder, {**arguments, "cursor": page["cursor"]})
        results += page["results"]
    return _with_unsaved(results, operation, folder, arguments)


def _unsaved_in(folder: str | None) -> Folder | None:
    """A task that has one folder may name it in one call and not in the next."""
    return _unsaved.get(folder) or _unsaved.get(None) or (None if folder else next(iter(_unsaved.values()), None))


def _keep(operation: str, folder: str | None, given: Document) -> Document:
    unsaved = _unsaved_in(folder) or _unsaved.setdefault(folder, Folder({}, {}))
    stand_in = _BLOCKED | {name: given[name] for name in ("memory_id", "name", "metadata") if name in given}
    # What cannot be played out here, such as a file's text, leaves only the stand-in.
    with contextlib.suppress(CallError, KeyError):
        if "memory_id" in given and not unsaved.has(given["memory_id"]):
            unsaved.adopt(document("memories_get", folder, {"memory_id": given["memory_id"]}))
            _replaced.add(given["memory_id"])
        stand_in["memory_id"] = unsaved.answer(operation, given | {"expected_version": None})["memory_id"]
    return stand_in


def _with_unsaved(
    real: list[Document], operation: str, folder: str | None, arguments: Mapping[str, object]
) -> list[Document]:
    unsaved = _unsaved_in(folder)
    if not unsaved or operation not in _LISTINGS:
        return real
    own = unsaved.answer(operation, _runtime.given(arguments))["results"]
    return [*own, *(found for found in real if found["memory_id"] not in _replaced)]
