"""Gives subjects the same work, in turns. Each client makes its next call when its last has been answered."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

import uvloop

from bench import timing, web
from bench.failure import wait_until
from bench.load.mcp import Address
from bench.timing import Spread

QUIET_SECONDS = 0.5
QUIET_CORES = 0.25

#: Makes one call with this text, and fails unless the answer is right.
type Client = Callable[[str], Awaitable[None]]


@dataclass(frozen=True)
class Subject:
    name: str
    client: Callable[[], AbstractAsyncContextManager[Client]]
    #: All that its processes have used so far.
    cpu_seconds: Callable[[], float] = lambda: 0
    #: Is told a round's start and its number of calls, and returns when the work that those left behind is done.
    settle: Callable[[float, int], None] = lambda *_: None


def echoing(address: Address, tool: str) -> Callable[[], AbstractAsyncContextManager[Client]]:
    @asynccontextmanager
    async def client() -> AsyncIterator[Client]:
        async with address.session() as session:
            yield partial(session.echo, tool)

    return client


@dataclass(frozen=True)
class Round:
    milliseconds: list[float]
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Result:
    rounds: list[Round]

    @property
    def rate(self) -> Spread:
        return Spread([len(each.milliseconds) / each.seconds for each in self.rounds], "a second")

    @property
    def cpu(self) -> Spread:
        return Spread([1000 * each.cpu_seconds / len(each.milliseconds) for each in self.rounds], "ms")

    def time(self, statistic: timing.Statistic = timing.median) -> Spread:
        return Spread([statistic(each.milliseconds) for each in self.rounds], "ms")


def compare(subjects: Sequence[Subject], clients: int, seconds: float) -> dict[str, Result]:
    """In turns, so that a slow spell of the machine falls on all alike."""
    results = {subject.name: Result([]) for subject in subjects}
    for _ in range(timing.ROUNDS):
        for subject in subjects:
            results[subject.name].rounds.append(run(subject, clients, seconds))
    return results


def run(subject: Subject, clients: int, seconds: float) -> Round:
    played = uvloop.run(play(subject, clients, seconds))
    # mcp-hub works on for seconds after its clients have left, which would slow whoever comes next.
    wait_until(partial(_is_quiet, subject), f"{subject.name} to come to rest", web.TIMEOUT_SECONDS)
    return played


def _is_quiet(subject: Subject) -> bool:
    before = subject.cpu_seconds()
    time.sleep(QUIET_SECONDS)
    return subject.cpu_seconds() - before < QUIET_SECONDS * QUIET_CORES


async def play(subject: Subject, clients: int, seconds: float) -> Round:
    texts = (f"call {number}" for number in itertools.count())
    times: list[float] = []

    async def keep_calling(client: Client, deadline: float) -> None:
        while (began := time.perf_counter()) < deadline:
            await client(next(texts))
            times.append(1000 * (time.perf_counter() - began))

    async with asyncio.timeout(seconds + web.TIMEOUT_SECONDS), AsyncExitStack() as connected:
        everyone = [await connected.enter_async_context(subject.client()) for _ in range(clients)]
        cpu_before, wall_clock, start = subject.cpu_seconds(), time.time(), time.perf_counter()
        await asyncio.gather(*(keep_calling(client, start + seconds) for client in everyone))
        subject.settle(wall_clock, len(times))
        return Round(times, time.perf_counter() - start, subject.cpu_seconds() - cpu_before)
