"""The same requests to a small installation and to a large one, in turns."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from bench import installation, report, serving, timing, web
from bench.failure import require
from bench.installation import Installation
from bench.load import contest, upstream
from bench.peers import Server
from bench.report import Figure, at_most

REQUESTS = 100
WARMING_ROUNDS = 15
SERVERS_AT_ONCE = 200
# The gateway trusts what it knows of a caller for 250 ms.
LAPSE_SECONDS = 0.3
PAGE = 100

# Copies of one real run, spread over 20 days. One in 200 failed, and none timed out. The oldest are another task's.
COPY_RUNS = """
    create temporary table copies as select run.*, n from run, generate_series(2, {runs}) n;
    update copies set id = gen_random_uuid(), status = case when n % 200 = 0 then 'ERROR' else status end,
        created_at = now() - interval '20 days' * (1 - n / {runs}.0);
    update copies set root_id = id, started_at = created_at, finished_at = created_at, number = n;
    update copies set (task_id, revision_id) = (select id, revision_id from resource where id = '{rare}')
        where n <= 101;
    alter table copies drop n;
    insert into run overriding system value select * from copies order by number;
    insert into run_payload (run_id, organization_id, inputs) select id, organization_id, '{{}}' from copies;
    select setval(pg_get_serial_sequence('run', 'number'), {runs});
"""

type Request = Callable[[int], object]


@dataclass(frozen=True)
class Size:
    tools: int
    servers: int
    runs: int


SMALL, LARGE = Size(200, 100, 100_000), Size(2_000, 10_000, 1_000_000)


def measure(small: Installation) -> Iterator[Figure]:
    with installation.running({}) as large, upstream.running() as server:
        both = [(small, SMALL), (large, LARGE)]
        lists = [_listing(qbash, server, size) for qbash, size in both]
        yield from _compare("tools/list", lists, "tools", LARGE.tools / SMALL.tools)
        calls = [_calling(qbash, server, size) for qbash, size in both]
        yield from _compare("A call to one server", [partial(_always_first, call) for call in calls], "servers")
        yield from _compare("A call to each of 100 servers", calls, "servers", pause=LAPSE_SECONDS)
        histories = [_history(qbash, size) for qbash, size in both]
        for name in histories[0]:
            yield from _compare(name, [history[name] for history in histories], "runs")


def _compare(name: str, pair: Sequence[Request], of: str, most: float = 1.5, pause: float = 0) -> Iterator[Figure]:
    rounds = [timing.Rounds() for _ in pair]
    for _ in range(WARMING_ROUNDS + timing.ROUNDS):
        for request, times in zip(pair, rounds, strict=True):
            time.sleep(pause)
            times.add(request, range(REQUESTS))
    small, large = (timing.Rounds(times.times[WARMING_ROUNDS:]).spread(timing.median) for times in rounds)
    yield Figure(f"{name}, with {getattr(SMALL, of):,} {of}", str(small))
    yield Figure(f"{name}, with {getattr(LARGE, of):,} {of}", str(large))
    yield at_most(f"{name}: large against small", large.median / small.median, most)


def _listing(qbash: Installation, server: Server, size: Size) -> Request:
    serving.account(qbash, server, "listed", size.tools)
    address = qbash.address("listed")
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).encode()
    ask = partial(web.Connection(address.port, address.headers).exchange, "POST", address.path, request)
    first = ask()
    listed = {tool["name"] for tool in json.loads(first)["result"]["tools"]}
    require(listed >= set(upstream.names(size.tools)), "The list lacks tools.")
    # To parse each answer would take longer than to get it.
    return lambda _: require(ask() == first, "The list has changed.")


def _calling(qbash: Installation, server: Server, size: Size) -> Request:
    report.progress(f"Making {size.servers:,} servers")
    contest.run(serving.account(qbash, server, "called"), 32, timing.JVM_WARMING_SECONDS / 3)
    slugs = [f"server-{number}" for number in range(size.servers)]
    for first in range(0, size.servers, SERVERS_AT_ONCE):
        some = slugs[first : first + SERVERS_AT_ONCE]
        servers = [{"name": slug, "slug": slug, "sources": [{"account": "called"}]} for slug in some]
        qbash.api("POST", "/manifest/apply", {"servers": servers})
    qbash.sql("registry", "analyze")
    clients = [qbash.connect("execution", slug) for slug in slugs[:: size.servers // REQUESTS]]

    def call(number: int) -> None:
        require(clients[number].call(upstream.TOOL, text=str(number)) == number, "An echo was wrong.")

    return call


def _always_first(call: Request, _: int) -> object:
    return call(0)


def _history(qbash: Installation, size: Size) -> dict[str, Request]:
    report.progress(f"Making {size.runs:,} runs")
    serving.task(qbash, "past")
    rare = qbash.api("POST", "/tasks", {"name": "rare", "script": "pass"})["id"]
    client = qbash.connect("execution", "past")
    client.call("past", text="0")
    qbash.sql("registry", COPY_RUNS.format(runs=size.runs, rare=rare), "vacuum analyze", "checkpoint")

    def page(query: str, count: int, **expected: str) -> Request:
        def ask(_: int) -> None:
            runs = qbash.api("GET", f"/runs?{query}")["results"]
            times = [datetime.fromisoformat(run["created_at"]) for run in runs]
            right = len(runs) == count and all(run.items() >= expected.items() for run in runs)
            require(right and times == sorted(times, reverse=True), f"{query} was wrong.")

        return ask

    return {
        "The latest runs": page(f"limit={PAGE}", PAGE),
        "A rare task's runs": page("task=rare", PAGE, task_id=rare),
        "The runs that failed": page("status=error", PAGE, status="error"),
        "A status that no run has": page("status=timeout", 0),
        "The runs that are running": page("task=past&status=running", 0),
        "One more run": lambda number: require(client.call("past", text=str(number)) == number, "An echo was wrong."),
    }
