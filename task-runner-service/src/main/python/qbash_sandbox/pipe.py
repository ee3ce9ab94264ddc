"""A task's end of its pipe to the runner. Each line out is a verb, a space and JSON; each line in is JSON."""

import dataclasses
import datetime
import decimal
import enum
import itertools
import json
import os
import socket
import threading
import uuid
from collections.abc import Mapping, Set, ValuesView
from typing import Any

from qbash._runtime import ToolResult

# The runner cuts a line to its own, lower limit. This one only keeps a huge line from ending the run.
MAX_LOG_CHARACTERS = 1 << 18


class Pipe:
    """The SDK's runtime inside the sandbox. Any number of threads may use it."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._lines = connection.makefile("rb")
        self._writing = threading.RLock()
        self._steps = itertools.count(1)
        self._answers: dict[int, ToolResult] = {}
        self._answered = threading.Condition()
        self._reading = False
        self.job = self._read()

    def log(self, text: str) -> None:
        self.send("log", text[:MAX_LOG_CHARACTERS])

    def output(self, value: object) -> None:
        self.send("output", value)

    def call(self, kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> ToolResult:
        step = next(self._steps)
        self.send(
            "call", {"step": step, "kind": kind, "source": source, "operation": operation, "arguments": arguments}
        )
        return self._await_answer(step)

    def send(self, verb: str, value: object) -> None:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)
        # Half a surrogate pair has no UTF-8, and its backslash form is valid JSON.
        data = text.encode(errors="backslashreplace")
        if len(data) > self.job["max_output"]:
            raise ValueError(f"this value is over the limit of {mebibytes(self.job['max_output'])} as JSON")
        with self._writing:
            self._connection.sendall(b"%s %s\n" % (verb.encode(), data))

    def _await_answer(self, step: int) -> ToolResult:
        """Whichever waiting thread gets there first reads for all of them, so a task without threads needs none."""
        while True:
            with self._answered:
                self._answered.wait_for(lambda: step in self._answers or not self._reading)
                if step in self._answers:
                    return self._answers.pop(step)
                self._reading = True
            try:
                answer = self._read()
                self._answers[answer["step"]] = answer["result"]
            finally:
                with self._answered:
                    self._reading = False
                    self._answered.notify_all()

    def _read(self) -> dict[str, Any]:
        line = self._lines.readline()
        if not line:
            os._exit(1)  # the runner has hung up, so nobody is left to tell
        message: dict[str, Any] = json.loads(line)
        return message


def mebibytes(size: int) -> str:
    return f"{size / (1 << 20):g} MiB"


def _plain(value: object) -> object:
    match value:
        case datetime.date() | datetime.time():
            return value.isoformat()
        case decimal.Decimal() | uuid.UUID():
            return str(value)
        case enum.Enum():
            return value.value
        case Set() | ValuesView():
            return list(value)
        case Mapping():
            return dict(value)
        case _ if dataclasses.is_dataclass(value) and not isinstance(value, type):
            return dataclasses.asdict(value)
        case _:
            raise TypeError(f"JSON cannot hold a value of type {type(value).__name__}")
