"""Runs a script against answers that a test has set up."""

import base64
import contextlib
import dataclasses
import io
import json
import os
import runpy
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from qbash import _entrypoint, _runtime, _values
from qbash._folder import Folder
from qbash._runtime import Answer, CallError
from qbash._state import state
from qbash.files import File
from qbash.testing._files import FileStore

script_on_the_platform: str | None = None
"""There a task has one script, whatever its file was called on its author's machine."""
entrypoint_on_the_platform: str | None = None


class Unexpected(BaseException):
    """The script made a call that its test did not set up. `except Exception` in the script does not hide this."""


@dataclasses.dataclass(frozen=True)
class Call:
    source: str | None
    """The folder, account, host or task."""
    operation: str
    arguments: dict[str, Any]


@dataclasses.dataclass
class Result:
    output: Any = None
    logs: list[str] = dataclasses.field(default_factory=list)
    calls: list[Call] = dataclasses.field(default_factory=list)
    steps: list[str] = dataclasses.field(default_factory=list)
    """The names of its named steps."""


class Mock:
    """What a task finds when it runs. An answer is a value, a function of the call's arguments, or a `CallError`."""

    def __init__(
        self,
        script: str | os.PathLike[str] = "task.py",
        *,
        entrypoint: str | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.state: dict[str, Any] = {}
        """What `qbash.state` holds. It follows the runs that succeed."""
        self._script = script_on_the_platform or os.fspath(script)
        self._entrypoint = entrypoint or entrypoint_on_the_platform
        self._env = dict(env or {})
        self._folders: dict[str, Folder] = {}
        self._files = FileStore()
        self._answers: dict[tuple[str, str | None, str], object] = {}

    def folder(self, name: str, documents: Mapping[str, str] | None = None) -> dict[str, str]:
        """Add a folder. Returns its documents' contents by name, which follow what the script stores."""
        self._folders[name] = Folder(documents or {}, self._files.contents)
        return self._folders[name].contents

    def graph(self, operation: str, facts: list[dict[str, Any]]) -> None:
        """Answer `query`, `neighbors` or `propose` of `qbash.graphs`, whatever the graph."""
        self._answers["graph", None, f"graph_{operation}"] = {"results": facts}

    def connector(self, account: str, operation: str, answer: object) -> None:
        """Answer an account's operation."""
        self._answers["account", account, operation] = answer

    def task(self, name: str, answer: object) -> None:
        """Answer for another task, or for a stored prompt or agent."""
        self._answers["task", name, "run"] = answer

    def tool(self, name: str, answer: object) -> None:
        """Answer `qbash.tools.call` for a tool's name."""
        self._answers["server", None, name] = answer

    def prompt(self, answer: object) -> None:
        """Answer every inline prompt, whatever its model. A function finds the text under `template`."""
        self._answers["general", None, "prompt"] = answer

    def agent(self, answer: object) -> None:
        """Answer for every inline agent. A function is given its `instructions` and `message`."""
        self._answers["general", None, "agent"] = answer

    def http(
        self,
        method: str,
        url: str,
        body: object = "",
        *,
        status: int = 200,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """Answer a URL, for `qbash.http` and any other library. One without a query answers for any.

        A body that is not text or bytes is sent as JSON.
        """

        def respond(request: dict[str, Any]) -> object:
            given = _resolve(body, request)
            content = (
                given.encode()
                if isinstance(given, str)
                else given
                if isinstance(given, bytes)
                else _values.encode(given)
            )
            lower = {name.lower(): value for name, value in (headers or {}).items()}
            if not isinstance(given, str | bytes):
                lower.setdefault("content-type", "application/json")
            return {"status": status, "headers": lower, "base64": base64.b64encode(content).decode()}

        self._answers["host", _values.escaped_url(url), method.upper()] = respond

    def file(self, name: str, content: str | bytes) -> File:
        """A file, to pass as an input."""
        return self._files.add(name, content.encode() if isinstance(content, str) else content)

    def content(self, file: File) -> bytes:
        """Of a file that the script wrote."""
        return self._files.contents[file["file_id"]]

    def run(self, /, **inputs: object) -> Result:
        """Run the script, and raise what it raises. Give it all its inputs: the mock knows of no defaults."""
        runtime, printed = _MockRuntime(self._answer), _PrintedLines()
        printed.lines = runtime.result.logs
        before = _runtime.installed, dict(_runtime.inputs)
        _install(runtime, _as_sent(inputs))
        try:
            with (
                contextlib.redirect_stdout(printed),
                contextlib.redirect_stderr(printed),
                _surroundings(self._env, runtime),
            ):
                self._execute()
        except BaseException as raised:
            # A script that could skip its tests, or end them all, would never fail one.
            if type(raised).__name__ in ("Skipped", "XFailed", "Exit"):
                raise Unexpected("the script called pytest to end its test") from raised
            raise
        finally:
            printed.end_line()
            _install(*before)
        return runtime.result

    def _execute(self) -> None:
        try:
            names = runpy.run_path(self._script, run_name=_entrypoint.module_name(self._entrypoint))
            if self._entrypoint:
                _entrypoint.call(names[self._entrypoint], _runtime.inputs)
        except SystemExit as stop:
            if stop.code not in (None, 0):
                raise
        if state.changes():
            self.state = _as_sent(state)

    def _answer(self, kind: str, call: Call) -> object:
        __tracebackhide__ = True
        if kind == "general" and call.operation == "state_read":
            return self.state
        if kind == "general" and call.operation.startswith("files_"):
            return self._files.answer(call.operation, call.arguments)
        if kind == "folder":
            name = call.source or (next(iter(self._folders)) if len(self._folders) == 1 else "")
            if name in self._folders:
                return self._folders[name].answer(call.operation, call.arguments)
        sources = [call.arguments["url"], call.arguments["url"].partition("?")[0]] if kind == "host" else [call.source]
        for source in [None] if kind in ("general", "graph") else sources:
            if (kind, source, call.operation) in self._answers:
                return _resolve(self._answers[kind, source, call.operation], call.arguments)
        where = "as a tool" if kind == "server" else f"on the {kind} {sources[0]!r}"
        raise Unexpected(f"the mock has no answer to {call.operation} {where}")


class _MockRuntime:
    preview = False

    def __init__(self, answer: Callable[[str, Call], object]) -> None:
        self._answer = answer
        self._stored: dict[object, object] = {}
        self.result = Result()

    def log(self, text: str) -> None:
        self.result.logs.append(text)

    def output(self, value: object) -> None:
        self.result.output = _as_sent(value)

    def call(self, kind: str, source: str | None, operation: str, arguments: Mapping[str, object]) -> Answer:
        if kind == "general" and operation in ("once_begin", "once_end", "sleep"):
            if "json" in arguments:
                self._stored[arguments["key"]] = {"json": arguments["json"]}
            return {"value": self._stored.get(arguments["key"], {})}
        call = Call(source, operation, _as_sent(arguments))
        self.result.calls.append(call)
        return {"value": _as_sent(self._answer(kind, call))}

    def begin_step(self, name: str, inputs: Mapping[str, object]) -> int:
        self.result.steps.append(name)
        return len(self.result.steps)

    def end_step(self, number: int, result: object, error: str | None) -> None:
        pass


class _PrintedLines(io.TextIOBase):
    lines: list[str]
    _unfinished = ""

    def write(self, text: str) -> int:
        *whole, self._unfinished = (self._unfinished + text).split("\n")
        self.lines += whole
        return len(text)

    def end_line(self) -> None:
        if self._unfinished:
            self.write("\n")


def _install(runtime: _runtime.Runtime | None, inputs: Mapping[str, object]) -> None:
    _runtime.installed = runtime
    _runtime.inputs.clear()
    _runtime.inputs.update(inputs)
    state.forget()


@contextlib.contextmanager
def _surroundings(variables: Mapping[str, str], runtime: _runtime.Runtime) -> Iterator[None]:
    # These are slow to import, and every run imports this module.
    from unittest import mock

    from qbash.testing._network import fake_network

    with mock.patch.dict(os.environ, variables), fake_network(runtime):
        yield


def _resolve(answer: object, arguments: dict[str, Any]) -> object:
    if isinstance(answer, CallError):
        raise answer
    return answer(arguments) if callable(answer) else answer


def _as_sent(value: object) -> Any:
    return json.loads(_values.encode(value))
