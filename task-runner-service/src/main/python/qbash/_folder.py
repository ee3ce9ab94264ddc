"""A folder in memory, with answers in the platform's form, for tests and previews."""

import re
import uuid
from collections.abc import Mapping
from typing import Any

from qbash._runtime import CallError

type Version = dict[str, Any]


class Folder:
    """Both its searches go by shared words. They find the same kind of thing as a real folder's, in another order."""

    def __init__(self, contents: Mapping[str, str], files: Mapping[str, bytes]) -> None:
        self.contents: dict[str, str] = {}
        """Of the documents that are not archived, by name."""
        self._files = files
        self._histories: dict[str, list[Version]] = {}
        for name, content in contents.items():
            self.memories_create(name, content)

    def answer(self, operation: str, arguments: dict[str, Any]) -> Any:
        expected = arguments.get("expected_version")
        if expected is not None and expected != len(self._history(arguments["memory_id"])):
            raise CallError(f"The document is no longer at version {expected}.")
        given = {name: value for name, value in arguments.items() if name != "expected_version"}
        return getattr(self, operation)(**given)

    def has(self, memory_id: str | None) -> bool:
        return memory_id in self._histories

    def adopt(self, document: Version) -> None:
        """Takes a real folder's document, as its only version."""
        self._add({"archived": False, "metadata": {}, **document})

    def memories_create(
        self, name: str, content: str | None = None, file: dict[str, str] | None = None, metadata: object = None
    ) -> object:
        if (content is None) == (file is None):
            raise CallError("Give either 'content' or 'file'.")
        text = self._files[file["file_id"]].decode() if file else content
        first = {"name": name, "content": text, "metadata": metadata or {}, "archived": False}
        return self._add({"memory_id": str(uuid.uuid4()), "version": 1, **first})

    def memories_get(
        self,
        name: str | None = None,
        memory_id: str | None = None,
        version: int | None = None,
        offset: int = 0,
        max_chars: int | None = None,
    ) -> Version:
        named = [document["memory_id"] for document in self._latest() if document["name"] == name]
        history = self._history(memory_id or next(iter(named), name))
        if version is not None and not 1 <= version <= len(history):
            raise CallError(f"The document has versions 1 to {len(history)}.")
        document = history[(version or 0) - 1]
        if not offset and max_chars is None:
            return document
        total = len(document["content"])
        end = offset + (max_chars or total)
        window = {"content": document["content"][offset:end], "total_characters": total}
        return document | window | ({"next_offset": end} if end < total else {})

    def memories_query(self, name: str | None = None, metadata: object = None, archived: bool = False) -> object:
        return _listing([found for found in self._having(metadata, archived) if name in (None, found["name"])])

    memories_list_all = memories_query

    def memories_search(self, query: str, limit: int = 10, exact: bool = False, metadata: object = None) -> object:
        found = []
        for document in self._having(metadata):
            text = f"{document['name']}\n{document['content']}".casefold()
            whole, shared = query.casefold() in text, len(_words(query) & _words(text))
            if whole or (shared and not exact):
                found.append({**document, "excerpt": document["content"][:1200], "score": shared, "exact": whole})
        return _listing(sorted(found, key=lambda hit: (hit["exact"], hit["score"]), reverse=True)[:limit])

    def memories_vector_search(
        self, query: str, limit: int = 10, threshold: float = 0, metadata: object = None
    ) -> object:
        found: Any = self.memories_search(query, limit, metadata=metadata)
        hits = [{**hit, "similarity": hit["score"] / max(1, len(_words(query)))} for hit in found["results"]]
        return {"results": [hit for hit in hits if hit["similarity"] >= threshold]}

    def memories_grep(self, pattern: str, name: str | None = None, metadata: object = None) -> object:
        found = []
        for document in self._having(metadata):
            for number, line in enumerate(re.finditer(r"(?m)^(?!\Z)[^\n]*", document["content"]), 1):
                text = line[0].removesuffix("\r")
                if name in (None, document["name"]) and re.search(pattern, text):
                    place = {"line": number, "offset": line.start(), "text": text}
                    found.append({"memory_id": document["memory_id"], "name": document["name"], **place})
        return {"results": found}

    def memories_edit(self, memory_id: str, old_text: str, new_text: str, replace_all: bool = False) -> object:
        before = self._history(memory_id)[-1]["content"]
        places = before.count(old_text)
        if places == 0 or (places > 1 and not replace_all):
            raise CallError(f"The document has old_text in {places} places, so nothing was changed.")
        return self._change(memory_id, content=before.replace(old_text, new_text))

    def memories_update(self, memory_id: str, merge: bool = False, **changes: Any) -> object:
        if merge and "metadata" in changes:
            given = changes["metadata"]
            merged = self._history(memory_id)[-1]["metadata"] | given
            changes["metadata"] = {key: value for key, value in merged.items() if given.get(key, key) is not None}
        return self._change(memory_id, **changes)

    def memories_append(self, memory_id: str, content: str) -> object:
        before = self._history(memory_id)[-1]["content"]
        apart = not before or not content or before.endswith("\n") or content.startswith("\n")
        return self._change(memory_id, content=before + ("" if apart else "\n") + content)

    def memories_archive(self, memory_id: str) -> object:
        return self._change(memory_id, archived=True)

    def memories_unarchive(self, memory_id: str) -> object:
        return self._change(memory_id, archived=False)

    def memories_get_propositions(self, memory_id: str) -> object:
        sentences = re.finditer(r"\w[^.!?\n]*[.!?]?", self._history(memory_id)[-1]["content"])
        return {"results": [{"text": found[0], "start": found.start(), "end": found.end()} for found in sentences]}

    def memories_history(self, memory_id: str) -> object:
        return _listing(self._history(memory_id)[::-1])

    def memories_restore(self, memory_id: str, version: int) -> object:
        earlier = self.memories_get(memory_id=memory_id, version=version)
        return self._change(memory_id, archived=False, **{key: earlier[key] for key in ("name", "content", "metadata")})

    def memories_delete(self, memory_id: str) -> object:
        self.contents.pop(self._history(memory_id)[-1]["name"], None)
        del self._histories[memory_id]
        return {"memory_id": memory_id, "deleted": True}

    def _change(self, memory_id: str, **changes: object) -> object:
        before = self._history(memory_id)[-1]
        if before | changes == before:
            return _without_content(before)
        return self._add({**before, **changes, "version": before["version"] + 1})

    def _add(self, new: Version) -> object:
        if any(other["name"] == new["name"] and other["memory_id"] != new["memory_id"] for other in self._latest()):
            raise CallError(f"A document named {new['name']!r} exists already.")
        self._histories.setdefault(new["memory_id"], []).append(new)
        self.contents.clear()
        self.contents.update({document["name"]: document["content"] for document in self._having(None)})
        return _without_content(new)

    def _history(self, memory_id: str | None) -> list[Version]:
        if memory_id not in self._histories:
            raise CallError(f"There is no document {memory_id!r}.")
        return self._histories[memory_id]

    def _latest(self) -> list[Version]:
        return sorted((history[-1] for history in self._histories.values()), key=lambda document: document["name"])

    def _having(self, metadata: object, archived: bool = False) -> list[Version]:
        listed = [document for document in self._latest() if document["archived"] == archived]
        return [document for document in listed if _contains(document["metadata"], metadata or {})]


def _contains(value: object, wanted: object) -> bool:
    if isinstance(value, dict) and isinstance(wanted, dict):
        return all(key in value and _contains(value[key], part) for key, part in wanted.items())
    if isinstance(value, list) and isinstance(wanted, list):
        return all(any(_contains(item, part) for item in value) for part in wanted)
    return value == wanted


def _listing(documents: list[Version]) -> object:
    return {"results": [_without_content(document) for document in documents]}


def _without_content(document: Version) -> Version:
    return {key: value for key, value in document.items() if key != "content"}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
