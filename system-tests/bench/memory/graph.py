"""A two-hop query in a graph, and in one of ten times its size."""

import random
import uuid
from collections.abc import Iterator
from functools import partial

from bench import report, timing
from bench.failure import require
from bench.installation import Installation
from bench.mcp_client import McpClient
from bench.report import Figure, at_most

SIZES = (100_000, 1_000_000)
FACTS_PER_ENTITY = 4
MOST_GROWTH = 3
QUERIES = 300


def measure(qbash: Installation) -> Iterator[Figure]:
    queries = {size: partial(_query, _graph_of(qbash, size)) for size in SIZES}
    chance = random.Random(0)

    def names(size: int, count: int) -> list[str]:
        return [f"e{chance.randrange(size // FACTS_PER_ENTITY)}" for _ in range(count)]

    rounds = {size: timing.Rounds() for size in SIZES}
    for size, query in queries.items():
        timing.warm(query, names(size, timing.WARMING_CALLS))
    # In turns, and about other entities each time.
    for _ in range(timing.ROUNDS):
        for size, query in queries.items():
            rounds[size].add(query, names(size, QUERIES))
    medians = [rounds[size].spread(timing.median) for size in SIZES]
    yield from (
        Figure(f"Two hops in {size:,} facts, median", str(time)) for size, time in zip(SIZES, medians, strict=True)
    )
    yield at_most("Two hops: the larger graph against the smaller", medians[1].median / medians[0].median, MOST_GROWTH)


def _query(client: McpClient, name: str) -> None:
    found = client.call("graph_neighbors", name=name, depth=2, limit=200)
    require(len(found["results"]) >= FACTS_PER_ENTITY**2 // 2, f"Too few facts are around {name}: {found}")


def _graph_of(qbash: Installation, size: int) -> McpClient:
    """Its facts are written straight to Postgres. Each entity leads to four others, which are chosen at random."""
    report.progress(f"Writing {size:,} facts")
    name = f"graph-{size}"
    schema = {"entities": {"Thing": {}}, "relations": {"near": {"from": "Thing", "to": "Thing"}}}
    graph = uuid.UUID(qbash.api("POST", "/graphs", {"name": name, **schema})["id"])
    organization = uuid.UUID(qbash.api("GET", "/organization")["id"])
    qbash.api("POST", "/servers", {"name": name, "slug": name, "sources": [{"graph": name}]})
    entities = size // FACTS_PER_ENTITY
    qbash.sql(
        "memory",
        "select setseed(0)",
        f"insert into graph values ('{graph}', '{organization}') on conflict do nothing",
        f"""
        insert into graph_entity (graph_id, organization_id, type, name, key)
        select '{graph}', '{organization}', 'Thing', 'e' || number, 'e' || number
        from generate_series(0, {entities - 1}) number
        """,
        f"""
        insert into graph_fact (id, graph_id, organization_id, from_id, relation, to_id, status, proposed_by)
        select gen_random_uuid(), '{graph}', '{organization}', first + number % {entities}, 'near',
               first + floor(random() * {entities}), 'ACCEPTED', '{organization}'
        from (select min(id) as first from graph_entity where graph_id = '{graph}') entity,
             generate_series(0, {size - 1}) number
        """,
        "vacuum analyze",
    )
    return qbash.connect("execution", name)
