"""The official Python client, given only a server's address: it signs in, calls `work`, refreshes and calls again."""

import asyncio
import os
from pathlib import Path

import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client


async def main(url):
    browsers = []

    async def open_url(address):
        script = Path(__file__).with_name("browser.ts")
        browsers.append(await asyncio.create_subprocess_exec(os.environ["NODE"], script, address))

    auth = BrowserAuth("oauth.py", open_url=open_url)
    async with (
        httpx2.AsyncClient(auth=auth, timeout=120) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        result = (await client.call_tool("work")).content[0].text
        assert [await browser.wait() for browser in browsers] == [0]
        print(f"result: {result}")

        before = await auth.for_server(url).get_tokens()
        assert (await auth.for_server(url).refresh()).refresh_token != before.refresh_token
        print(f"after a refresh: {(await client.call_tool('work')).content[0].text}")


asyncio.run(asyncio.wait_for(main(os.environ["QBASH_SERVER_URL"]), timeout=180))
