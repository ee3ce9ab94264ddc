"""How well the two searches rank Cranfield's abstracts."""

from collections.abc import Iterator
from functools import partial

from bench.memory.folder import KEYWORD, MEANING, SEARCHES
from bench.memory.setting import Setting
from bench.report import Figure

TARGETS = {KEYWORD: 0.37, MEANING: 0.45}


def measure(setting: Setting) -> Iterator[Figure]:
    for tool, target in TARGETS.items():
        score = setting.collection.score(partial(setting.cranfield_folder.search, tool))
        yield Figure(f"Cranfield: {SEARCHES[tool]}, nDCG@10", f"{score:.4f}", f"at least {target}", score >= target)
