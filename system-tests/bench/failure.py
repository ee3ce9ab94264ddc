"""What ends a benchmark early. A missed target does not."""

import time
from collections.abc import Callable


class BenchmarkError(Exception):
    """A wrong answer, or something that the benchmark needs and cannot have."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise BenchmarkError(complaint)


def wait_until(holds: Callable[[], bool], awaited: str, seconds: float = 3600, pause: float = 0.1) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        require(time.monotonic() < deadline, f"Gave up after {seconds:.0f} s of waiting for {awaited}.")
        time.sleep(pause)
