"""The Cranfield collection, and the score of a search on it."""

import json
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.failure import BenchmarkError
from bench.memory.document import Document

DEPTH = 10
NEEDED = """\
The memory benchmark needs the Cranfield collection: give --cranfield DIR, a folder with these two files.
  documents.jsonl  a line for each abstract: {"id": 1, "text": "..."}
  queries.jsonl    a line for each query:    {"id": 1, "text": "...", "relevant": [12, 13]}
It is the public test collection of Cyril Cleverdon's Cranfield experiments, and is not part of qbash.
docs/performance.md says where to find it."""

type Search = Callable[[str], list[str]]


@dataclass(frozen=True)
class Query:
    text: str
    relevant: frozenset[str]


@dataclass(frozen=True)
class Collection:
    documents: Sequence[Document]
    queries: Sequence[Query]

    @property
    def questions(self) -> list[str]:
        return [query.text for query in self.queries]

    @property
    def titles(self) -> list[str]:
        """For warming, which must not put the answers to the timed queries into any cache."""
        return [document.text.split(" . ")[0][:200] for document in self.documents if document.text.strip()]

    def score(self, search: Search) -> float:
        """Binary nDCG@10, averaged over the queries."""
        return statistics.mean(_normalized_gain(search(query.text), query.relevant) for query in self.queries)


def _normalized_gain(names: Sequence[str], relevant: frozenset[str]) -> float:
    worth = [1 / math.log2(rank + 1) for rank in range(1, DEPTH + 1)]
    gain = sum(value for value, name in zip(worth, names, strict=False) if name in relevant)
    return gain / sum(worth[: len(relevant)])


def read(folder: Path | None) -> Collection:
    if folder is None:
        raise BenchmarkError(NEEDED)
    try:
        documents = [Document(str(line["id"]), line["text"]) for line in _lines(folder / "documents.jsonl")]
        queries = [
            Query(line["text"], frozenset(map(str, line["relevant"]))) for line in _lines(folder / "queries.jsonl")
        ]
    except (OSError, ValueError, KeyError, TypeError) as failure:
        raise BenchmarkError(f"Cannot read the collection in {folder}: {failure!r}\n{NEEDED}") from failure
    if not documents or not queries or not all(query.relevant for query in queries):
        raise BenchmarkError(f"{folder} needs documents, and queries that each have a relevant one.\n{NEEDED}")
    return Collection(documents, queries)


def _lines(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]
