"""What the built-in checks add to a connector call, and how that grows with the result."""

import json
import random
from collections.abc import Iterator
from functools import partial

from bench import timing
from bench.failure import require
from bench.installation import Installation
from bench.load import upstream
from bench.mcp_client import McpClient
from bench.report import Figure, at_most

SMALL = 4 << 10
MIB = 1 << 20
# The largest result, with its escapes and its envelope, is just under the limit of 16 MiB.
LARGE = {"1 MiB": 1, "16 MiB": 14}
CALLS = 1000
WARMING_ROUNDS = 12
MOST_COST = 1.2
MOST_GROWTH = 1.5
ADDRESS = "someone@example.com"
CHECKS = [{"detect": detect, "on": ["result"], "action": "mask"} for detect in ("pii", "secrets")]
WORDS = ("the", "order", "was", "shipped", "late", "and", "customer", "asked", "for", "a", "refund", "on", "Monday")


def measure(qbash: Installation) -> Iterator[Figure]:
    with upstream.running() as server:
        qbash.api("POST", "/accounts", {"name": "Echo", "url": f"http://127.0.0.1:{server.port}/1"})
        qbash.api("POST", "/guardrails", {"name": "Mask", "checks": CHECKS})
        plain, guarded = _serve(qbash, "plain", []), _serve(qbash, "guarded", ["Mask"])
        yield from _small(plain, guarded)
        yield from _large(plain, guarded)


def _serve(qbash: Installation, slug: str, guardrails: list[str]) -> McpClient:
    qbash.api(
        "POST", "/servers", {"name": slug, "slug": slug, "guardrails": guardrails, "sources": [{"account": "Echo"}]}
    )
    return qbash.connect("execution", slug)


def _small(plain: McpClient, guarded: McpClient) -> Iterator[Figure]:
    without, with_checks = _in_turns(plain, guarded, [_records(SMALL)] * CALLS, WARMING_ROUNDS)
    yield Figure("A 4 KB result with no guardrail, median", str(without))
    yield Figure("The same, masked for personal data and credentials", str(with_checks))
    yield at_most("Guardrails: a 4 KB result against none", with_checks.median / without.median, MOST_COST)


def _large(plain: McpClient, guarded: McpClient) -> Iterator[Figure]:
    added = []
    for name, copies in LARGE.items():
        without, with_checks = _in_turns(plain, guarded, [_records(MIB)] * 3, 1, copies)
        added.append((with_checks.median - without.median) / copies)
        yield Figure(f"Guardrails: added to a {name} result", f"{added[-1]:.1f} ms a MiB")
    yield at_most("Guardrails: a MiB of the larger against the smaller", added[-1] / added[0], MOST_GROWTH)


def _in_turns(
    plain: McpClient, guarded: McpClient, texts: list[str], warming: int, copies: int = 0
) -> tuple[timing.Spread, timing.Spread]:
    rounds = timing.Rounds(), timing.Rounds()
    for _ in range(warming + timing.ROUNDS):
        rounds[0].add(partial(_echo, plain, ADDRESS, copies), texts)
        rounds[1].add(partial(_echo, guarded, "[email]", copies), texts)
    without, with_checks = (timing.Rounds(each.times[warming:]).spread(timing.median) for each in rounds)
    return without, with_checks


def _echo(client: McpClient, expected: str, copies: int, text: str) -> None:
    arguments = {"text": text, "times": copies}
    answer = client.request("tools/call", {"name": upstream.TOOL, "arguments": arguments})["content"][0]["text"]
    require(expected in answer[:100], f"The result lacks {expected}.")


def _records(size: int) -> str:
    """JSON as an API gives it: ids, dates, amounts and prose, with an email address in every tenth record."""
    chance = random.Random(0)
    records: list[str] = []
    while size > 0:
        record = {
            "contact": "none" if len(records) % 10 else ADDRESS,
            "id": chance.randrange(10**6),
            "created": f"2030-01-{chance.randrange(10, 29)}T12:00:00Z",
            "amount": chance.randrange(10**5) / 100,
            "note": " ".join(chance.choices(WORDS, k=20)),
        }
        records.append(json.dumps(record))
        size -= len(records[-1]) + 1
    return f"[{','.join(records)}]"
