"""The memory folders that a task lists under `uses`. With only one there, `folder` may be left out.

A failed call raises `qbash.CallError`.
"""

# Written by generate_sdk.py, from the operations that MCP clients see too. Change those, not this.

from collections.abc import Mapping
from typing import Any

from qbash import _memory


def store(
    name: str,
    content: str | None = None,
    *,
    file: Mapping[str, object] | None = None,
    metadata: Mapping[str, object] | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> dict[str, Any]:
    """Store a new Markdown document, from text or from a file. Its name must not be taken yet.

    name: A name that is unique in the folder.
    content: The document, in Markdown. Give this or file.
    file: The reference of a stored Markdown, text, HTML, PDF or Word file.
    metadata: Any JSON values to keep with it, and to filter by.
    """
    return _memory.document(
        "memories_create", folder or folder_id, {"name": name, "content": content, "file": file, "metadata": metadata}
    )


def get(
    name: str | None = None,
    *,
    memory_id: str | None = None,
    version: int | None = None,
    offset: int | None = None,
    max_chars: int | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> dict[str, Any]:
    """Read a document, by its name or its id. While the result has next_offset, there is more.

    name: The name, exactly as listed. Give this or memory_id.
    memory_id: The document's id, from a list or a search.
    version: An earlier version to read.
    offset: The character to begin at, from 0.
    max_chars: How many characters to read at most.
    """
    return _memory.document(
        "memories_get",
        folder or folder_id,
        {"name": name, "memory_id": memory_id, "version": version, "offset": offset, "max_chars": max_chars},
    )


def query(
    *,
    name: str | None = None,
    metadata: Mapping[str, object] | None = None,
    archived: bool | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> list[dict[str, Any]]:
    """List the documents with an exact name or given metadata, without their content.

    name: The exact name.
    metadata: Keep only documents whose metadata has these values. A list matches one that has all its items.
    archived: List the archived documents instead.
    """
    return _memory.every_page(
        "memories_query", folder or folder_id, {"name": name, "metadata": metadata, "archived": archived}
    )


def list_all(
    *, archived: bool | None = None, folder: str | None = None, folder_id: str | None = None
) -> list[dict[str, Any]]:
    """List the documents in order of name, without their content.

    archived: List the archived documents instead.
    """
    return _memory.every_page("memories_list_all", folder or folder_id, {"archived": archived})


def search(
    query: str,
    *,
    limit: int | None = None,
    exact: bool | None = None,
    metadata: Mapping[str, object] | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> list[dict[str, Any]]:
    """Find documents by keyword. Those that contain the whole query come first, then those that share its words.

    query: Plain text. No character is an operator.
    limit: How many results to return at most.
    exact: Keep only documents that contain the whole query.
    metadata: Keep only documents whose metadata has these values. A list matches one that has all its items.
    """
    return _memory.first_page(
        "memories_search", folder or folder_id, {"query": query, "limit": limit, "exact": exact, "metadata": metadata}
    )


def vector_search(
    query: str,
    *,
    limit: int | None = None,
    threshold: float | None = None,
    metadata: Mapping[str, object] | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> list[dict[str, Any]]:
    """Find documents by meaning and words together. Best for a question or a description.

    query: What to find, in your own words.
    limit: How many results to return at most.
    threshold: The least similarity to keep. Related text often scores only 0.3 to 0.6.
    metadata: Keep only documents whose metadata has these values. A list matches one that has all its items.
    """
    return _memory.first_page(
        "memories_vector_search",
        folder or folder_id,
        {"query": query, "limit": limit, "threshold": threshold, "metadata": metadata},
    )


def grep(
    pattern: str,
    *,
    name: str | None = None,
    metadata: Mapping[str, object] | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> list[dict[str, Any]]:
    """List the lines that match a regular expression, with each one's document, line number and offset.

    pattern: In RE2's syntax. Begin with (?i) to ignore case.
    name: Only in the document of this name.
    metadata: Keep only documents whose metadata has these values. A list matches one that has all its items.
    """
    return _memory.every_page(
        "memories_grep", folder or folder_id, {"pattern": pattern, "name": name, "metadata": metadata}
    )


def update(
    memory_id: str,
    content: str | None = None,
    *,
    metadata: Mapping[str, object] | None = None,
    merge: bool | None = None,
    name: str | None = None,
    expected_version: int | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> dict[str, Any]:
    """Replace a document's content, metadata or name. The earlier version is kept.

    memory_id: The document's id, from a list or a search.
    content: The whole new content.
    metadata: The new metadata.
    merge: Keep the metadata keys that are not given. A null removes its key.
    name: A new name.
    expected_version: Refuse if the document is no longer at this version.
    """
    return _memory.document(
        "memories_update",
        folder or folder_id,
        {
            "memory_id": memory_id,
            "content": content,
            "metadata": metadata,
            "merge": merge,
            "name": name,
            "expected_version": expected_version,
        },
    )


def edit(
    memory_id: str,
    old_text: str,
    new_text: str,
    *,
    replace_all: bool | None = None,
    expected_version: int | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> dict[str, Any]:
    """Replace one piece of a document's text. The earlier version is kept.

    memory_id: The document's id, from a list or a search.
    old_text: The exact text, with enough around it to occur only once.
    new_text: What takes its place.
    replace_all: Replace every occurrence.
    expected_version: Refuse if the document is no longer at this version.
    """
    return _memory.document(
        "memories_edit",
        folder or folder_id,
        {
            "memory_id": memory_id,
            "old_text": old_text,
            "new_text": new_text,
            "replace_all": replace_all,
            "expected_version": expected_version,
        },
    )


def append(memory_id: str, content: str, *, folder: str | None = None, folder_id: str | None = None) -> dict[str, Any]:
    """Add text to the end of a document, on a new line. Safe while others write to it.

    memory_id: The document's id, from a list or a search.
    content: The text to add.
    """
    return _memory.document("memories_append", folder or folder_id, {"memory_id": memory_id, "content": content})


def archive(
    memory_id: str, *, expected_version: int | None = None, folder: str | None = None, folder_id: str | None = None
) -> dict[str, Any]:
    """Take a document out of lists and searches. It can be brought back.

    memory_id: The document's id, from a list or a search.
    expected_version: Refuse if the document is no longer at this version.
    """
    return _memory.document(
        "memories_archive", folder or folder_id, {"memory_id": memory_id, "expected_version": expected_version}
    )


def unarchive(
    memory_id: str, *, expected_version: int | None = None, folder: str | None = None, folder_id: str | None = None
) -> dict[str, Any]:
    """Bring an archived document back.

    memory_id: The document's id, from a list or a search.
    expected_version: Refuse if the document is no longer at this version.
    """
    return _memory.document(
        "memories_unarchive", folder or folder_id, {"memory_id": memory_id, "expected_version": expected_version}
    )


def get_propositions(
    memory_id: str, *, folder: str | None = None, folder_id: str | None = None
) -> list[dict[str, Any]]:
    """List a document's short statements, each with its position in the content.

    memory_id: The document's id, from a list or a search.
    """
    return _memory.every_page("memories_get_propositions", folder or folder_id, {"memory_id": memory_id})


def history(memory_id: str, *, folder: str | None = None, folder_id: str | None = None) -> list[dict[str, Any]]:
    """List a document's versions, newest first, without their content.

    memory_id: The document's id, from a list or a search.
    """
    return _memory.every_page("memories_history", folder or folder_id, {"memory_id": memory_id})


def restore(
    memory_id: str,
    version: int,
    *,
    expected_version: int | None = None,
    folder: str | None = None,
    folder_id: str | None = None,
) -> dict[str, Any]:
    """Give a document the content, metadata and name of an earlier version, as a new version.

    memory_id: The document's id, from a list or a search.
    version: The version to go back to.
    expected_version: Refuse if the document is no longer at this version.
    """
    return _memory.document(
        "memories_restore",
        folder or folder_id,
        {"memory_id": memory_id, "version": version, "expected_version": expected_version},
    )


def delete(
    memory_id: str, *, expected_version: int | None = None, folder: str | None = None, folder_id: str | None = None
) -> dict[str, Any]:
    """Erase a document and all its versions for good. To hide one, archive it instead.

    memory_id: The document's id, from a list or a search.
    expected_version: Refuse if the document is no longer at this version.
    """
    return _memory.document(
        "memories_delete", folder or folder_id, {"memory_id": memory_id, "expected_version": expected_version}
    )
