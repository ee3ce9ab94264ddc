"""Tasks that sleep for a second, on one runner and on four."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from bench import report, serving, timing
from bench.installation import Installation
from bench.load import contest
from bench.load.contest import Result, Subject
from bench.report import Figure, at_least

SLOTS = 16  # the default
RUNNERS = 4
ROUND_SECONDS = 15


def measure(qbash: Installation) -> Iterator[Figure]:
    warming, sleeping = serving.task(qbash, "trivial"), serving.task(qbash, "sleeping", sleeps_seconds=1)
    with ExitStack() as started:
        more = [started.enter_context(qbash.replica("task-runner", number)) for number in range(2, RUNNERS + 1)]
        on_all = replace(sleeping, cpu_seconds=lambda: sleeping.cpu_seconds() + sum(one.cpu_seconds() for one in more))
        report.progress("Warming")
        contest.run(warming, SLOTS * RUNNERS, timing.TASK_WARMING_SECONDS)
        several = _busy(on_all, RUNNERS)
    one = _busy(sleeping, 1)
    yield Figure(f"Sleeping tasks: one runner of {SLOTS} slots", str(one.rate))
    yield Figure(f"Sleeping tasks: {RUNNERS} such runners", str(several.rate))
    yield Figure("Sleeping tasks: CPU time a task, on one runner", str(one.cpu))
    yield Figure(f"Sleeping tasks: CPU time a task, on {RUNNERS}", str(several.cpu))
    yield at_least(f"Sleeping tasks: {RUNNERS} runners against one", several.rate.median / one.rate.median, 3.6)


def _busy(sleeping: Subject, runners: int) -> Result:
    """With twice as many clients as slots, a run is always waiting."""
    return contest.compare([sleeping], 2 * SLOTS * runners, ROUND_SECONDS)[sleeping.name]
