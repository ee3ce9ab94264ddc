"""A task that only answers, beside a start of Python and a Temporal workflow."""

import shutil
import subprocess
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from bench import costs, report, serving, timing
from bench.failure import require
from bench.installation import Installation
from bench.load import contest
from bench.load.contest import Client, Subject
from bench.report import Figure, at_least, at_most
from bench.tasks import temporal

CLIENTS = 16
ROUND_SECONDS = 5
LONE_ROUND_SECONDS = 3
WARMING_SECONDS = 20
PYTHON = "a start of Python"


def measure(qbash: Installation) -> Iterator[Figure]:
    ours = serving.task(qbash, "trivial")
    with temporal.running() as peer:
        report.progress("Warming")
        contest.run(ours, CLIENTS, timing.TASK_WARMING_SECONDS)
        contest.run(peer, CLIENTS, WARMING_SECONDS)
        alone = contest.compare([Subject(PYTHON, _python), peer, ours], 1, LONE_ROUND_SECONDS)
        together = contest.compare([peer, ours], CLIENTS, ROUND_SECONDS)

    for name, result in alone.items():
        yield Figure(f"One task: {name}, median", str(result.time()))
    yield Figure("One task: qbash, p95", str(alone[ours.name].time(timing.p95)))
    yield Figure("One task: qbash, CPU time", str(alone[ours.name].cpu))
    median = alone[ours.name].time().median
    yield at_most(f"One task: against {PYTHON}", median / alone[PYTHON].time().median, 0.6)
    yield at_most(f"One task: against {peer.name}", median / alone[peer.name].time().median, 0.5)
    for name, result in together.items():
        yield Figure(f"Tasks of {CLIENTS} clients: {name}", str(result.rate))
        yield Figure(f"Tasks of {CLIENTS} clients: {name}, CPU time a task", str(result.cpu))
    rate = together[ours.name].rate.median / together[peer.name].rate.median
    yield at_least(f"Tasks of {CLIENTS} clients: against {peer.name}", rate, 3)
    yield from costs.measure(qbash, ours, CLIENTS, "A task")


@asynccontextmanager
async def _python() -> AsyncIterator[Client]:
    """The toolchain's, which is the one that runs tasks."""
    command = [str(shutil.which("python")), "-I", "-c", "import json"]

    async def start(_: str) -> None:
        # Not through the event loop, which would add the time of a fork.
        require(subprocess.call(command, close_fds=False) == 0, "Python did not start.")

    yield start
