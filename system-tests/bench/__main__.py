"""Runs the chosen benchmarks and prints their figures."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import baseline, code_mode, footprint, growth, hosting, installation, programs, report, waiting
from bench.connector import benchmark as connector
from bench.failure import BenchmarkError
from bench.guardrails import cost, detection
from bench.installation import Installation
from bench.memory import benchmark as memory
from bench.memory import graph, sync
from bench.report import Figure
from bench.tasks import broker, runners, trivial

# Each of these gets a new installation.
BENCHMARKS: dict[str, Callable[[Installation], Iterator[Figure]]] = {
    "connector": connector.measure,
    "tasks": trivial.measure,
    "runners": runners.measure,
    "growth": growth.measure,
    "waiting": waiting.measure,
    "code": code_mode.measure,
    "footprint": footprint.measure,
    "graph": graph.measure,
    "sync": sync.measure,
    "guardrails": cost.measure,
}
# These need other settings, and so start their own.
SELF_STARTING = {"broker": broker.measure, "hosting": hosting.measure}
MEMORY = "memory"
DETECTION = "detection"


def plan() -> list[Iterator[Figure]]:
    """Checks the options at once. Each benchmark measures as its figures are asked for."""
    parser = argparse.ArgumentParser(prog="./qbash bench")
    parser.add_argument("benchmarks", nargs="*", choices=[*BENCHMARKS, *SELF_STARTING, MEMORY, DETECTION])
    parser.add_argument("--against", type=Path)
    parser.add_argument("--sentences", type=Path)
    memory.add_options(parser)
    options = parser.parse_args()
    if options.against and options.benchmarks != [MEMORY]:
        if not (options.against / "qbash").is_file() or not set(options.benchmarks) <= set(baseline.NAMES):
            parser.error("--against takes a checkout of qbash, and works for connector and tasks, or for memory")
        return [baseline.measure(name, options.against) for name in options.benchmarks or baseline.NAMES]
    if DETECTION in options.benchmarks and not options.sentences:
        parser.error("detection needs --sentences")
    names = options.benchmarks or [*BENCHMARKS, *SELF_STARTING, *([MEMORY] if options.cranfield else [])]
    own: dict[str, Callable[[], Iterator[Figure]]] = {
        **SELF_STARTING,
        MEMORY: lambda: memory.plan(options),
        DETECTION: lambda: detection.measure(options.sentences),
    }
    return [own[name]() if name in own else measure(name) for name in names]


def measure(name: str) -> Iterator[Figure]:
    report.progress(f"Measuring: {name}")
    with installation.running({}) as qbash:
        yield from BENCHMARKS[name](qbash)


def main() -> int:
    programs.unwind_on_signals()
    figures: list[Figure] = []
    try:
        for measuring in plan():
            for figure in measuring:
                report.progress(f"  {figure.name}: {figure.value}")
                figures.append(figure)
    except BenchmarkError as failure:
        report.progress(f"qbash: {failure}")
        return 1
    except KeyboardInterrupt:
        report.progress("Interrupted. What this command had started is stopped.")
        return 1
    finally:
        if figures:
            print(report.table(figures))
    return 1 if any(figure.met is False for figure in figures) else 0


if __name__ == "__main__":
    sys.exit(main())
