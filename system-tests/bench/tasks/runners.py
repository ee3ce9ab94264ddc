"""Tasks that sleep for a second, on one runner and on four."""

from collections.abc import Iterator
from contextlib import ExitStack

from bench import report, serving
from bench.installation import Installation
from bench.load import contest
from bench.load.contest import Result, Subject
from bench.report import Figure, at_least

SLOTS = 16
RUNNERS = 4
ROUND_SECONDS = 8
WARMING_SECONDS = 30


def measure(qbash: Installation) -> Iterator[Figure]:
    warming, sleeping = serving.task(qbash, "trivial"), serving.task(qbash, "sleeping", sleeps_seconds=1)
    one = _busy(warming, sleeping, 1)
    with ExitStack() as started:
        for number in range(2, RUNNERS + 1):
            started.enter_context(qbash.replica("task-runner", number))
        several = _busy(warming, sleeping, RUNNERS)
    yield Figure(f"Sleeping tasks: one runner of {SLOTS} slots", str(one.rate))
    yield Figure(f"Sleeping tasks: {RUNNERS} such runners", str(several.rate))
    yield Figure("Sleeping tasks: CPU time a task, on one runner", str(one.cpu))
    yield at_least(f"Sleeping tasks: {RUNNERS} runners against one", several.rate.median / one.rate.median, 3.6)


def _busy(warming: Subject, sleeping: Subject, runners: int) -> Result:
    """With twice as many clients as slots, a run is always waiting."""
    clients = 2 * SLOTS * runners
    report.progress("Warming")
    contest.run(warming, clients, WARMING_SECONDS)
    return contest.compare([sleeping], clients, ROUND_SECONDS)[sleeping.name]
