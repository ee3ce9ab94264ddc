"""What lets a later attempt of a run go on where an earlier one stopped."""

import collections
import contextvars
import functools
import json
import socket
import sys
import threading
import types
from collections.abc import Callable
from typing import Any

from qbash import _runtime, _values
from qbash._state import state
from qbash._steps import step

_MAX_RESULT_BYTES = 1 << 20
_MAX_SLEEP_SECONDS = 30 * 24 * 3600

_enclosing: contextvars.ContextVar[str | None] = contextvars.ContextVar("enclosing_once", default=None)
_overlapped: dict[str, bool] = {}
"""By the key of each call that is under way, whether a thread outside them all has sent something meanwhile."""
_claiming = threading.Lock()
_sleeps: collections.Counter[str] = collections.Counter()


def once(key: str | int, function: Callable[..., object], /, *arguments: object, **keywords: object) -> Any:
    """Call a function and store its result as JSON. A later attempt of this run gets that result, with no call.

    Put each write in one, with a key of its own, and a run that loses its runner goes on by itself.
    """
    name = str(key)
    _watch_other_threads()
    with _claiming:
        if name in _overlapped:
            raise ValueError(f"a call of qbash.once with the key {name!r} is under way already")
        _overlapped[name] = False
    try:
        with step(f"once {name}") as record:
            stored = _ask("once_begin", key=name).get("json")
            kept = json.loads(stored or _call(name, functools.partial(function, *arguments, **keywords)))
            if stored and kept["state"]:
                state.apply(kept["state"])
            record.result = kept["result"]
            return record.result
    finally:
        with _claiming:
            del _overlapped[name]


def _call(name: str, function: Callable[[], object]) -> str:
    before = state.snapshot()
    outer, text, in_doubt = _enclosing.set(name), None, True
    try:
        try:
            result = function()
        except Exception as failure:
            in_doubt = _leaves_doubt(failure)
            raise
        if isinstance(result, types.CoroutineType):
            result.close()
            raise TypeError("qbash.once cannot await; give it a function that calls asyncio.run")
        data = _values.encode({"result": result, "state": state.changes(before)})
        if len(data) > _MAX_RESULT_BYTES:
            raise ValueError("the result of qbash.once is over the limit of 1 MiB as JSON")
        text = data.decode()
        return text
    finally:
        _enclosing.reset(outer)
        _ask("once_end", key=name, json=text, overlapped=_overlapped[name], in_doubt=in_doubt)


def _leaves_doubt(failure: BaseException | None) -> bool:
    """Whether it, or what led to it, says that a request got no answer."""
    return failure is not None and (
        isinstance(failure, TimeoutError | ConnectionError)
        or "outcome is unknown" in str(failure)
        or _leaves_doubt(failure.__context__)
    )


def sleep(seconds: float) -> None:
    """Wait, for up to 30 days. The wait takes no slot, and does not count against the time limit.

    If every write so far is in a qbash.once, it survives restarts: the script then runs again from the top.
    Previews and tests do not wait.
    """
    if not 0 <= seconds <= _MAX_SLEEP_SECONDS:
        raise ValueError("qbash.sleep takes from 0 seconds to 30 days")
    # By its place and not its turn, since a later attempt may go round a loop less often.
    frames, caller = [], sys._getframe().f_back
    while caller:
        frames.append(f"{caller.f_code.co_qualname}:{caller.f_lineno}")
        caller = caller.f_back
    place = f"{str(_enclosing.get())[:100]} {' '.join(frames)[:350]}"
    _sleeps[place] += 1
    with step("sleep", seconds=seconds):
        if not _runtime.current().preview:
            _ask("sleep", key=f"{place} {_sleeps[place]}", seconds=seconds, alone=threading.active_count() == 1)


def _ask(operation: str, **arguments: object) -> Any:
    answer = _runtime.current().call("general", None, operation, _runtime.given(arguments))
    if "error" in answer:
        raise _runtime.CallError(answer["error"])
    return answer.get("value")


def _note_sending() -> None:
    if _overlapped and _enclosing.get() is None and not hasattr(threading.current_thread(), "_qbash_in_once"):
        with _claiming:
            _overlapped.update(dict.fromkeys(_overlapped, True))


@functools.cache
def _watch_other_threads() -> None:
    """The platform sees a request, but not its thread. A thread that a call starts counts as part of that call."""
    import ssl  # slow to import, and most runs never get here

    def noting(send: Callable[..., Any]) -> Callable[..., Any]:
        def noted(*given: object, **named: object) -> Any:
            _note_sending()
            return send(*given, **named)

        return noted

    for owner in (socket.socket, ssl.SSLSocket):
        for method in ("send", "sendall"):
            setattr(owner, method, noting(getattr(owner, method)))
    _runtime.before_call = _note_sending
    start = threading.Thread.start

    def start_marked(thread: threading.Thread) -> None:
        if _enclosing.get() is not None or hasattr(threading.current_thread(), "_qbash_in_once"):
            vars(thread)["_qbash_in_once"] = True
        start(thread)

    threading.Thread.start = start_marked  # type: ignore[method-assign, assignment]
