"""The least of an MCP client that makes one call at a time, so that a time is the server's."""

import itertools
import json
import os
import select
import subprocess
from collections.abc import Callable, Mapping
from typing import Any, Self

from bench import web
from bench.failure import BenchmarkError, require

REVISION = "2025-11-25"

type Message = dict[str, Any]

INITIALIZE = {"protocolVersion": REVISION, "capabilities": {}, "clientInfo": {"name": "qbash-bench", "version": "1"}}
INITIALIZED: Message = {"jsonrpc": "2.0", "method": "notifications/initialized"}


def result_of(request: Message, reply: Message) -> Any:
    if reply.get("id") != request["id"] or "result" not in reply or reply["result"].get("isError"):
        raise BenchmarkError(f"{request} answered {reply}")
    return reply["result"]


class McpClient:
    def __init__(self, exchange: Callable[[Message], Any]) -> None:
        self._exchange = exchange
        self._ids = itertools.count(1)
        self.request("initialize", INITIALIZE)
        exchange(INITIALIZED)

    @classmethod
    def over_http(cls, port: int, path: str, headers: Mapping[str, str]) -> Self:
        connection = web.Connection(port, {**headers, "MCP-Protocol-Version": REVISION})
        return cls(lambda message: connection.send("POST", path, message))

    @classmethod
    def over_pipes(cls, server: subprocess.Popen[bytes]) -> Self:
        return cls(_Pipes(server).exchange)

    def request(self, method: str, parameters: Mapping[str, object]) -> Any:
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": parameters}
        return result_of(request, self._exchange(request))

    def call(self, tool: str, **arguments: object) -> Any:
        """The JSON in the result's text."""
        text = self.request("tools/call", {"name": tool, "arguments": arguments})["content"][0]["text"]
        try:
            return json.loads(text)
        except ValueError:
            raise BenchmarkError(f"{tool} with {arguments} answered {text}") from None


class _Pipes:
    def __init__(self, server: subprocess.Popen[bytes]) -> None:
        assert server.stdin
        assert server.stdout
        self._requests = server.stdin
        self._replies = server.stdout
        self._unread = b""

    def exchange(self, message: Message) -> Any:
        self._requests.write(json.dumps(message).encode() + b"\n")
        self._requests.flush()
        while "id" in message:
            reply = json.loads(self._line())
            if "method" not in reply:
                return reply
        return None

    def _line(self) -> bytes:
        while b"\n" not in self._unread:
            require(select.select([self._replies], [], [], web.TIMEOUT_SECONDS)[0], "An MCP server fell silent.")
            more = os.read(self._replies.fileno(), 1 << 20)
            require(more, "An MCP server ended without answering.")
            self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line
