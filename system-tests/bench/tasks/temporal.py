"""Temporal's own single-process server, committing to SQLite, and its Python SDK with both eager shortcuts on."""

import time
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from pathlib import Path

from temporalio import activity, workflow
from temporalio.client import Client as TemporalClient
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from bench import peers
from bench.failure import require
from bench.load.contest import Client, Subject

NAME = "Temporal"
DYNAMIC_SETTINGS = {
    "frontend.enableServerVersionCheck": "false",
    "system.enableEagerWorkflowStart": "true",
    "system.enableActivityEagerExecution": "true",
    # At its default of 20, this alone would hold each workflow to 50 ms.
    "history.transferProcessorMaxPollRPS": "10000",
    # One worker polls, and more partitions would only forward to each other.
    "matching.numTaskqueueReadPartitions": "1",
    "matching.numTaskqueueWritePartitions": "1",
}


@activity.defn
async def echo(text: str) -> str:
    return text


@workflow.defn
class Echo:
    @workflow.run
    async def run(self, text: str) -> str:
        return await workflow.execute_activity(echo, text, start_to_close_timeout=timedelta(minutes=1))


@contextmanager
def running() -> Iterator[Subject]:
    port = peers.free_port()
    options = ["--headless", "--ip=127.0.0.1", f"--port={port}", "--db-filename=temporal.db"]
    options += ["--sqlite-pragma=journal_mode=WAL", "--sqlite-pragma=synchronous=FULL"]
    options += [f"--dynamic-config-value={name}={value}" for name, value in DYNAMIC_SETTINGS.items()]
    command: list[str | Path] = [peers.conda_program("temporal"), "server", "start-dev", *options]
    with peers.home(NAME) as home, peers.serving(NAME, command, {"HOME": str(home)}, port) as server:
        yield Subject(NAME, _Clients(port).client, lambda: server.cpu_seconds() + time.process_time())


class _Clients:
    """They share one connection with a worker in this process, which an eager start needs."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._shared: Client | None = None

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        if self._shared:
            yield self._shared
            return
        temporal = await TemporalClient.connect(f"127.0.0.1:{self._port}")
        queue = str(uuid.uuid4())

        async def call(text: str) -> None:
            answer = await temporal.execute_workflow(
                Echo.run, text, id=str(uuid.uuid4()), task_queue=queue, request_eager_start=True
            )
            require(answer == text, f"{NAME} answered {text!r} with {answer!r}")

        runner = UnsandboxedWorkflowRunner()
        async with Worker(temporal, task_queue=queue, workflows=[Echo], activities=[echo], workflow_runner=runner):
            await call("The worker is polling")
            self._shared = call
            yield call
            self._shared = None
