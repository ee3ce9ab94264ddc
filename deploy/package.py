"""Writes the archives that its arguments name, the release and the command line alone, from the build beside them."""

import hashlib
import io
import re
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PACKAGES = "deploy/conda-packages.txt"
RUN_TIME_PACKAGES = {"nodejs", "openjdk", "pgvector", "postgresql", "python", "redis-server", "uv"}
SOURCES = [
    "qbash",
    "LICENSE",
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "docs",
    "examples",
    "skills",
    "deploy/install_with_rattler.py",
    "deploy/helm",
    "deploy/compose/compose.yaml",
    "deploy/images",
    "deploy/operators",
    "deploy/new-keys",
    "deploy/backup",
    "deploy/restore",
]
BUILT = [
    "cli",
    "kafka",
    "gateway-service",
    "registry-service",
    "task-runner-service",
    "memory-service",
    "token-service",
]


def files(root: Path, names: list[str]) -> Iterator[Path]:
    """Without what tools and people leave in a checkout, such as a `.env` with the compose file's passwords."""
    for name in names:
        for path in [root / name, *sorted((root / name).rglob("*"))]:
            parts = path.relative_to(root).parts
            hidden = any(part.startswith(".") and not re.search(r"(ignore|\.example)$", part) for part in parts)
            if path.is_file() and not hidden and "__pycache__" not in parts:
                yield path


class Archive:
    def __init__(self, tar: tarfile.TarFile, top: str) -> None:
        self.tar = tar
        self.top = top
        self.jars: dict[bytes, str] = {}

    def add(self, name: str, source: Path, content: bytes | None = None) -> None:
        content = source.read_bytes() if content is None else content
        # It names no owner, and everyone may read it, whatever the builder's umask.
        entry = tarfile.TarInfo(f"{self.top}/{name}")
        entry.mode = 0o755 if source.stat().st_mode & 0o100 else 0o644
        entry.mtime = int(source.stat().st_mtime)
        # The services have most of their libraries in common.
        first = self.jars.setdefault(hashlib.sha256(content).digest(), entry.name) if name.endswith(".jar") else None
        if first in (None, entry.name):
            entry.size = len(content)
        else:
            entry.type, entry.linkname = tarfile.LNKTYPE, str(first)
        self.tar.addfile(entry, io.BytesIO(content))


@contextmanager
def writing(target: Path) -> Iterator[Archive]:
    draft = target.with_suffix(".draft")
    # Jars are compressed already.
    with tarfile.open(draft, "w:gz", compresslevel=1) as tar:
        yield Archive(tar, target.name.removesuffix(".tar.gz"))
    draft.replace(target)


def package_release(target: Path) -> None:
    build = target.parent
    with writing(target) as archive:
        for path in files(CHECKOUT, SOURCES):
            archive.add(str(path.relative_to(CHECKOUT)), path)
        for path in files(build, BUILT + [f"{name}.stamp" for name in BUILT]):
            archive.add(f"lib/{path.relative_to(build)}", path)
        wanted = [line for line in (CHECKOUT / PACKAGES).read_text().split() if line.split("=")[0] in RUN_TIME_PACKAGES]
        archive.add(PACKAGES, CHECKOUT / PACKAGES, "".join(f"{line}\n" for line in wanted).encode())


def package_command_line(target: Path) -> None:
    with writing(target) as archive:
        archive.add("qbash", CHECKOUT / "deploy/cli/qbash")
        archive.add("LICENSE", CHECKOUT / "LICENSE")
        for path in files(target.parent, ["cli"]):
            archive.add(f"lib/{path.name}", path)


if __name__ == "__main__":
    package_release(Path(sys.argv[1]))
    package_command_line(Path(sys.argv[2]))
