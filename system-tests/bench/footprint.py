"""The idle stack's memory, and the time that it takes to start."""

import time
from collections.abc import Iterator

from bench import machine, timing
from bench.installation import Installation
from bench.report import Figure, at_most
from bench.timing import Spread

ROUNDS = 3
IDLE_SECONDS = 30
MOST_GIGABYTES = 2.5


def measure(qbash: Installation) -> Iterator[Figure]:
    whole, alone = [], []
    for _ in range(ROUNDS):
        whole.append(qbash.restart())
        time.sleep(IDLE_SECONDS / ROUNDS)
        alone.append(_start_of_gateway(qbash))
    yield Figure("Start: ./qbash up", str(Spread(whole, "s")))
    yield Figure("Start: one more gateway, until it is ready", str(Spread(alone, "s")))
    yield at_most("Start: the stack against the gateway", timing.median(whole) / timing.median(alone), 5)

    time.sleep(IDLE_SECONDS)
    sizes = {part: machine.proportional_set_size(process_id) for part, process_id in qbash.process_ids.items()}
    yield Figure("Idle: PSS of each, in MiB", ", ".join(f"{part} {size:.0f}" for part, size in sizes.items()))
    total = sum(sizes.values()) * machine.MEBIBYTE / 1e9
    yield Figure("Idle: PSS of all", f"{total:.2f} GB", f"under {MOST_GIGABYTES} GB", total < MOST_GIGABYTES)


def _start_of_gateway(qbash: Installation) -> float:
    began = time.perf_counter()
    with qbash.replica("gateway", 2):
        return time.perf_counter() - began
