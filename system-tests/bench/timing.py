"""Times calls, one at a time, in rounds."""

import itertools
import math
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

ROUNDS = 5
WARMING_CALLS = 3000
WARMING_SECONDS = 45
# Under full load, on two cores, the services have compiled their busy code by then.
JVM_WARMING_SECONDS = 60
# Each step of a run comes once a task, so the compiler is slower to reach them than a connector call's.
TASK_WARMING_SECONDS = 300

type Statistic = Callable[[Sequence[float]], float]


def median(times: Sequence[float]) -> float:
    return statistics.median(times)


def p95(times: Sequence[float]) -> float:
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def milliseconds[Input](call: Callable[[Input], object], argument: Input) -> float:
    start = time.perf_counter()
    call(argument)
    return 1000 * (time.perf_counter() - start)


def warm[Input](call: Callable[[Input], object], inputs: Sequence[Input]) -> None:
    deadline = time.monotonic() + WARMING_SECONDS
    for argument in itertools.islice(itertools.cycle(inputs), WARMING_CALLS):
        call(argument)
        if time.monotonic() > deadline:
            return


@dataclass(frozen=True)
class Spread:
    """One value from each round."""

    values: Sequence[float]
    unit: str

    @property
    def median(self) -> float:
        return median(self.values)

    def __str__(self) -> str:
        places = max(0, 2 - math.floor(math.log10(abs(self.median) or 1)))
        low, middle, high = (f"{value:,.{places}f}" for value in (min(self.values), self.median, max(self.values)))
        return f"{middle} {self.unit} ({low} to {high})"


@dataclass
class Rounds:
    times: list[list[float]] = field(default_factory=list)

    def add[Input](self, call: Callable[[Input], object], inputs: Sequence[Input]) -> None:
        self.times.append([milliseconds(call, argument) for argument in inputs])

    def spread(self, statistic: Statistic) -> Spread:
        return Spread([statistic(times) for times in self.times], "ms")


def measure[Input](call: Callable[[Input], object], inputs: Sequence[Input]) -> Rounds:
    rounds = Rounds()
    for _ in range(ROUNDS):
        rounds.add(call, inputs)
    return rounds
