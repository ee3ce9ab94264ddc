"""The memory benchmark's options, and the order of its parts."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bench import installation, report
from bench.failure import require
from bench.memory import cranfield, indexing, model, peer, quality, ranking, scale
from bench.memory.folder import Folder
from bench.memory.setting import Setting
from bench.report import Figure

# Indexing is last: a heap that it had grown already would hide growth from 10,000 to 100,000 documents.
PARTS: dict[str, Callable[[Setting], Iterator[Figure]]] = {
    "quality": quality.measure,
    "peer": peer.measure,
    "scale": scale.measure,
    "indexing": indexing.measure,
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cranfield", type=Path)
    parser.add_argument("--collection", type=Path, action="append", default=[])
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--documents", type=int, default=100_000)


def plan(options: argparse.Namespace) -> Iterator[Figure]:
    collection = cranfield.read(options.cranfield)
    if options.against:
        others = {folder.name: cranfield.read(folder) for folder in options.collection}
        return ranking.compare({"Cranfield": collection, **others}, options.against)
    require(2000 <= options.documents <= 1_000_000, "--documents must be from 2000 to 1000000.")
    return _measure(collection, options.documents, [part for part in PARTS if part in (options.part or PARTS)])


def _measure(collection: cranfield.Collection, documents: int, parts: Sequence[str]) -> Iterator[Figure]:
    embedder = model.Model(model.download())
    with installation.running({"QBASH_EMBEDDINGS_FOLDER": str(embedder.folder)}) as qbash:
        folder = Folder(qbash, "cranfield", searchable=True)
        folder.add(collection.documents)
        folder.wait_for_embeddings()
        setting = Setting(qbash, collection, folder, embedder, documents)
        for part in parts:
            report.progress(f"Measuring: {part}")
            yield from PARTS[part](setting)
