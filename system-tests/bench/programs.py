"""Runs other programs, and sees that a signal leaves none behind."""

import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from bench.failure import require

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = CHECKOUT / ".build" / "bench"
LOGS = BUILD / "logs"
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run(command: Sequence[str | Path], environment: Mapping[str, str] | None = None, feed: bytes = b"") -> str:
    """Its standard output. Its standard error is shown only if it fails."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, cwd=CHECKOUT, env=environment, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        output, errors = (stream.decode(errors="replace") for stream in process.communicate(feed))
    finally:
        stop(process)
    require(process.returncode == 0, f"This failed: {' '.join(map(str, command))}\n{output}{errors}")
    return output.strip()


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(60)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def unwind_on_signals() -> None:
    def interrupt(*_: object) -> None:
        # Ctrl-C arrives twice: from the terminal, and through the command line that started this.
        for number in SIGNALS:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in SIGNALS:
        signal.signal(number, interrupt)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Ignores signals, as do the programs that start meanwhile."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
