"""Runs in FastMCP's environment. One session serves all calls, as its guide advises for a stateless upstream."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastmcp import Client
from fastmcp.server.providers.proxy import FastMCPProxy

shared = Client(os.environ["UPSTREAM"])


@asynccontextmanager
async def connected(_: object) -> AsyncIterator[None]:
    async with shared:
        yield


proxy = FastMCPProxy(client_factory=lambda: shared, lifespan=connected)
app = proxy.http_app(stateless_http=True, json_response=True)
