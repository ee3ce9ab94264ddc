"""Figures, and the table of them."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from bench import machine

VERDICTS = {True: "met", False: "MISSED", None: ""}


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    target: str = ""
    met: bool | None = None


def at_least(name: str, ratio: float, least: float) -> Figure:
    return Figure(name, f"{ratio:.2f} times", f"at least {least:g}", ratio >= least)


def at_most(name: str, ratio: float, most: float) -> Figure:
    return Figure(name, f"{ratio:.2f} times", f"at most {most:g}", ratio <= most)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def table(figures: Sequence[Figure]) -> str:
    rows = [("FIGURE", "VALUE", "TARGET", "RESULT")]
    rows += [(figure.name, figure.value, figure.target, VERDICTS[figure.met]) for figure in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(["", machine.description(), "", *lines])
