"""What clients that wait for slow runs cost the gateway, and everyone else."""

import asyncio
import resource
from collections.abc import Iterator
from contextlib import AsyncExitStack

import uvloop

from bench import machine, report, serving, timing
from bench.failure import require, wait_until
from bench.installation import Installation
from bench.load import contest, upstream
from bench.load.contest import Result, Subject
from bench.report import Figure, at_most

CLIENTS = 5000
ROUND_SECONDS = 3
MOST_KILOBYTES = 100
# They come a few at a time, as real ones would.
ARRIVING_TOGETHER = 50


def measure(qbash: Installation) -> Iterator[Figure]:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with upstream.running() as server:
        other = serving.account(qbash, server, "other")
        report.progress("Warming")
        contest.run(other, 32, timing.JVM_WARMING_SECONDS)
        yield from uvloop.run(_compare(qbash, other, serving.task(qbash, "slow", sleeps_seconds=600)))


async def _compare(qbash: Installation, other: Subject, slow: Subject) -> list[Figure]:
    gateway = qbash.process_ids["gateway"]
    idle = await _rounds(other)
    heap, size = machine.live_heap(gateway), machine.proportional_set_size(gateway)
    async with AsyncExitStack() as connected:
        waits = []
        for count in range(1, CLIENTS + 1):
            client = await connected.enter_async_context(slow.client())
            waits.append(asyncio.ensure_future(client("slow")))
            if count % ARRIVING_TOGETHER == 0:
                await asyncio.to_thread(_await_runs, qbash, count)
        # The registry compiles what starts runs, for a while after the last.
        await _rounds(other)
        busy = await _rounds(other)
        gains = {"live heap": machine.live_heap(gateway) - heap, "PSS": machine.proportional_set_size(gateway) - size}
        require(not any(wait.done() for wait in waits), "A client stopped waiting.")

    each = {name: gain * machine.MEBIBYTE / 1000 / CLIENTS for name, gain in gains.items()}
    return [
        Figure("Waiting: another call's p95, with nobody waiting", str(idle.time(timing.p95))),
        Figure(f"Waiting: the same with {CLIENTS:,} clients", str(busy.time(timing.p95))),
        at_most("Waiting: against nobody", busy.time(timing.p95).median / idle.time(timing.p95).median, 2),
        *(
            Figure(f"Waiting: the gateway's {name} a client", f"{cost:.1f} KB", "under 100 KB", cost < MOST_KILOBYTES)
            for name, cost in each.items()
        ),
    ]


def _await_runs(qbash: Installation, count: int) -> None:
    wait_until(lambda: int(qbash.sql("registry", "select count(*) from run")) == count, "runs to start", 60, pause=0.05)


async def _rounds(subject: Subject) -> Result:
    return Result([await contest.play(subject, 1, ROUND_SECONDS) for _ in range(timing.ROUNDS)])
