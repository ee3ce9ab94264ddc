import json

import pytest

import generate_sdk
import qbash
from qbash._folder import Folder
from qbash.testing import Call, Mock, Unexpected


@pytest.fixture
def mock(tmp_path):
    def of(script):
        (tmp_path / "task.py").write_text("import qbash\n" + script)
        return Mock(tmp_path / "task.py")

    return of


def test_a_script_meets_what_its_test_set_up(mock):
    task = mock("""
with qbash.step("gather"):
    names = [hit["name"] for hit in qbash.memories.search(qbash.inputs["word"])]
    status = qbash.connectors.call("Tracker", "echo", {"message": "hi"})
rate = qbash.http.request("GET", "https://rates.example/usd", params={"day": 1}).json()["rate"]
qbash.memories.store("Brief", qbash.files.read(qbash.inputs["notes"]).decode())
print("almost", end=" ")
print("done")
qbash.output([names, status, rate, qbash.tasks.run("Other"), qbash.files.write("out.txt", "é" * 2**20)])
""")
    documents = task.folder("Notes", {"A": "about billing", "B": "about nothing"})
    task.connector("Tracker", "echo", lambda arguments: arguments["message"].upper())
    task.http("GET", "https://rates.example/usd", {"rate": 2})
    task.task("Other", {7})

    result = task.run(word="Billing", notes=task.file("notes.txt", "text"))

    *values, file = result.output
    assert values == [["A"], "HI", 2, [7]]
    assert task.content(file) == "é".encode() * 2**20
    assert documents["Brief"] == "text"
    assert (result.logs, result.steps) == (["almost done"], ["gather"])
    assert Call("Tracker", "echo", {"message": "hi"}) in result.calls
    assert qbash.inputs == {}


def test_a_failure_can_be_staged_and_a_call_that_was_not_set_up_cannot_be_swallowed(mock):
    task = mock("try:\n    qbash.connectors.call('A', 'send')\nexcept Exception as e:\n    qbash.output(str(e))")

    with pytest.raises(Unexpected, match="send on the account 'A'"):
        task.run()

    task.connector("A", "send", qbash.CallError("down"))
    assert task.run().output == "down"


def test_a_tool_is_answered_by_its_name_and_json_text_comes_parsed(mock):
    task = mock("qbash.output([qbash.tools.call('echo', {'text': text}) for text in qbash.inputs['texts']])")

    with pytest.raises(Unexpected, match="echo as a tool"):
        task.run(texts=[""])

    task.tool("echo", lambda arguments: arguments["text"])
    assert task.run(texts=[' {"a": 1}', "[1]", "[draft] plan", "007"]).output == [{"a": 1}, [1], "[draft] plan", "007"]


def test_an_output_that_the_platform_would_refuse_is_refused_here(mock):
    with pytest.raises(ValueError, match="JSON"):
        mock("qbash.output(float('nan'))").run()


def test_a_mocked_document_has_versions_as_a_real_one_does(mock):
    task = mock("""
memories = qbash.memories
note = memories.store("Note", "one", metadata={"kept": 1, "dropped": 2})["memory_id"]
memories.update(note, "two", metadata={"dropped": None, "added": 3}, merge=True)
memories.append(note, "three")
try:
    memories.update(note, "stale", expected_version=1)
except qbash.CallError:
    qbash.log("refused")
latest = memories.get("Note")
memories.archive(note)
listed = memories.list_all()
memories.restore(note, 1)
qbash.output([latest["content"], latest["metadata"], listed, [old["version"] for old in memories.history(note)]])
""")
    documents = task.folder("Notes", {})

    result = task.run()

    assert result.output == ["two\nthree", {"kept": 1, "added": 3}, [], [5, 4, 3, 2, 1]]
    assert (result.logs, documents) == (["refused"], {"Note": "one"})


def test_prompts_and_agents_are_answered_inline_or_by_name(mock):
    task = mock("""
qbash.output([
    qbash.prompt("Sum up", model="Large"),
    qbash.agent("Help", "Now", uses=["Notes"]),
    qbash.prompt(name="Stored", inputs={"a": 1}),
])
""")
    task.prompt(lambda arguments: arguments["template"].upper())
    task.task("Stored", lambda inputs: inputs)
    with pytest.raises(Unexpected, match="agent"):
        task.run()

    task.agent({"done": True})

    assert task.run().output == ["SUM UP", {"done": True}, {"a": 1}]
    with pytest.raises(TypeError, match="stored"):
        mock("qbash.prompt('Text', name='Stored')").run()


def test_the_mocked_folder_has_every_operation():
    assert all(hasattr(Folder, operation["name"]) for operation in json.loads(generate_sdk.DEFINITIONS.read_text()))


@pytest.mark.parametrize("call", ["skip()", "xfail()", "exit('done', returncode=0)"])
def test_a_script_cannot_end_its_own_test(mock, call):
    with pytest.raises(Unexpected, match="pytest"):
        mock(f"import pytest; pytest.{call}").run()


def test_other_libraries_meet_the_same_answers(tmp_path):
    (tmp_path / "task.py").write_text("""
import asyncio, json, os, qbash, urllib.request
async def ping():
    reader, writer = await asyncio.open_connection("rates.example", 443, ssl=True)
    _host, _port = writer.get_extra_info("socket").getpeername()  # as anyio does, for httpx
    writer.write(b"DELETE /usd HTTP/1.1\\r\\nHost: rates.example\\r\\n\\r\\n")
    return (await reader.readline()).split()[1].decode()
def main(day: int):
    qbash.state["runs"] = qbash.state.get("runs", 0) + 1
    rate = json.load(urllib.request.urlopen(f"{os.environ['API']}/usd?day={day}", iter([b"a", b"b"])))
    return [rate, asyncio.run(ping())]
""")
    task = Mock(tmp_path / "task.py", entrypoint="main", env={"API": "https://rates.example"})
    task.http("POST", "https://rates.example/usd", lambda request: {"got": request["text"]})
    task.state["runs"] = 1

    with pytest.raises(Unexpected, match="DELETE"):
        task.run(day=1)
    task.http("DELETE", "https://rates.example/usd", status=410)

    assert task.run(day=1).output == [{"got": "ab"}, "410"]
    assert task.state == {"runs": 2}


def test_an_entrypoint_gets_what_its_hints_say_though_one_is_only_for_a_type_checker(tmp_path):
    (tmp_path / "task.py").write_text("""
import datetime, enum
class Colour(enum.Enum):
    RED = enum.auto()
def main(day: datetime.date, colour: Colour, rows: "pd.Series[int] | None") -> "pd.DataFrame":
    return [day.year, colour.name, rows]
""")

    result = Mock(tmp_path / "task.py", entrypoint="main").run(day="2027-01-31", colour="red", rows=[1])

    assert result.output == [2027, "RED", [1]]


def test_once_calls_its_function_once_and_a_sleep_does_not_wait(mock):
    result = mock("""
calls = []
def count(word, *, times):
    calls.append(word)
    return (word,) * times
first = qbash.once("key", count, "a", times=2)
qbash.sleep(86400)
qbash.output([first, qbash.once("key", count, "b", times=1), calls])
""").run()

    assert result.output == [["a", "a"], ["a", "a"], ["a"]]
