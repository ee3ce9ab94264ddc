"""Search by meaning on several collections, beside that of another checkout."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bench import installation, timing
from bench.memory import model
from bench.memory.cranfield import Collection
from bench.memory.folder import MEANING, Folder
from bench.report import Figure, at_most

MOST_SLOWDOWN = 2


def compare(collections: Mapping[str, Collection], checkout: Path) -> Iterator[Figure]:
    """The first collection is also timed."""
    settings = {"QBASH_EMBEDDINGS_FOLDER": str(model.download())}
    with ExitStack() as started:
        both = [
            started.enter_context(installation.running(settings, checkout)),
            started.enter_context(installation.running(settings)),
        ]
        for number, (name, collection) in enumerate(collections.items()):
            folders = [Folder(qbash, f"collection-{number}", searchable=True) for qbash in both]
            for folder in folders:
                folder.add(collection.documents)
            for folder in folders:
                folder.wait_for_embeddings()
            searches = [partial(folder.search, MEANING) for folder in folders]
            theirs, ours = map(collection.score, searches)
            yield Figure(f"{name}: nDCG@10", f"{ours:.4f}", f"at least the baseline's {theirs:.4f}", ours >= theirs)
            if number == 0:
                rounds = [timing.Rounds() for _ in searches]
                for search in searches:
                    timing.warm(search, collection.titles)
                for _ in range(timing.ROUNDS):
                    for times, search in zip(rounds, searches, strict=True):
                        times.add(search, collection.questions)
                before, now = (times.spread(timing.median) for times in rounds)
                yield Figure(f"{name}: median time", f"{now}; the baseline {before}")
                yield at_most(f"{name}: time against the baseline", now.median / before.median, MOST_SLOWDOWN)
