"""The precision and recall of the check for personal data, beside Presidio's, on labelled sentences."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench import installation, peers, programs, report
from bench.installation import Installation
from bench.report import Figure

# By the data set's label.
KINDS = {
    "CREDIT_CARD": "card",
    "EMAIL_ADDRESS": "email",
    "IBAN_CODE": "iban",
    "PHONE_NUMBER": "phone",
    "STREET_ADDRESS": "street_address",
}
MASK = re.compile(rf"\[({'|'.join(KINDS.values())})\]")
MISSES_SHOWN = 12
# Presidio would otherwise fetch the list of domains' endings.
OFFLINE = {"TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": ""}


class Span(NamedTuple):
    kind: str
    start: int
    end: int

    def meets(self, others: list["Span"]) -> bool:
        return any(self.kind == other.kind and self.start < other.end and other.start < self.end for other in others)


def measure(data: Path) -> Iterator[Figure]:
    samples = json.loads(data.read_bytes())
    texts = [sample["full_text"] for sample in samples]
    labels = [
        [
            Span(KINDS[span["entity_type"]], span["start_position"], span["end_position"])
            for span in sample["spans"]
            if span["entity_type"] in KINDS
        ]
        for sample in samples
    ]
    printed = programs.run(
        [peers.python_with("presidio"), Path(__file__).with_name("presidio.py")], OFFLINE, json.dumps(texts).encode()
    )
    theirs = [[Span(KINDS[label], start, end) for label, start, end in found] for found in json.loads(printed)]
    with installation.running({}) as qbash:
        qbash.api("POST", "/guardrails", {"name": "Mask", "checks": [{"detect": "pii", "action": "mask"}]})
        ours = [_masked_spans(qbash, text) for text in texts]
    for kind in KINDS.values():
        for name, found in {"qbash": ours, "Presidio": theirs}.items():
            precision, recall = _share(kind, found, labels), _share(kind, labels, found)
            yield Figure(f"Detection of {kind}: {name}", f"precision {precision}, recall {recall}")
        report.progress(f"  Missed: {_unmatched(kind, texts, labels, ours)}")
        report.progress(f"  Wrongly found: {_unmatched(kind, texts, ours, labels)}")


def _masked_spans(qbash: Installation, text: str) -> list[Span]:
    parts = MASK.split(qbash.api("POST", "/guardrails/Mask/trials", {"sample": text})["sample"])
    aligned = re.fullmatch("(.+?)".join(map(re.escape, parts[::2])), text, re.DOTALL)
    assert aligned, text
    return [Span(kind, *aligned.span(number)) for number, kind in enumerate(parts[1::2], 1)]


def _share(kind: str, some: list[list[Span]], others: list[list[Span]]) -> str:
    """Of the spans of a kind, how many overlap one of the others."""
    met = [span.meets(other) for spans, other in zip(some, others, strict=True) for span in spans if span.kind == kind]
    return f"{sum(met) / len(met):.2f} of {len(met)}" if met else "none"


def _unmatched(kind: str, texts: list[str], some: list[list[Span]], others: list[list[Span]]) -> list[str]:
    rows = zip(texts, some, others, strict=True)
    return [
        text[span.start : span.end]
        for text, spans, other in rows
        for span in spans
        if span.kind == kind and not span.meets(other)
    ][:MISSES_SHOWN]
