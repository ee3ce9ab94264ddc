"""What one call costs each part, in CPU time and on disk. The sizing plan starts from these."""

from collections.abc import Iterator

from bench import machine
from bench.installation import Installation
from bench.load import contest
from bench.load.contest import Subject
from bench.report import Figure

SECONDS = 30
POSTGRES_BYTES = {
    "tables and indexes": "select pg_database_size(current_database())",
    "write-ahead log": "select pg_current_wal_lsn() - '0/0'",
}


def measure(qbash: Installation, subject: Subject, clients: int, work: str) -> Iterator[Figure]:
    stored, used = _bytes(qbash), _cpu_seconds(qbash)
    calls = len(contest.run(subject, clients, SECONDS).milliseconds)
    times = [f"{part} {1000 * (now - used[part]) / calls:.3f}" for part, now in _cpu_seconds(qbash).items()]
    sizes = [f"{place} {(now - stored[place]) / calls:,.0f}" for place, now in _bytes(qbash).items()]
    yield Figure(f"{work}: CPU time by part, in ms", ", ".join(times))
    yield Figure(f"{work}: bytes added", ", ".join(sizes))


def _cpu_seconds(qbash: Installation) -> dict[str, float]:
    return {part: machine.cpu_seconds([process_id]) for part, process_id in qbash.process_ids.items()}


def _bytes(qbash: Installation) -> dict[str, int]:
    in_postgres = {place: int(qbash.sql("registry", query)) for place, query in POSTGRES_BYTES.items()}
    return {**in_postgres, "Kafka": qbash.topic_bytes()}
