"""What holds the project's shape, beside the import contracts in pyproject.toml."""

import ast
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from burgernight.games import GAMES

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for folder in ("src", "tests", "bench", "scripts", "examples"):
        for file in (ROOT / folder).rglob("*.py"):
            for node in ast.parse(file.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef):
                    homes[node.name.lstrip("_")].append(file.relative_to(ROOT).as_posix())
    assert homes["Game"] == ["src/burgernight/library/game.py"]
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_the_registry_of_games_is_read_only():
    with pytest.raises(TypeError):
        GAMES["chess"] = GAMES["dice"]


def test_the_import_contracts_see_imports_in_functions_and_for_type_checkers(tmp_path):
    package = tmp_path / "burgernight"
    shutil.copytree(ROOT / "src/burgernight", package, ignore=shutil.ignore_patterns("__pycache__", "web", "text"))
    faults = {
        "core/rng.py": "if TYPE_CHECKING:\n    import burgernight.core.state",
        "games/cards/secrecy.py": "def late():\n    import burgernight.library.seats",
        "envs/spaces.py": "def late():\n    import burgernight.games.dice.game",
    }
    for file, fault in faults.items():
        (package / file).write_text(f"{(package / file).read_text('utf-8')}\n{fault}\n", "utf-8")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    lint = "from importlinter.cli import lint_imports_command as lint; lint(['--no-cache'])"
    report = subprocess.run([sys.executable, "-c", lint], cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert "No cycles are allowed in burgernight.core." in report
    assert "burgernight.games.cards.secrecy -> burgernight.library.seats" in report
    assert "burgernight.envs.spaces -> burgernight.games.dice.game" in report
