"""Builds the wheel: compiled with mypyc where a C compiler works, and pure Python where none does.

BURGERNIGHT_COMPILE=0 never compiles, and BURGERNIGHT_COMPILE=1 makes a failure to compile an error.
The compiler works on a copy of the source and an editable install skips it, so edited source never meets stale code.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_COMPILED = [
    "core/encoding",
    "core/episode",
    "core/loop",
    "core/rng",
    "core/state",
    "games/cards/bots/appraisal",
    "games/cards/bots/network/options",
    "games/cards/bots/network/packing",
    "games/cards/bots/network/shared_luck",
    "games/cards/bots/tactics",
    "games/cards/rules/actions",
    "games/cards/rules/agenda",
    "core/bitsets",
    "games/cards/rules/effects",
    "games/cards/rules/events",
    "games/cards/rules/flow",
    "games/cards/rules/house_rules",
    "games/cards/rules/invariants",
    "games/cards/rules/mat",
    "games/cards/rules/notation",
    "games/cards/rules/objections",
    "games/cards/rules/pieces",
    "games/cards/rules/piles",
    "games/cards/rules/position",
    "games/cards/rules/redealing",
    "games/cards/rules/set_up",
    "games/cards/rules/specials",
    "games/cards/rules/state",
    "games/cards/rules/steps",
    "games/cards/rules/tabletop",
    "games/cards/rules/tips",
    "games/cards/rules/turn",
    "games/cards/rules/view",
    "games/cards/show/encoding",
    "games/dice/show/encoding",
    "games/dice/rules/placing",
    "games/dice/rules/play",
    "games/dice/rules/state",
]
_SETUP = """
import sys
from pathlib import Path
from setuptools import Extension, setup

def build(extensions):
    for extension in extensions:
        # A fused multiply-add rounds differently from Python, and bots would then choose differently.
        extension.extra_compile_args = [*extension.extra_compile_args, *([] if sys.platform == "win32" else FLAGS)]
    setup(name="burgernight", packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--inplace"])

FLAGS = ["-ffp-contract=off", "-fno-semantic-interposition", "-fno-plt", "-Wno-error"]
if sys.argv[1:]:
    from mypyc.build import mypycify

    options = ["--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages", "--config-file="]
    build(mypycify([*options, *sys.argv[1:]], debug_level="0", group_name="burgernight._native"))
else:
    Path("probe.c").write_text("#include <Python.h>\\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\\n")
    build([Extension("probe", ["probe.c"])])
"""
# The compiled modules need nothing else, so this shows in a moment whether they load.
_TRY_IT = "import burgernight.core.loop, burgernight.games.cards.rules.state, burgernight.games.dice.rules.state"


class CompileHook(BuildHookInterface):
    _scratch: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wanted = os.environ.get("BURGERNIGHT_COMPILE", "")
        if wanted not in ("", "0", "1"):
            raise ValueError(f"BURGERNIGHT_COMPILE must be 0 or 1, not {wanted!r}.")
        if version == "editable" or wanted == "0":
            return
        self._scratch = Path(tempfile.mkdtemp(prefix="burgernight-"))
        try:
            built = self._compile(self._scratch)
        except subprocess.CalledProcessError as error:
            self._tidy_up()
            if wanted == "1":
                raise RuntimeError(f"BURGERNIGHT_COMPILE=1, but compiling failed:\n{error.output}") from None
            cause = "\n".join(error.output.strip().splitlines()[-3:])
            self.app.display_warning(
                "Burger Night could not be compiled here, so this is the pure Python build. It plays the same games, "
                f"more slowly. For the fast build, install a C compiler and Python's headers. The cause:\n{cause}"
            )
            return
        build_data["force_include"].update(built)
        build_data["pure_python"] = False
        build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._tidy_up()

    def _compile(self, scratch: Path) -> dict[str, str]:
        """Each extension module's file, with its place in the wheel."""
        package = scratch / "burgernight"
        shutil.copytree(Path(self.root, "src", "burgernight"), package, ignore=shutil.ignore_patterns("__pycache__"))
        (scratch / "setup.py").write_text(_SETUP)
        modules = [f"burgernight/{module}.py" for module in _COMPILED]
        for arguments in (["setup.py"], ["setup.py", *modules], ["-c", _TRY_IT]):
            subprocess.run(
                [sys.executable, *arguments],
                cwd=scratch,
                check=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
        files = [file for file in package.rglob("*") if file.name.endswith(tuple(EXTENSION_SUFFIXES))]
        return {str(file): file.relative_to(scratch).as_posix() for file in files}

    def _tidy_up(self) -> None:
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)
