"""Runs the author's script as Python would run a file, and tells the runner how that went."""

import atexit
import contextlib
import errno
import mmap
import sys
import threading
import traceback
import types

import qbash
from qbash import _runtime
from qbash_sandbox import pytests
from qbash_sandbox.pipe import Pipe, mebibytes
from qbash_sandbox.printing import log_stream

FILE_NAME = "task.py"
_RESERVE_BYTES = 8 << 20
_MAX_REASON_CHARACTERS = 4000
_MAX_CALLERS = 8


def run(pipe: Pipe) -> None:
    _runtime.installed = pipe
    streams = sys.stdout, sys.stderr = log_stream(pipe.log), log_stream(pipe.log)
    program = pipe.await_program()
    qbash.inputs.update(program["inputs"])
    if "tests" in program:
        report = pytests.run(pipe, program["script"], program["tests"])
    else:
        failure = _execute(program["script"])
        report = None if failure is None else _describe(failure, pipe.terms["max_memory"], pipe.terms["max_scratch"])
    for stream in streams:
        # The script may have detached a stream to wrap it anew.
        with contextlib.suppress(ValueError):
            stream.close()
    if report is None:
        pipe.send("done", None)
    else:
        pipe.send("failed", report)


def _execute(script: str) -> BaseException | None:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = FILE_NAME
    sys.argv = [FILE_NAME]
    # Given back on the way out, so that a script that used up all memory can still be reported on.
    with mmap.mmap(-1, _RESERVE_BYTES):
        try:
            exec(compile(script.removeprefix("\ufeff"), FILE_NAME, "exec", dont_inherit=True), vars(module))
        except SystemExit as stop:
            if stop.code not in (None, 0):
                return stop
        except BaseException as failure:
            return failure
    # What the interpreter does at exit: wait for the script's threads, then call its exit handlers.
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    with contextlib.suppress(ValueError, AttributeError):
        sys.stdout.flush()
    return None


def _describe(failure: BaseException, max_memory: int, max_scratch: int) -> dict[str, object]:
    """Gives line numbers and no source: a task's caller is not entitled to its code."""
    lines = [line for frame, line in traceback.walk_tb(failure.__traceback__) if frame.f_code.co_filename == FILE_NAME]
    over_limit = True
    if isinstance(failure, MemoryError) or getattr(failure, "errno", None) == errno.ENOMEM:
        reason = f"it ran out of memory; the limit is {mebibytes(max_memory)}"
    elif getattr(failure, "errno", None) == errno.EFBIG:
        reason = f"its files are over the limit of {mebibytes(max_scratch)}"
    else:
        over_limit = False
        reason = _reason(failure)
        if isinstance(failure, SyntaxError) and failure.filename == FILE_NAME and failure.lineno:
            lines.append(failure.lineno)

    message = f"The task failed at line {lines[-1]}: {reason}" if lines else f"The task failed: {reason}"
    if callers := lines[-2::-1][:_MAX_CALLERS]:
        message += "\nCalled from " + ", ".join(f"line {line}" for line in callers) + "."
    return {"message": message, "line": lines[-1] if lines else None, "over_limit": over_limit}


def _reason(failure: BaseException) -> str:
    if isinstance(failure, SyntaxError):
        return f"{type(failure).__name__}: {failure.msg}"
    reason = "".join(traceback.format_exception_only(failure, show_group=True)).strip()[:_MAX_REASON_CHARACTERS]
    if isinstance(failure, ModuleNotFoundError):
        reason += " (list its package under dependencies, in a PEP 723 header)"
    if isinstance(failure, PermissionError):
        reason += " (a task has no network, starts no programs,"
        reason += " keeps to its working folder, and cannot set modes or times)"
    return reason
