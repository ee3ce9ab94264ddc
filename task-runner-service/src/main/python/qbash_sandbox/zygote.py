"""The warm interpreter. It forks one child for each connection, and never sees a script, an input or a secret.

Standard output tells the runner where to connect, and then of each exit. Each line of standard input is the number of a
child to kill. When standard input ends, the runner has gone.
"""

import contextlib
import gc
import itertools
import json
import mimetypes
import os
import select
import shutil
import signal
import site
import socket
import sys
import tempfile
import threading
from typing import NoReturn

from qbash_sandbox import libc, script
from qbash_sandbox.confinement import Confinement, limit_resources
from qbash_sandbox.pipe import Pipe

_NOBODY = 65534
_THREAD_STACK_BYTES = 4 << 20  # stacks count against the memory limit
_STANDARD_INPUT = 0


class Zygote:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._confinement = Confinement()
        self._numbers = itertools.count(1)
        self._children: dict[int, int] = {}  # child numbers by process id
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(os.path.join(folder, "socket"))
        self._listener.listen(socket.SOMAXCONN)

    def run(self) -> None:
        signals, signal_writer = os.pipe()
        os.set_blocking(signal_writer, False)
        signal.set_wakeup_fd(signal_writer, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        _report(folder=self._folder, obstacle=self._confinement.obstacle)
        compile("", script.FILE_NAME, "exec")  # the first use builds the types of the syntax tree, which takes a while
        gc.freeze()  # so that a child's collections do not copy the pages that it shares with us

        unfinished = b""
        while True:
            ready, _, _ = select.select([_STANDARD_INPUT, signals, self._listener.fileno()], [], [])
            if signals in ready:
                os.read(signals, 4096)
                self._reap()
            if _STANDARD_INPUT in ready:
                if not (commands := os.read(_STANDARD_INPUT, 4096)):
                    return
                *numbers, unfinished = (unfinished + commands).split(b"\n")
                self.kill({int(number) for number in numbers})
            if self._listener.fileno() in ready:
                with self._listener.accept()[0] as connection, contextlib.suppress(OSError):
                    self._fork(connection)

    def kill(self, numbers: set[int] | None = None) -> None:
        for pid, number in self._children.items():
            if numbers is None or number in numbers:
                os.kill(pid, signal.SIGKILL)

    def _reap(self) -> None:
        while self._children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            _report(child=self._children.pop(ended[0]), status=os.waitstatus_to_exitcode(ended[1]))

    def _fork(self, connection: socket.socket) -> None:
        number = next(self._numbers)
        scratch = os.path.join(self._folder, str(number))
        os.mkdir(scratch, 0o700)
        if (pid := os.fork()) == 0:
            self._become_child(connection, scratch)
        self._children[pid] = number
        # The child writes nothing until it has its program, which the runner sends only after reading this.
        connection.sendall(json.dumps({"child": number, "pid": pid, "scratch": scratch}).encode() + b"\n")

    def _become_child(self, connection: socket.socket, scratch: str) -> NoReturn:
        try:
            self._listener.close()
            _shed_inheritance(keep=connection.fileno())
            os.chdir(scratch)
            tempfile.tempdir = scratch
            pipe = Pipe(connection)
            limit_resources(pipe.terms["max_memory"], pipe.terms["max_scratch"])
            packages = [pipe.terms["packages"]] if "packages" in pipe.terms else []
            if pipe.terms["confined"]:
                self._confinement.apply(scratch, packages)
            _add_packages(packages, scratch)
            script.run(pipe)
            os._exit(0)
        finally:
            os._exit(1)


def _shed_inheritance(keep: int) -> None:
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if sys.platform == "linux":
        libc.die_with_parent(signal.SIGKILL)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nothing, standard)
    os.closerange(3, keep)
    os.closerange(keep + 1, max(keep, nothing) + 64)


def _add_packages(folders: list[str], scratch: str) -> None:
    for folder in folders:
        # Numerical libraries reserve memory for each core that they see. Others keep settings in a home folder.
        os.environ.update(HOME=scratch, OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", POLARS_MAX_THREADS="2")
        site.addsitedir(folder)


def _report(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def serve() -> None:
    os.setsid()  # a terminal's Ctrl-C is for the runner, which drains
    if os.getuid() == 0:
        os.setgroups([])
        os.setgid(_NOBODY)
        os.setuid(_NOBODY)
    os.environ.clear()
    site.setquit()
    threading.stack_size(_THREAD_STACK_BYTES)
    mimetypes.knownfiles.clear()  # it would find /etc/mime.types, and fail to open it

    folder = tempfile.mkdtemp(prefix="qbash-runs-")
    zygote = Zygote(folder)
    try:
        zygote.run()
    finally:
        zygote.kill()
        shutil.rmtree(folder, ignore_errors=True)
