"""Writes `qbash/memories.py` from the memory operations, and the entries of `search_sdk` from the whole SDK.

Run it after changing either.
"""

import ast
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
DEFINITIONS = ROOT / "contracts/src/main/resources/qbash/contracts/operation/memory.json"
TARGET = ROOT / "task-runner-service/src/main/python/qbash/memories.py"
REFERENCE = ROOT / "registry-service/src/main/resources/qbash/registry/tools/sdk/sdk.json"
# By file, the name under which its functions are used.
MODULES = {
    "__init__": "qbash",
    "_models": "qbash",
    "_resume": "qbash",
    "_steps": "qbash",
    "connectors": "qbash.connectors",
    "files": "qbash.files",
    "graphs": "qbash.graphs",
    "http": "qbash.http",
    "memories": "qbash.memories",
    "tasks": "qbash.tasks",
    "tools": "qbash.tools",
    "testing/__init__": "qbash.testing",
    "testing/_mock": "qbash.testing",
}

HEADER = '''"""The memory folders that a task lists under `uses`. With only one there, `folder` may be left out.

A failed call raises `qbash.CallError`.
"""

# Written by generate_sdk.py, from the operations that MCP clients see too. Change those, not this.

from collections.abc import Mapping
from typing import Any

from qbash import _memory
'''
PYTHON_TYPES = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "object": "Mapping[str, object]",
}


def function(operation: dict[str, Any]) -> str:
    schema, sdk = operation["input_schema"], operation["sdk"]
    properties = {name: spec for name, spec in schema["properties"].items() if name != "cursor"}
    typed = {name: f"{name}: {PYTHON_TYPES[spec['type']]}" for name, spec in properties.items()}
    required = schema.get("required", [])
    parameters = {
        name: parameter if name in required else f"{parameter} | None = None"
        for name, parameter in {**typed, "folder": "folder: str", "folder_id": "folder_id: str"}.items()
    }
    positional = [parameters.pop(name) for name in sdk.get("positional", required)]
    signature = ", ".join([*positional, "*", *parameters.values()])
    returns = "dict[str, Any]" if sdk["returns"] == "document" else "list[dict[str, Any]]"
    details = "".join(f"\n    {name}: {spec['description']}" for name, spec in properties.items())
    arguments = ", ".join(f'"{name}": {name}' for name in properties)
    return f'''
def {sdk["function"]}({signature}) -> {returns}:
    """{operation["description"]}
    {details}
    """
    return _memory.{sdk["returns"]}("{operation["name"]}", folder or folder_id, {{{arguments}}})
'''


def generate() -> str:
    source = HEADER + "".join(map(function, json.loads(DEFINITIONS.read_text())))
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(TARGET)]
    return subprocess.run(formatter, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def entries(prefix: str, body: list[ast.stmt]) -> Iterator[dict[str, str]]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            name = f"{prefix}.{node.name}"
            if isinstance(node, ast.ClassDef):
                fields = ", ".join(ast.unparse(field) for field in node.body if isinstance(field, ast.AnnAssign))
                signature = f"class {name}: {fields}".removesuffix(": ")
            else:
                parameters = ast.unparse(node.args).removeprefix("self").lstrip(", /")
                signature = f"{name}({parameters}) -> {ast.unparse(node.returns or ast.Constant(None))}"
            yield {"name": name, "description": f"{signature}\n{ast.get_docstring(node) or ''}".strip()}
            yield from entries(name, node.body if isinstance(node, ast.ClassDef) else [])


def reference() -> str:
    found: list[dict[str, str]] = []
    for file, prefix in MODULES.items():
        module = ast.parse((TARGET.parent / f"{file}.py").read_text())
        if "/_mock" not in file and not file.startswith(("_models", "_resume", "_steps")):
            found.append({"name": prefix, "description": ast.get_docstring(module) or ""})
        found += entries(prefix, module.body)
    return json.dumps(found, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    TARGET.write_text(generate())
    REFERENCE.write_text(reference())
