"""What a task keeps from one run to the next."""

import json
import threading
from collections.abc import Iterator, MutableMapping
from typing import Any

from qbash import _runtime, _values

_MAX_BYTES = 1 << 20


class State(MutableMapping[str, Any]):
    """It is read when it is first used. Its values may be changed in place."""

    def __init__(self) -> None:
        self._loading = threading.Lock()
        self._values: dict[str, Any] | None = None
        self._stored: dict[str, bytes] = {}

    def __getitem__(self, key: str) -> Any:
        return self._loaded()[key]

    def __setitem__(self, key: str, value: Any) -> None:
        if not isinstance(key, str):
            raise TypeError("the keys of qbash.state are strings")
        _values.encode(value)  # so that a value that JSON cannot hold fails at the line that gave it
        self._loaded()[key] = value

    def __delitem__(self, key: str) -> None:
        del self._loaded()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded())

    def __len__(self) -> int:
        return len(self._loaded())

    def __repr__(self) -> str:
        return repr(self._loaded())

    def snapshot(self) -> dict[str, bytes] | None:
        return None if self._values is None else {key: _values.encode(value) for key, value in self._values.items()}

    def changes(self, since: dict[str, bytes] | None = None) -> dict[str, Any] | None:
        """By key, so that runs that go on at once keep each other's."""
        before, now = self._stored if since is None else since, self.snapshot() or {}
        if sum(len(key) + len(value) for key, value in now.items()) > _MAX_BYTES:
            raise ValueError("qbash.state is over the limit of 1 MiB as JSON; keep more than that in a memory folder")
        changed = {key: json.loads(value) for key, value in now.items() if value != before.get(key)}
        removed = [key for key in before if key not in now]
        return {"changed": changed, "removed": removed} if changed or removed else None

    def apply(self, changes: dict[str, Any]) -> None:
        self.update(changes["changed"])
        for key in changes["removed"]:
            self.pop(key, None)

    def forget(self) -> None:
        self._values, self._stored = None, {}

    def _loaded(self) -> dict[str, Any]:
        with self._loading:
            if self._values is None:
                self._values = dict(_runtime.call("general", None, "state_read", {}))
                self._stored = {key: _values.encode(value) for key, value in self._values.items()}
            return self._values


state = State()
