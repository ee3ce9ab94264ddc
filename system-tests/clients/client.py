"""Connects the official Python client to QBASH_SERVER_URL, makes the calls on standard input, and prints the lot."""

import asyncio
import json
import os
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


def plain(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def main():
    headers = {"Authorization": f"Bearer {os.environ['QBASH_SERVER_TOKEN']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120) as http,
        Client(streamable_http_client(os.environ["QBASH_SERVER_URL"], http_client=http)) as client,
    ):
        tools = [plain(tool) for tool in (await client.list_tools()).tools]
        results = [plain(await client.call_tool(call["name"], call["arguments"])) for call in json.load(sys.stdin)]
        print(json.dumps({"instructions": client.instructions, "tools": tools, "results": results}))


asyncio.run(main())
