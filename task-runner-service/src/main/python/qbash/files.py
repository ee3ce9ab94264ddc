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
    start = stored = 0
    while True:
        part = bytes(data[start : start + _PART_BYTES])
        more = start + len(part) < len(data)
        if more:
            # Guardrails check each part by itself, and may change its length.
            part = part[: part.rfind(b"\n", _PART_BYTES // 2) + 1 or None]
        sent = {**known, "offset": stored, "more": more, "base64": base64.b64encode(part).decode()}
        file: File = _runtime.call("general", None, "files_write", sent)
        if not more:
            break
        known["file_id"], start, stored = file["file_id"], start + len(part), file["size"]
    return file
