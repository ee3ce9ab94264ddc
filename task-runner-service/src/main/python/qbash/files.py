"""Files in and out of a run. A file is named by a reference, which can go in an output or in another task's inputs."""

import base64
from collections.abc import Buffer
from typing import TypedDict

from qbash import _runtime

_PART_BYTES = 1 << 20


class File(TypedDict):
    file_id: str
    name: str
    media_type: str
    size: int


def read(file: File) -> bytes:
    """The content of a file input, or of a file that this run or one of its children wrote."""
    parts, offset = [], 0
    while offset is not None:
        part = _runtime.call("general", None, "files_read", {"file_id": file["file_id"], "offset": offset})
        parts.append(base64.b64decode(part["base64"]))
        offset = part.get("next_offset")
    return b"".join(parts)


def write(name: str, content: str | Buffer, *, media_type: str | None = None) -> File:
    """Keep a file with the run. Text is saved as UTF-8. Without a media type, that is guessed from the name."""
    data = memoryview(content.encode() if isinstance(content, str) else content).cast("B")
    known = _runtime.given({"name": name, "media_type": media_type})
    for start in range(0, len(data) or 1, _PART_BYTES):
        end = start + _PART_BYTES
        content = base64.b64encode(data[start:end]).decode()
        part = {**known, "offset": start, "more": end < len(data), "base64": content}
        file: File = _runtime.call("general", None, "files_write", part)
        known["file_id"] = file["file_id"]
    return file
