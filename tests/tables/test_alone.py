"""Tables need nothing of a server."""

import ast
import subprocess
import sys
from pathlib import Path

import burgernight.tables

FILES = sorted(Path(burgernight.tables.__file__).parent.glob("[a-z]*.py"))


def test_importing_any_module_loads_no_server_library():
    code = "".join(f"import burgernight.tables.{file.stem}\n" for file in FILES) + "import sys; print(*sys.modules)"
    loaded = set(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split())
    assert "burgernight.tables.interface" in loaded
    assert not loaded & {"fastapi", "starlette", "pydantic", "sqlalchemy", "multiprocessing", "pebble", "orjson"}


def test_no_module_can_read_the_time():
    nodes = [node for file in FILES for node in ast.walk(ast.parse(file.read_bytes()))]
    imported = {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert "asyncio" in imported
    assert not imported & {"time", "datetime"}
