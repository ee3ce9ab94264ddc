"""Turns what a script prints into log lines."""

import io
from collections.abc import Buffer, Callable

from qbash_sandbox.pipe import MAX_LOG_CHARACTERS


class LineSink(io.RawIOBase):
    def __init__(self, log: Callable[[str], None]) -> None:
        self._log = log
        self._unfinished = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Buffer) -> int:
        chunk = bytes(data)
        *lines, rest = (self._unfinished + chunk).split(b"\n")
        self._unfinished = rest[:MAX_LOG_CHARACTERS]
        for line in lines:
            self._log(line.removesuffix(b"\r").decode(errors="replace"))
        return len(chunk)

    def close(self) -> None:
        """Logs a last line that has no line break."""
        if self._unfinished:
            self.write(b"\n")
        super().close()


def log_stream(log: Callable[[str], None]) -> io.TextIOWrapper:
    return io.TextIOWrapper(
        io.BufferedWriter(LineSink(log)), encoding="utf-8", errors="backslashreplace", line_buffering=True
    )
