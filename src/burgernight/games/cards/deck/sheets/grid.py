"""A file's cells, whichever format it was in, and the limits on its size."""

from dataclasses import dataclass, field
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import MAX_CARDS
from burgernight.games.cards.deck.pictures.originals import PlacedImage

MAX_TEXT_BYTES: Final = 2_000_000
MAX_UNPACKED_BYTES: Final = 8_000_000
MAX_ROWS: Final = 5000
MAX_COLUMNS: Final = 100
MAX_CELL_LENGTH: Final = 500


class Unusable(str):
    """A cell with no usable value. Its text is the key of the phrase that says why."""


@dataclass(frozen=True)
class Grid:
    sheet: str  # empty for a .csv
    rows: dict[int, list[str]]  # those that are not empty, by their number from 1
    hidden: bool = False  # then its rows are not read
    too_wide: bool = False  # it has cells past the last column that is read
    images: dict[int, dict[int, list[PlacedImage]]] = field(default_factory=dict)  # by row, and by column from 0
    lost_images: bool = False  # the workbook's list of them is damaged


def cell_at(cells: list[str], index: int) -> str:
    """A dash stands for nothing."""
    text = cells[index] if index < len(cells) else ""
    return "" if text in ("-", "–", "—") else text


def check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise BadInput(phrase("sheet.many_rows", limit=MAX_ROWS, most=MAX_CARDS))


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
