"""Folders and files in memory, with answers in the platform's form."""

import base64
import mimetypes
import re
import uuid
from collections.abc import Mapping
from typing import Any

from qbash._runtime import CallError
from qbash.files import File


class Folder:
    """Its search finds the same kind of thing as a real folder's, but does not rank it the same."""

    def __init__(self, contents: Mapping[str, str]) -> None:
        self.contents = dict(contents)
        self._metadata: dict[str, object] = {}

    def answer(self, operation: str, arguments: dict[str, Any]) -> object:
        return getattr(self, operation)(**arguments)

    def memories_create(self, name: str, content: str, metadata: object = None) -> object:
        if name in self.contents:
            raise CallError(f"A document named {name!r} exists already.")
        self.contents[name], self._metadata[name] = content, metadata
        return self._describe(name)

    def memories_get(self, name: str) -> object:
        if name not in self.contents:
            raise CallError(f"There is no document named {name!r}.")
        return {**self._describe(name), "content": self.contents[name]}

    def memories_list_all(self) -> object:
        return {"results": [self._describe(name) for name in sorted(self.contents)]}

    def memories_search(self, query: str, limit: int = 10, exact: bool = False) -> object:
        found = []
        for name, content in sorted(self.contents.items()):
            text = f"{name}\n{content}".casefold()
            whole, shared = query.casefold() in text, len(_words(query) & _words(text))
            if whole or (shared and not exact):
                found.append({**self._describe(name), "excerpt": content[:200], "score": shared, "exact": whole})
        return {"results": sorted(found, key=lambda hit: (hit["exact"], hit["score"]), reverse=True)[:limit]}

    def _describe(self, name: str) -> dict[str, Any]:
        memory_id = uuid.uuid5(uuid.NAMESPACE_URL, name)
        return {"memory_id": memory_id, "name": name, "metadata": self._metadata.get(name) or {}, "version": 1}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


class FileStore:
    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}

    def add(self, name: str, content: bytes, media_type: str | None = None, file_id: str | None = None) -> File:
        file_id = file_id or str(uuid.uuid4())
        self.contents[file_id] = self.contents.get(file_id, b"") + content
        media_type = media_type or mimetypes.guess_type(name)[0] or "application/octet-stream"
        return {"file_id": file_id, "name": name, "media_type": media_type, "size": len(self.contents[file_id])}

    def answer(self, operation: str, arguments: dict[str, Any]) -> object:
        if operation == "files_write":
            content = base64.b64decode(arguments["base64"])
            return self.add(arguments["name"], content, arguments.get("media_type"), arguments.get("file_id"))
        if arguments["file_id"] not in self.contents:
            raise CallError("There is no such file. Make one with Mock.file.")
        return {"base64": base64.b64encode(self.contents[arguments["file_id"]]).decode()}
