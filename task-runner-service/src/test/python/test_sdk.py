import json
import random

import pytest

import generate_sdk
import qbash
from qbash import _runtime
from qbash_sandbox.printing import log_stream


class Answers:
    """Stands where the runner would, with a result ready for each call."""

    def __init__(self, *results):
        self.results = list(results)
        self.calls = []

    def call(self, *call):
        self.calls.append(call)
        return self.results.pop(0)


def text(value):
    return {"content": [{"type": "text", "text": json.dumps(value)}]}


def test_the_memory_functions_match_their_definitions():
    assert generate_sdk.TARGET.read_text() == generate_sdk.generate(), "run generate_sdk.py"


def test_list_all_follows_the_cursor(monkeypatch):
    runner = Answers(text({"results": [{"name": "a"}], "cursor": "next"}), text({"results": [{"name": "b"}]}))
    monkeypatch.setattr(_runtime, "installed", runner)

    assert qbash.memories.list_all(folder="F") == [{"name": "a"}, {"name": "b"}]
    assert runner.calls[1] == ("folder", "F", "memories_list_all", {"cursor": "next"})


def test_a_connector_gives_structure_then_text_and_raises_its_errors(monkeypatch):
    mixed = {"content": [{"type": "text", "text": "a"}, {"type": "image"}, {"type": "text", "text": "b"}]}
    monkeypatch.setattr(
        _runtime, "installed", Answers({**mixed, "structuredContent": {}}, mixed, {**mixed, "isError": True})
    )

    assert qbash.connectors.call("A", "tool") == {}
    assert qbash.connectors.call("A", "tool") == "a\nb"
    with pytest.raises(qbash.CallError, match="a\nb"):
        qbash.connectors.call("A", "tool")


def test_printed_text_becomes_the_same_lines_however_it_is_written():
    chance = random.Random(9)
    for _ in range(300):
        pieces = chance.choices(["a", "é🎉", "\n", "b\nc", "x" * 9000], k=chance.randrange(12))
        lines = []
        with log_stream(lines.append) as stream:
            for piece in pieces:
                stream.write(piece)
                if chance.random() < 0.3:
                    stream.flush()

        assert lines == "".join(pieces).splitlines()
