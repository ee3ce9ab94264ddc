"""Installs and runs the programs that qbash is measured beside."""

import random
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bench import machine, programs, report
from bench.failure import require, wait_until

CONDA_PACKAGES = Path(__file__).with_name("conda-packages.txt")
START_SECONDS = 180


class Server(NamedTuple):
    port: int
    process_id: int

    def cpu_seconds(self) -> float:
        return machine.cpu_seconds([self.process_id])


def python_with(name: str) -> Path:
    """The interpreter of an environment that has the dependency group `bench-NAME`."""
    report.progress(f"Installing {name}")
    folder = programs.BUILD / name
    programs.run(["uv", "venv", "--allow-existing", "--python", sys.executable, folder])
    programs.run(["uv", "pip", "install", "--python", folder, "--group", f"bench-{name}"])
    return folder / "bin/python"


def conda_program(name: str) -> Path:
    folder = programs.BUILD / "conda"
    installed = folder / CONDA_PACKAGES.name
    if not installed.exists() or installed.read_text() != CONDA_PACKAGES.read_text():
        programs.run([sys.executable, "deploy/install_with_rattler.py", CONDA_PACKAGES, folder])
        installed.write_text(CONDA_PACKAGES.read_text())
    return folder / "bin" / name


@contextmanager
def home(name: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=f"{name}-") as folder:
        yield Path(folder)


@contextmanager
def serving(name: str, command: Sequence[str | Path], environment: Mapping[str, str], port: int) -> Iterator[Server]:
    """Nothing is inherited, so no account, key or setting of the caller's reaches it."""
    programs.LOGS.mkdir(parents=True, exist_ok=True)
    log = programs.LOGS / f"{name}.log"
    with log.open("wb") as output:
        folder = environment.get("HOME", Path(__file__).parents[1])
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)

    def listens() -> bool:
        require(server.poll() is None, f"{name} stopped while starting. See {log}.")
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    try:
        wait_until(listens, name, START_SECONDS)
        yield Server(port, server.pid)
    finally:
        programs.stop(server)


def free_port() -> int:
    while True:
        # Below the ports that outgoing connections get, so that none takes it before its server listens.
        port = random.randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
