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
    with suppress(OSError):
        if file.stat().st_size == _DIGEST_BYTES + size * _DOUBLE.itemsize:
            stored = file.read_bytes()
            if stored == _sealed(source, stored[_DIGEST_BYTES:]):
                with suppress(OSError):
                    os.utime(file)
                return np.frombuffer(stored, _DOUBLE, offset=_DIGEST_BYTES).astype(np.float64)
    numbers = solve()
    with suppress(OSError, BadInput):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(file, _sealed(source, numbers.astype(_DOUBLE).tobytes()))
        _trim(file.parent)
    return numbers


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
