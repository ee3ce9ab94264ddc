"""The graphs that a task lists under `uses`. With only one there, `graph` may be left out.

A fact has `from`, `relation` and `to`, and each end has a `type` and a `name`. A failed call raises `qbash.CallError`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from qbash import _runtime

type Fact = dict[str, Any]


def propose(facts: Iterable[Mapping[str, object]], *, graph: str | None = None) -> list[dict[str, str]]:
    """Propose up to 200 facts, and return the `fact_id` and `status` of each. They count once a person accepts them.

    A fact may also have `valid_from`, `valid_until`, and a `source` with a `memory_id` and an exact `passage`.
    """
    states: list[dict[str, str]] = _call("graph_propose", graph, {"facts": list(facts)})["results"]
    return states


def query(
    query: str | None = None,
    *,
    subject: str | None = None,
    relation: str | None = None,
    object: str | None = None,
    at: str | None = None,
    history: bool | None = None,
    graph: str | None = None,
) -> list[Fact]:
    """Find the accepted facts that are true today, on the day `at`, or with `history` at any time.

    `query` is part of either end's name. `subject` and `object` are the whole names of `from` and `to`.
    """
    wanted = {"query": query, "from": subject, "relation": relation, "to": object, "at": at, "history": history}
    page = _call("graph_query", graph, {**wanted, "limit": 200})
    facts: list[Fact] = page["results"]
    while "cursor" in page:
        page = _call("graph_query", graph, {**wanted, "limit": 200, "cursor": page["cursor"]})
        facts += page["results"]
    return facts


def neighbors(
    name: str, *, depth: int | None = None, relation: str | None = None, at: str | None = None, graph: str | None = None
) -> list[Fact]:
    """Give the nearest 200 accepted facts around an entity, up to `depth` relations away."""
    wanted = {"name": name, "depth": depth, "relation": relation, "at": at, "limit": 200}
    facts: list[Fact] = _call("graph_neighbors", graph, wanted)["results"]
    return facts


def _call(operation: str, graph: str | None, arguments: Mapping[str, Any]) -> Any:
    return _runtime.call("graph", graph, operation, _runtime.given(arguments), {"results": []})
