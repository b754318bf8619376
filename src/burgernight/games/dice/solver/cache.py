"""Solved tables on disk. A file is a SHA-256 digest and then little-endian doubles.

The digest covers the numbers and all that they were made from, so a damaged or outdated file is simply rebuilt.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

import numpy as np
import platformdirs

from burgernight import __version__
from burgernight.core.disk import write_bytes
from burgernight.core.errors import BadInput
from burgernight.core.solves import SOLVES, NotSolved, Solves
from burgernight.games.dice.solver.graph import Floats, TurnGraph

MAX_CACHE_BYTES: Final = 8_000_000
# Goes up when a change to the solver alters what a file holds.
_METHOD: Final = 1
_DIGEST_BYTES: Final = 32
_DOUBLE: Final = np.dtype("<f8")


def cache_folder() -> Path:
    chosen = os.environ.get("BURGERNIGHT_CACHE_DIR")
    return (Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("burgernight")) / "dice"


def remembered(graph: TurnGraph, name: str, size: int, solve: Callable[[], Floats]) -> Floats:
    """The `size` numbers that `solve` gives. A folder that cannot be read or written only costs time."""
    file = cache_folder() / f"{name}-{graph.bust_at}-{'safe' if graph.noted_safe else 'at-risk'}.solved"
    source = f"{__version__} {_METHOD} {file.name} {graph.fingerprint} {graph.depth}".encode()
    solves = SOLVES.get(Solves(allowed=True, unsaved={}))
    stored = solves.unsaved.get(file.name) or _read(file, _DIGEST_BYTES + size * _DOUBLE.itemsize)
    if stored == _sealed(source, stored[_DIGEST_BYTES:]):
        return np.frombuffer(stored, _DOUBLE, offset=_DIGEST_BYTES).astype(np.float64)
    if not solves.allowed:
        raise NotSolved
    numbers = solve()
    stored = _sealed(source, numbers.astype(_DOUBLE).tobytes())
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(file, stored)
        _trim(file.parent)
    except (OSError, BadInput):
        solves.unsaved[file.name] = stored
    return numbers


def _read(file: Path, length: int) -> bytes:
    """Empty unless the file has that length. It then counts as lately used."""
    stored = b""
    with suppress(OSError):
        if file.stat().st_size == length:
            stored = file.read_bytes()
            os.utime(file)
    return stored


def _sealed(source: bytes, numbers: bytes) -> bytes:
    return hashlib.sha256(source + numbers).digest() + numbers


def _trim(folder: Path) -> None:
    """Keep the most recently used files that fit the limit."""
    room = MAX_CACHE_BYTES
    files = [(file.stat(), file) for file in folder.glob("*.solved")]
    for facts, file in sorted(files, key=lambda entry: -entry[0].st_mtime_ns):
        room -= facts.st_size
        if room < 0:
            file.unlink(missing_ok=True)
