"""qbash's search by meaning beside basic-memory's."""

from collections.abc import Iterator
from functools import partial

from bench import timing
from bench.memory import basic_memory_server
from bench.memory.cranfield import Search
from bench.memory.folder import MEANING
from bench.memory.setting import Setting
from bench.report import Figure

LEAST_SPEEDUP = 5
# Fewer than elsewhere, as each takes about a minute.
ROUNDS = 3
OURS = "qbash"


def measure(setting: Setting) -> Iterator[Figure]:
    collection = setting.collection
    with basic_memory_server.running(collection.documents, setting.model.folder) as peer:
        searches: dict[str, Search] = {OURS: partial(setting.cranfield_folder.search, MEANING), **peer.searches()}
        rounds = {name: timing.Rounds() for name in searches}
        for search in searches.values():
            timing.warm(search, collection.titles)
        # In turns, so that a slow spell of the machine falls on all alike.
        for _ in range(ROUNDS):
            for name, search in searches.items():
                rounds[name].add(search, collection.questions)
        scores = {name: collection.score(search) for name, search in searches.items()}

    for name in searches:
        yield Figure(f"Peer: {name}, median", str(rounds[name].spread(timing.median)))
        yield Figure(f"Peer: {name}, nDCG@10", f"{scores[name]:.4f}")
    medians = {name: times.spread(timing.median).median for name, times in rounds.items()}
    our_median, our_score = medians.pop(OURS), scores.pop(OURS)
    speedup = min(medians.values()) / our_median
    lead = our_score - max(scores.values())
    yield Figure(
        "Peer: speed against its fastest", f"{speedup:.1f} times", f"at least {LEAST_SPEEDUP}", speedup >= LEAST_SPEEDUP
    )
    yield Figure("Peer: nDCG@10 against its best", f"{lead:+.4f}", "no lower", lead >= 0)
