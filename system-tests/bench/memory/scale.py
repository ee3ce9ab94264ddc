"""Speed, memory and recall in a large folder, and in one of ten times its size."""

import random
import re
import statistics
from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import partial

from bench import machine, timing
from bench.failure import require
from bench.memory import synthetic
from bench.memory.cranfield import DEPTH
from bench.memory.folder import KEYWORD, MEANING, SEARCHES, Folder
from bench.memory.model import nearest
from bench.memory.setting import Setting
from bench.report import Figure, at_most

MOST_EMBEDDING_TIMES = 15
# What "the same memory" allows, since a JVM's size wanders.
MOST_MEMORY_GROWTH = 1.1
WIDE_LIMIT = 100
SIMILARITY_TOLERANCE = 0.05
SERVICE_SIZE = "memory service's PSS"
SERVICE_HEAP = "memory service's live heap"


def measure(setting: Setting) -> Iterator[Figure]:
    alone = _cranfield_answers(setting)
    folder, before = yield from _measure_folder(setting, setting.fewer_documents)
    # A searchable folder embeds what it is given, so it cannot be grown by seeding.
    folder.delete()
    _, after = yield from _measure_folder(setting, setting.most_documents)

    for name in (SERVICE_SIZE, SERVICE_HEAP):
        growth = after[name] / before[name]
        yield Figure(
            f"{setting.most_documents:,} against {setting.fewer_documents:,}: {name}",
            f"{growth:.2f} times",
            f"at most {MOST_MEMORY_GROWTH}",
            growth <= MOST_MEMORY_GROWTH,
        )
    changed = sum(old != new for old, new in zip(alone, _cranfield_answers(setting), strict=True))
    name = f"Cranfield beside {setting.most_documents:,}: answers that changed"
    yield Figure(name, f"{changed} of {len(alone)}", "none", changed == 0)


def _cranfield_answers(setting: Setting) -> list[list[str]]:
    return [setting.cranfield_folder.search(tool, query) for tool in SEARCHES for query in setting.collection.questions]


def _measure_folder(setting: Setting, size: int) -> Generator[Figure, None, tuple[Folder, dict[str, float]]]:
    corpus = setting.author.write(size, seed="report")
    folder = Folder(setting.qbash, f"scale-{size}", searchable=False)
    folder.add(corpus.documents)
    folder.storage.seed(corpus)
    folder.make_searchable()
    folder.wait_for_embeddings()
    _check_identifiers(folder, corpus)

    embedding = yield from _speed(setting, folder, size)
    yield from _speed_of_other_queries(setting, folder, size, embedding)
    recall = statistics.mean(_recall(setting, folder, corpus, query) for query in setting.collection.questions)
    yield Figure(f"{size:,}: the true nearest {DEPTH} among {WIDE_LIMIT} results", f"{recall:.1%}")

    process_ids = setting.qbash.process_ids
    sizes = {
        SERVICE_SIZE: machine.proportional_set_size(process_ids["memory"]),
        SERVICE_HEAP: machine.live_heap(process_ids["memory"]),
        "Postgres's PSS": machine.proportional_set_size(process_ids["postgres"]),
    }
    yield from (Figure(f"{size:,}: {name}", f"{mebibytes:.0f} MiB") for name, mebibytes in sizes.items())
    return folder, sizes


def _check_identifiers(folder: Folder, corpus: synthetic.Corpus) -> None:
    for number in random.Random(0).sample(range(len(corpus.documents)), 20):
        identifier = synthetic.identifier(number)
        first = folder.search(KEYWORD, identifier)[0]
        require(first == corpus.documents[number].name, f"A search for {identifier} put {first} first.")


def _speed(setting: Setting, folder: Folder, size: int) -> Generator[Figure, None, timing.Rounds]:
    searches = {label: partial(folder.search, tool) for tool, label in SEARCHES.items()}
    embedding = timing.Rounds()
    rounds = {label: timing.Rounds() for label in searches}
    for search in searches.values():
        timing.warm(search, setting.collection.titles)
    timing.warm(setting.model.embed, setting.collection.titles[:1])
    # In turns, so that a slow spell of the machine falls on the yardstick and the searches alike.
    for _ in range(timing.ROUNDS):
        embedding.add(setting.model.embed, setting.collection.questions)
        for label, search in searches.items():
            rounds[label].add(search, setting.collection.questions)

    yield Figure(f"{size:,}: embedding one query, median", str(embedding.spread(timing.median)))
    for label, times in rounds.items():
        yield Figure(f"{size:,}: {label}, median", str(times.spread(timing.median)))
        yield Figure(f"{size:,}: {label}, p95", str(times.spread(timing.p95)))
        if size == setting.most_documents:
            yield _against_embedding(f"{size:,}: {label}", times, embedding)
    return embedding


def _against_embedding(name: str, times: timing.Rounds, embedding: timing.Rounds) -> Figure:
    ratio = times.spread(timing.p95).median / embedding.spread(timing.median).median
    return at_most(f"{name}, p95 against embedding", ratio, MOST_EMBEDDING_TIMES)


def _speed_of_other_queries(setting: Setting, folder: Folder, size: int, embedding: timing.Rounds) -> Iterator[Figure]:
    questions = setting.collection.questions
    kinds: list[tuple[str, Sequence[str], Mapping[str, str] | None]] = [
        ("one word", _shortened(questions, 1), None),
        ("two words", _shortened(questions, 2), None),
        (f"filtered to 1 in {synthetic.SHELVES}", questions, synthetic.shelf(0)),
    ]
    for kind, queries, metadata in kinds:
        for tool, label in SEARCHES.items():
            search = partial(folder.results, tool, metadata=metadata)
            # This pass warms, and its count shows a search that is quick because it gives up early.
            found = statistics.mean(len(search(query)) for query in queries)
            times = timing.measure(search, queries)
            yield Figure(f"{size:,}: {label}, {kind}, p95", f"{times.spread(timing.p95)}, {found:.1f} results")
            if size == setting.most_documents and kind == "one word":
                yield _against_embedding(f"{size:,}: {label}, {kind}", times, embedding)


def _shortened(questions: Sequence[str], count: int) -> list[str]:
    """Neighbours among each question's longer words."""
    chance = random.Random(count)
    shortened = []
    for question in questions:
        words = re.findall(r"[a-z]{5,}", question)
        if len(words) >= count:
            start = chance.randint(0, len(words) - count)
            shortened.append(" ".join(words[start : start + count]))
    return shortened


def _recall(setting: Setting, folder: Folder, corpus: synthetic.Corpus, query: str) -> float:
    vector = setting.model.embed(query)
    results = {result["name"]: result for result in folder.results(MEANING, query, WIDE_LIMIT)}
    found = [row for row in nearest(corpus.vectors, vector, DEPTH) if corpus.documents[row].name in results]
    for row in found:
        result = results[corpus.documents[row].name]
        expected = float(corpus.vectors[row] @ vector)
        agrees = abs(result.get("similarity", expected) - expected) <= SIMILARITY_TOLERANCE
        require(agrees, f"The similarity to {query!r} should be {expected:.3f} in {result}")
    return len(found) / DEPTH
