"""Runs in Pyodide while the app is built, and sorts its Python into the parts that a device loads one by one.

Compiling is most of a bare start, so each module that is known to be used goes as bytecode.
"""

import contextlib
import importlib
import importlib.util
import marshal
import pkgutil
import sys
import traceback
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

_BUILD: Final = Path("/build")
_STANDARD: Final = f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip"
# Ours, but only slow work needs them.
_LATE: Final = (
    "burgernight.games.cards.bots.network",
    "burgernight.games.cards.deck.sheets",
    "burgernight.games.cards.puzzles.finding",
    "burgernight.games.cards.puzzles.playouts",
    "burgernight.games.dice.puzzles.finding",
    "burgernight.games.dice.solver",
)
Files = Iterable[tuple[str, bytes]]


def _import_ours(folder: str) -> set[str]:
    """Puts a part on the path, and imports all of ours that can then be imported. Gives every file that is in use."""
    sys.path.append(str(_BUILD / folder))
    for module in pkgutil.walk_packages(importlib.import_module("burgernight").__path__, "burgernight."):
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(module.name)
    return {getattr(module, "__file__", None) or "" for module in sys.modules.values()}


def _bytecode(name: str, source: bytes, bare: bool) -> tuple[str, bytes]:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2 if bare else 0)
    return f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _standard(used: set[str], whole: bool) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(_STANDARD) as library:
        for name in library.namelist():
            if f"{_STANDARD}/{name}" in used:
                yield _bytecode(name, library.read(name), bare=True)
            elif whole:
                yield name, library.read(name)


def _folder(part: str, used: set[str] | None, bare: bool) -> Iterator[tuple[str, bytes]]:
    """`used` is None if all of it is."""
    for file in sorted((_BUILD / part).rglob("*")):
        if file.is_file():
            name, data = file.relative_to(_BUILD / part).as_posix(), file.read_bytes()
            is_used = file.suffix == ".py" and (used is None or str(file) in used)
            yield _bytecode(name, data, bare) if is_used else (name, data)


def _write(name: str, files: Files, method: int = zipfile.ZIP_STORED) -> None:
    """Stored files make a smaller download, and deflated ones take less memory. With no dates, so builds repeat."""
    with zipfile.ZipFile(_BUILD / f"{name}.part", "w") as archive:
        for path, data in files:
            archive.writestr(zipfile.ZipInfo(path), data, method)


def main() -> None:
    # These two import what they need only when they are first used: a logged error, and reading a part.
    traceback.format_exception(SyntaxError("", ("", 1, 1, "")))
    zipfile.ZipFile(_STANDARD).close()
    sys.modules.update(dict.fromkeys(_LATE))  # type: ignore[arg-type]  # so that importing them fails
    for_play = _import_ours("play")
    for name in _LATE:
        del sys.modules[name]
    _import_ours("files")
    importlib.import_module("chardet").detect("żółć".encode("cp1250"))
    used = _import_ours("numpy")
    _write("standard-for-play", _standard(for_play, whole=False))
    _write("standard", _standard(used, whole=True), zipfile.ZIP_DEFLATED)
    ours = dict(_folder("play", None, bare=True))
    late = {name: data for name, data in ours.items() if name.replace("/", ".").startswith(_LATE)}
    _write("play", [file for file in ours.items() if file[0] not in late])
    _write("files", [*late.items(), *_folder("files", used, bare=True)])
    _write("numpy", _folder("numpy", used, bare=False), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
