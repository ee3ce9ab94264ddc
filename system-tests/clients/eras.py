"""Connects the official Python client in the revision given, calls `work`, and waits for a new list of tools."""

import asyncio
import os
import sys
from contextlib import nullcontext

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import ToolListChangedNotification


def say(what, text):
    print(f"{what}: {text}", flush=True)


async def main(revision):
    legacy = revision == "2025-11-25"
    changed = asyncio.Event()

    async def on_message(message):
        if isinstance(message, ToolListChangedNotification):
            changed.set()

    async def on_progress(_progress, _total, message):
        say("progress", message)

    headers = {"Authorization": f"Bearer {os.environ['QBASH_SERVER_TOKEN']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120) as http,
        Client(
            streamable_http_client(os.environ["QBASH_SERVER_URL"], http_client=http),
            mode="legacy" if legacy else "auto",
            message_handler=on_message,
        ) as client,
        nullcontext() if legacy else client.listen(tools_list_changed=True) as changes,
    ):
        say("revision", client.protocol_version)
        say("result", (await client.call_tool("work", progress_callback=on_progress)).content[0].text)
        await (changed.wait() if legacy else anext(changes))
        say("tools", ",".join(tool.name for tool in (await client.list_tools()).tools))


asyncio.run(asyncio.wait_for(main(sys.argv[1]), timeout=150))
