"""FastMCP's proxy under Uvicorn, with a worker for each core."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench import peers
from bench.load import contest, upstream
from bench.load.contest import Subject
from bench.load.mcp import Address

NAME = "FastMCP"
SETTINGS = {"FASTMCP_CHECK_FOR_UPDATES": "off", "FASTMCP_TELEMETRY_MODE": "off", "FASTMCP_LOG_LEVEL": "ERROR"}


@contextmanager
def running(server: peers.Server) -> Iterator[Subject]:
    python, port = peers.python_with("fastmcp"), peers.free_port()
    options = [f"--port={port}", f"--workers={os.process_cpu_count()}", "--no-access-log", "--timeout-keep-alive=60"]
    command = ["-m", "uvicorn", "--host=127.0.0.1", *options, f"--app-dir={Path(__file__).parent}", "fastmcp_app:app"]
    with peers.home(NAME) as home:
        environment = {"HOME": str(home), "UPSTREAM": f"http://127.0.0.1:{server.port}/1", **SETTINGS}
        with peers.serving(NAME, [python, *command], environment, port) as proxy:
            yield Subject(NAME, contest.echoing(Address(port, "/mcp"), upstream.TOOL), proxy.cpu_seconds)
