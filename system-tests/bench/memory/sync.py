"""The first sync of a large git repository, and a second that finds nothing changed."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from bench import programs, report
from bench.failure import require, wait_until
from bench.installation import Installation
from bench.report import Figure, at_most

FILES = 20_000
MOST_SHARE = 0.1
GIT_ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}


def measure(qbash: Installation) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="qbash-bench-") as directory:
        _write_repository(Path(directory))
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_GitHandler, directory)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            source = {"name": "wiki", "git": {"url": f"http://127.0.0.1:{server.server_port}/.git"}}
            qbash.api("POST", "/folders", {"name": "synced", "sources": [source]})
            first, second = _time_sync(qbash, "created"), _time_sync(qbash, "unchanged")
            server.shutdown()
    yield Figure(f"Sync of {FILES:,} files: the first", f"{first:.1f} s")
    yield Figure(f"Sync of {FILES:,} files: unchanged", f"{second:.1f} s")
    yield at_most("Sync: unchanged against the first", second / first, MOST_SHARE)


def _write_repository(directory: Path) -> None:
    for number in range(FILES):
        file = directory / f"part-{number % 100}" / f"page-{number}.md"
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"# Page {number}\n\nThis short page follows page {number - 1}.\n", encoding="utf-8")
    author = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for arguments in (["init"], ["add", "--all"], [*author, "commit", "--quiet", "--message=Pages"]):
        programs.run(["git", "-C", directory, *arguments], GIT_ENVIRONMENT)


def _time_sync(qbash: Installation, outcome: str) -> float:
    report.progress(f"Syncing {FILES:,} files")
    start = time.monotonic()
    path = "/folders/synced/imports/" + qbash.api("POST", "/folders/synced/syncs", {})["results"][0]["import_id"]
    wait_until(lambda: "finished_at" in qbash.api("GET", path), "a sync", pause=0.1)
    seconds = time.monotonic() - start
    count = qbash.api("GET", path)[outcome]
    require(count == FILES, f"The sync left {count} files {outcome}.")
    return seconds


class _GitHandler(BaseHTTPRequestHandler):
    """Hands each request to `git http-backend`."""

    def __init__(self, directory: str, *arguments: Any) -> None:
        self._directory = directory
        super().__init__(*arguments)

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        request = {
            "GIT_PROJECT_ROOT": self._directory,
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        environment = GIT_ENVIRONMENT | request
        answer = subprocess.run(["git", "http-backend"], env=environment, input=body, capture_output=True, check=True)
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer.stdout)

    def do_POST(self) -> None:
        self.do_GET()
