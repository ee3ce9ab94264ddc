"""The memory folders that a task lists under `uses`. With only one there, `folder` may be left out.

A failed call raises `qbash.CallError`.
"""

# Written by generate_sdk.py, from the operations that MCP clients see too. Change those, not this.

from collections.abc import Mapping
from typing import Any

from qbash import _runtime


def store(
    name: str,
    content: str,
    *,
    metadata: Mapping[str, object] | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> dict[str, Any]:
    """Store a new Markdown document. Its name must not be taken yet.

    name: A name that is unique in the folder.
    content: The document, in Markdown.
    metadata: Any JSON values to keep with it.
    """
    return _runtime.memory_document(
        "memories_create", folder or folder_id, {"name": name, "content": content, "metadata": metadata}
    )


def get(name: str, *, folder: str | None = None, folder_id: str | None = None) -> dict[str, Any]:
    """Read one whole document by its name.

    name: The name, exactly as listed.
    """
    return _runtime.memory_document("memories_get", folder or folder_id, {"name": name})


def list_all(*, folder: str | None = None, folder_id: str | None = None) -> list[dict[str, Any]]:
    """List the documents in order of name, without their content."""
    return _runtime.memory_every_page("memories_list_all", folder or folder_id, {})


def search(
    query: str,
    *,
    limit: int | None = None,
    exact: bool | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> list[dict[str, Any]]:
    """Find documents by keyword. Those that contain the whole query come first, then those that share its words.

    query: Plain text. No character is an operator.
    limit: How many results to return at most.
    exact: Keep only documents that contain the whole query.
    """
    return _runtime.memory_first_page(
        "memories_search", folder or folder_id, {"query": query, "limit": limit, "exact": exact}
    )
