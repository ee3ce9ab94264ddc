"""One kept-alive HTTP connection to a port of this machine."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self, cast

import httptools

from bench.failure import BenchmarkError


class Response(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    body: bytes


def head(method: str, port: int, path: str, headers: Mapping[str, str]) -> bytes:
    """All of a request that comes before its length."""
    fields = {"Host": f"localhost:{port}", "Content-Type": "application/json", **headers}
    return "".join(
        [f"{method} {path} HTTP/1.1\r\n", *(f"{name}: {value}\r\n" for name, value in fields.items())]
    ).encode()


class Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._parser = httptools.HttpResponseParser(self)
        self._response: asyncio.Future[Response] = self._loop.create_future()
        self._headers: dict[bytes, bytes] = {}
        self._chunks: list[bytes] = []
        self._take_chunk: Callable[[bytes], None] = self._chunks.append

    @classmethod
    async def open(cls, port: int) -> Self:
        return (await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port))[1]

    def send(self, head: bytes, body: bytes) -> asyncio.Future[Response]:
        if self._transport.is_closing():
            raise BenchmarkError("A server closed a connection between two requests.")
        self._response = self._loop.create_future()
        self._transport.write(b"%sContent-Length: %d\r\n\r\n%s" % (head, len(body), body))
        return self._response

    def follow(self, head: bytes, take_chunk: Callable[[bytes], None]) -> None:
        """For a response that never ends."""
        self._take_chunk = take_chunk
        self._transport.write(head + b"\r\n")

    def close(self) -> None:
        self._response.cancel()
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, _: Exception | None) -> None:
        if not self._response.done():
            self._response.set_exception(BenchmarkError("A server closed a connection without answering."))

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.lower()] = value

    def on_body(self, chunk: bytes) -> None:
        self._take_chunk(chunk)

    def on_message_complete(self) -> None:
        self._response.set_result(Response(self._parser.get_status_code(), self._headers, b"".join(self._chunks)))
        self._headers = {}
        self._chunks.clear()
