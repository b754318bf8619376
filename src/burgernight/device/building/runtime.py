"""Fetching the pinned runtime with npm and pip, which check each download against its checksum."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Final

from burgernight.core.errors import BadInput

HERE: Final = Path(__file__).parent
_PINS: Final = ("package.json", "package-lock.json", "requirements.txt")
_FOR_PYODIDE: Final = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")


def program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise BadInput(f"Building the app needs Node.js 20 or newer, and `{name}` was not found. Install it first.")
    return found


def run(purpose: str, *command: str | Path, cwd: Path) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BadInput(f"Could not {purpose}:\n{(done.stderr or done.stdout).strip()[-2000:]}")


def fetch_runtime(into: Path) -> None:
    """Leaves `node_modules/` and `wheels/` there. Both clients keep a cache, so this is quick the second time."""
    for name in _PINS:
        shutil.copy(HERE / name, into)
    run("fetch Pyodide", program("npm"), "ci", "--ignore-scripts", "--no-audit", "--prefer-offline", cwd=into)
    download = (sys.executable, "-m", "pip", "download", "--require-hashes", "--no-deps", *_FOR_PYODIDE)
    run("fetch the Python packages", *download, "--requirement=requirements.txt", "--dest=wheels", cwd=into)
