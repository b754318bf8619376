"""The mat. Its spaces are numbered down each track in turn, and tracks and rows count from 0."""

from typing import Final

from mypy_extensions import i64

from burgernight.core.bitsets import BitSet, set_of

TRACKS: Final = 4
ROWS: Final = 5
SPACES: Final[int] = TRACKS * ROWS
LAST_ROW: Final[int] = ROWS - 1

_TOP_ROW: Final = set_of(list(range(0, SPACES, ROWS)))
_TEXTS: Final = [f"{track + 1}.{row + 1}" for track in range(TRACKS) for row in range(ROWS)]


def top_of(track: i64) -> i64:
    return track * ROWS


def track_of(space: i64) -> int:
    return space // ROWS


def row_of(space: i64) -> int:
    return space % ROWS


def below(space: i64) -> i64:
    return space + 1


def above(spaces: BitSet) -> BitSet:
    """The spaces that lie right above one of these."""
    return (spaces & ~_TOP_ROW) >> 1


def space_text(space: i64) -> str:
    """As people write it: track.row, both from 1."""
    return _TEXTS[space]


def read_space(text: str) -> int:
    return _TEXTS.index(text)
