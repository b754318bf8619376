"""A file's cells, whichever format it was in, and the limits on its size."""

from dataclasses import dataclass
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.games.cards.deck import MAX_CARDS

MAX_FILE_BYTES: Final = 2_000_000
MAX_UNPACKED_BYTES: Final = 8_000_000
MAX_ROWS: Final = 5000
MAX_COLUMNS: Final = 100
MAX_CELL_LENGTH: Final = 500
SAVE_AS: Final = "Save the deck as .xlsx or .csv."


class Unusable(str):
    """A cell with no usable value. Its text says why."""


@dataclass(frozen=True)
class Grid:
    sheet: str  # empty for a .csv
    rows: dict[int, list[str]]  # those that are not empty, by their number from 1


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise BadInput(
            f"The file has more than the limit of {MAX_ROWS:,} rows. A deck holds up to {MAX_CARDS:,} cards."
        )


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
