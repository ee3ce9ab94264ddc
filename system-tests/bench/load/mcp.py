"""MCP sessions on the event loop. The same client meets qbash and its peers."""

import asyncio
import itertools
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from typing import Any

import orjson

from bench.failure import BenchmarkError, require
from bench.load.http import Connection, head
from bench.mcp_client import INITIALIZE, INITIALIZED, REVISION, Message, result_of


class Session(ABC):
    def __init__(self) -> None:
        self._ids = itertools.count(1)

    @abstractmethod
    async def exchange(self, message: Message) -> Any: ...

    async def initialize(self) -> None:
        await self.request("initialize", INITIALIZE)
        await self.exchange(INITIALIZED)

    async def request(self, method: str, parameters: Mapping[str, object]) -> Any:
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": parameters}
        return result_of(request, await self.exchange(request))

    async def echo(self, tool: str, text: str) -> None:
        """Calls a tool that is to answer with the text that it is given."""
        result = await self.request("tools/call", {"name": tool, "arguments": {"text": text}})
        if result["content"][0]["text"] != text:
            raise BenchmarkError(f"{tool} answered {text!r} with {result}")


@dataclass(frozen=True)
class Address:
    port: int
    path: str
    headers: Mapping[str, str] = field(default_factory=dict)
    #: Whether it has only the transport of 2024, where answers come on a stream of their own.
    legacy: bool = False

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        with closing(await Connection.open(self.port)) as connection:
            if self.legacy:
                with closing(await Connection.open(self.port)) as stream:
                    yield await _initialized(_Legacy(self, connection, stream))
            else:
                yield await _initialized(_Streamable(self, connection))


async def _initialized(session: Session) -> Session:
    await session.initialize()
    return session


class _Streamable(Session):
    def __init__(self, address: Address, connection: Connection) -> None:
        super().__init__()
        self._connection = connection
        accepted = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": REVISION}
        self._head = head("POST", address.port, address.path, {**accepted, **address.headers})

    async def exchange(self, message: Message) -> Any:
        status, headers, body = await self._connection.send(self._head, orjson.dumps(message))
        if status >= 300:
            raise BenchmarkError(f"{message} answered {status}: {body.decode(errors='replace')}")
        if message["method"] == "initialize" and b"mcp-session-id" in headers:
            self._head += b"Mcp-Session-Id: %s\r\n" % headers[b"mcp-session-id"]
        return orjson.loads(body) if "id" in message else None


class _Legacy(Session):
    def __init__(self, address: Address, connection: Connection, stream: Connection) -> None:
        super().__init__()
        self._address = address
        self._connection = connection
        self._head = b""
        self._unread = b""
        self._events: asyncio.Queue[bytes] = asyncio.Queue()
        stream.follow(head("GET", address.port, address.path, {"Accept": "text/event-stream"}), self._read)

    def _read(self, chunk: bytes) -> None:
        *events, self._unread = (self._unread + chunk).split(b"\n\n")
        for event in events:
            self._events.put_nowait(event.partition(b"data: ")[2])

    async def exchange(self, message: Message) -> Any:
        self._head = self._head or head("POST", self._address.port, (await self._events.get()).decode(), {})
        response = await self._connection.send(self._head, orjson.dumps(message))
        require(response.status == 202, "A message was not accepted.")
        return orjson.loads(await self._events.get()) if "id" in message else None
