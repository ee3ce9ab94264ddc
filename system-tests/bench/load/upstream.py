"""A trivial MCP server on one event loop. At `/N` it lists N tools, each of which answers with its text.

With `times`, the answer is a JSON list of that many copies, which can be larger than a request.
"""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import httptools
import orjson
import uvloop

from bench import peers

TOOL = "echo"
SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
REVISIONS = ("2025-03-26", "2025-06-18", "2025-11-25")


@contextmanager
def running() -> Iterator[peers.Server]:
    port = peers.free_port()
    with peers.serving("upstream", [sys.executable, "-m", __name__, str(port)], {}, port) as server:
        yield server


def names(count: int) -> list[str]:
    return [TOOL, *(f"{TOOL}_{number}" for number in range(1, count))]


def _outcome(method: str, parameters: Any, path: bytes) -> dict[str, object]:
    match method:
        case "tools/call":
            text, times = parameters["arguments"]["text"], parameters["arguments"].get("times")
            return {
                "result": {"content": [{"type": "text", "text": f"[{','.join([text] * times)}]" if times else text}]}
            }
        case "tools/list":
            tool = {"description": "Answers with the text that it is given.", "inputSchema": SCHEMA}
            return {"result": {"tools": [{"name": name, **tool} for name in names(int(path[1:]))]}}
        case "initialize":
            revision = parameters["protocolVersion"] if parameters["protocolVersion"] in REVISIONS else REVISIONS[-1]
            server = {"name": "upstream", "version": "1"}
            return {"result": {"protocolVersion": revision, "capabilities": {"tools": {}}, "serverInfo": server}}
        case "ping":
            return {"result": {}}
    return {"error": {"code": -32601, "message": "Method not found"}}


class _Exchanges(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._parser = httptools.HttpRequestParser(self)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_url(self, path: bytes) -> None:
        self._path, self._body = path, b""

    def on_body(self, chunk: bytes) -> None:
        self._body += chunk

    def on_message_complete(self) -> None:
        if not self._body:
            self._reply(b"405 Method Not Allowed")
        elif "id" not in (message := orjson.loads(self._body)):
            self._reply(b"202 Accepted")
        else:
            outcome = _outcome(message["method"], message.get("params"), self._path)
            self._reply(b"200 OK", orjson.dumps({"jsonrpc": "2.0", "id": message["id"], **outcome}))

    def _reply(self, status: bytes, body: bytes = b"") -> None:
        form = b"HTTP/1.1 %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
        self._transport.write(form % (status, len(body), body))


async def _serve(port: int) -> None:
    await (await asyncio.get_running_loop().create_server(_Exchanges, "127.0.0.1", port, backlog=1024)).serve_forever()


if __name__ == "__main__":
    uvloop.run(_serve(int(sys.argv[1])))
