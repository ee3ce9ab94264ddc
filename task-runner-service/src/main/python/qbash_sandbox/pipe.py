"""A task's end of its pipe to the runner. Each line out is a verb, a space and JSON; each line in is JSON."""

import itertools
import json
import os
import re
import reprlib
import socket
import threading
from collections.abc import Mapping
from typing import Any

from qbash import _values
from qbash._runtime import Answer, enclosing_step

# The runner cuts a line to its own, lower limit. This one only keeps a huge line from ending the run.
MAX_LOG_CHARACTERS = 1 << 18
_MAX_DEPTH = 100
# Long enough to leave a revealed secret whole, since the runner would not know a part of one.
_DESCRIBER = reprlib.Repr(maxstring=20_000, maxother=20_000, maxlevel=2)


class Pipe:
    """The SDK's runtime inside the sandbox. Any number of threads may use it."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._send = connection.sendall  # as it is before qbash.once watches sockets
        self._unread = bytearray()
        self._writing = threading.RLock()
        self._steps = itertools.count(1)
        self._answers: dict[int, Answer] = {}
        self._answered = threading.Condition()
        self._reading = False
        self.terms = self._read()
        self.preview = False

    def await_program(self) -> dict[str, Any]:
        program = self._read()
        self.preview = program["preview"]
        return program

    def log(self, text: str) -> None:
        self.send("log", text[:MAX_LOG_CHARACTERS])

    def output(self, value: object) -> None:
        self.send("output", value)

    def call(self, kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> Answer:
        step = next(self._steps)
        what = {"kind": kind, "source": source, "operation": operation, "arguments": arguments}
        self.send("call", {"step": step, "parent": enclosing_step.get(), **what})
        return self._await_answer(step)

    def refusal_of(self, host: str, port: int) -> str | None:
        """Why the task may not connect there, if it may not. The port is 0 if it is not known yet."""
        step = next(self._steps)
        self.send("reach", {"step": step, "host": host[:300], "port": port})
        return self._await_answer(step).get("error")

    def begin_step(self, name: str, inputs: Mapping[str, object]) -> int:
        step = next(self._steps)
        shown = {key: self._shown(value) for key, value in inputs.items()} or None
        self.send("begin", {"step": step, "parent": enclosing_step.get(), "name": name[:1000], "inputs": shown})
        return step

    def end_step(self, number: int, result: object, error: str | None) -> None:
        self.send("end", {"step": number, "result": self._shown(result), "error": error and error[:MAX_LOG_CHARACTERS]})

    def _shown(self, value: object) -> object:
        """A step's values are only a record, so one that cannot be sent is described and the run goes on."""
        try:
            data = _values.encode(value)
        except (TypeError, ValueError, RecursionError):
            return _DESCRIBER.repr(value)
        brackets = (1 if found[0] in b"[{" else -1 for found in re.finditer(rb"[][{}]", data))
        fits = (
            len(data) < self.terms["max_output"] // 16 and max(itertools.accumulate(brackets), default=0) < _MAX_DEPTH
        )
        return value if fits else _DESCRIBER.repr(value)

    def send(self, verb: str, value: object) -> None:
        data = _values.encode(value)
        if len(data) > self.terms["max_output"]:
            raise ValueError(f"this value is over the limit of {mebibytes(self.terms['max_output'])} as JSON")
        with self._writing:
            self._send(b"%s %s\n" % (verb.encode(), data))

    def _await_answer(self, step: int) -> Answer:
        """Whichever waiting thread gets there first reads for all of them, so a task without threads needs none."""
        while True:
            with self._answered:
                self._answered.wait_for(lambda: step in self._answers or not self._reading)
                if step in self._answers:
                    return self._answers.pop(step)
                self._reading = True
            try:
                answer = self._read()
                self._answers[answer["step"]] = answer["answer"]
            finally:
                with self._answered:
                    self._reading = False
                    self._answered.notify_all()

    def _read(self) -> dict[str, Any]:
        """Not through a file object, which is useless once a script's alarm has raised TimeoutError inside it."""
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if not (more := self._connection.recv(1 << 16)):
                os._exit(1)  # the runner has hung up, so nobody is left to tell
            self._unread += more
        line, self._unread = self._unread[:end], self._unread[end + 1 :]
        message: dict[str, Any] = json.loads(line)
        return message


def mebibytes(size: int) -> str:
    return f"{size / (1 << 20):g} MiB"
