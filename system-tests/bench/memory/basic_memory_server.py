"""basic-memory in an environment and a home of its own, serving MCP on its standard input and output."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bench import peers, programs, report
from bench.failure import BenchmarkError, require
from bench.mcp_client import McpClient
from bench.memory import model
from bench.memory.cranfield import DEPTH, Search
from bench.memory.document import Document
from bench.programs import LOGS

LAUNCHER = Path(__file__).with_name("basic_memory_launcher.py")
PROJECT = "main"

NO_CALLS_HOME = {
    "BASIC_MEMORY_NO_PROMOS": "1",
    "BASIC_MEMORY_CLOUD_PROMO_OPT_OUT": "true",
    "BASIC_MEMORY_AUTO_UPDATE": "false",
    "BASIC_MEMORY_LOGFIRE_ENABLED": "false",
    "BASIC_MEMORY_FORCE_LOCAL": "true",
    "BASIC_MEMORY_EXPLICIT_ROUTING": "true",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
    "FASTMCP_SHOW_SERVER_BANNER": "false",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    # Its version of ONNX Runtime reports to Microsoft by default, on Linux too.
    "ORT_DISABLE_TELEMETRY": "1",
}
TUNING = {
    "BASIC_MEMORY_SEMANTIC_EMBEDDING_MODEL": model.REPOSITORY,
    "BASIC_MEMORY_SEMANTIC_EMBEDDING_DIMENSIONS": "384",
    "BASIC_MEMORY_LOG_LEVEL": "WARNING",
    # The files do not change, so watching them would only take time from searches.
    "BASIC_MEMORY_INDEX_CHANGES": "false",
}
# Its default cut-off of 0.55 suits its default model, and drops good results of this one. It may save time, though.
MODES: dict[str, dict[str, object]] = {
    "vector": {"search_type": "vector"},
    "vector, no cut-off": {"search_type": "vector", "min_similarity": 0},
    "hybrid": {"search_type": "hybrid"},
    "hybrid, no cut-off": {"search_type": "hybrid", "min_similarity": 0},
}


class BasicMemory:
    def __init__(self, client: McpClient, documents: Sequence[Document]) -> None:
        self._client = client
        self._names = {document.file_name: document.name for document in documents}

    def searches(self) -> dict[str, Search]:
        return {f"basic-memory {name}": partial(self._search, mode) for name, mode in MODES.items()}

    def _search(self, mode: dict[str, object], query: str) -> list[str]:
        answer = self._client.call(
            "search_notes", query=query, project=PROJECT, page_size=DEPTH, output_format="json", **mode
        )
        try:
            names = [self._names[result["file_path"]] for result in answer["results"]]
        except KeyError:
            raise BenchmarkError(f"basic-memory answered {query!r} with {answer}") from None
        full = len(names) == DEPTH or "min_similarity" not in mode
        require(full and len(set(names)) == len(names), f"basic-memory gave {names} for {query!r} with {mode}")
        return names


@contextmanager
def running(documents: Sequence[Document], model_folder: Path) -> Iterator[BasicMemory]:
    launch: list[str | Path] = [peers.python_with("basic-memory"), "-I", LAUNCHER]
    LOGS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="basic-memory-") as home, (LOGS / "basic-memory.log").open("wb") as log:
        notes = Path(home, "notes")
        # Nothing is inherited, so no account, key or setting of the caller's reaches it.
        environment = {
            "HOME": home,
            "LC_ALL": "C.UTF-8",
            "BASIC_MEMORY_HOME": str(notes),
            "MODEL_FOLDER": str(model_folder),
            "MODEL_WEIGHTS": model.WEIGHTS,
            **NO_CALLS_HOME,
            **TUNING,
        }
        _index(launch, documents, notes, environment)
        command = [*launch, "mcp", "--transport", "stdio", "--project", PROJECT]
        pipe = subprocess.PIPE
        server = subprocess.Popen(command, cwd=home, env=environment, stdin=pipe, stdout=pipe, stderr=log)
        try:
            yield BasicMemory(McpClient.over_pipes(server), documents)
        finally:
            programs.stop(server)


def _index(launch: list[str | Path], documents: Sequence[Document], notes: Path, environment: dict[str, str]) -> None:
    report.progress(f"Indexing {len(documents):,} documents in basic-memory")
    notes.mkdir()
    for document in documents:
        (notes / document.file_name).write_text(document.markdown, encoding="utf-8")
    summary = " ".join(programs.run([*launch, "reindex"], environment).split())
    whole = f": {len(documents)} entities embedded, 0 skipped, 0 errors, 0 with pending chunks"
    require(whole in summary, f"basic-memory did not index every document: {summary}")
