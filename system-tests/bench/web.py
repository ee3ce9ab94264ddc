"""JSON over one kept-alive connection to a port of this machine."""

import http.client
import json
import time
from collections.abc import Mapping
from typing import Any

from bench.failure import BenchmarkError

TIMEOUT_SECONDS = 600
# A server may have hung up on a connection that was quiet for longer.
QUIET_SECONDS = 20


class Connection:
    def __init__(self, port: int, headers: Mapping[str, str]) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)
        self._headers = {"Host": f"localhost:{port}", "Accept": "application/json", **headers}
        self._last_used = time.monotonic()

    def send(self, method: str, path: str, body: object = None) -> Any:
        answer = self.exchange(method, path, None if body is None else json.dumps(body).encode())
        return json.loads(answer) if answer else None

    def exchange(self, method: str, path: str, body: bytes | None, content_type: str = "application/json") -> bytes:
        if time.monotonic() - self._last_used > QUIET_SECONDS:
            self._connection.close()
        try:
            self._connection.request(method, path, body, {**self._headers, "Content-Type": content_type})
            response = self._connection.getresponse()
            answer = response.read()
        except (OSError, http.client.HTTPException) as failure:
            raise BenchmarkError(f"{method} {path} got no answer: {failure!r}") from failure
        self._last_used = time.monotonic()
        if response.status >= 300:
            raise BenchmarkError(f"{method} {path} answered {response.status}: {answer.decode(errors='replace')}")
        return answer
