"""The columns of a deck, and the headings by which they are known."""

import re
from typing import Final

from burgernight.games.cards.sheets.words import key_of

CARD_COLUMNS: Final = ("Ingredient", "Track", "Order", "Recipe", "Value")
SPECIAL_COLUMNS: Final = ("Special", "Effect", "Amount")
COLUMNS: Final = (*CARD_COLUMNS, *SPECIAL_COLUMNS, "Copies")

# The boxed game is Polish, and so are many of its owners.
_OTHER_HEADINGS: Final = {
    "Ingredient": ("ingredient side", "składnik"),
    "Track": ("track number", "track no", "tor"),
    "Order": ("order name", "burger", "zamówienie"),
    "Recipe": ("przepis",),
    "Value": ("price", "dollars", "wartość", "cena"),
    "Special": ("specials", "special name", "karta specjalna"),
    "Effect": ("efekt",),
    "Amount": (),
    "Copies": ("count", "quantity", "qty", "kopie"),
}
_BY_HEADING: Final = {key_of(text): column for column in COLUMNS for text in (column, *_OTHER_HEADINGS[column])}
_REMARK: Final = re.compile(r"[(\[].*|[:*$.#]", re.DOTALL)
_LONGEST_HEADING: Final = 60


def column_named(heading: str) -> str | None:
    """A remark is no part of a heading, as in "Value ($)"."""
    return _BY_HEADING.get(key_of(_REMARK.sub("", heading))) if 0 < len(heading) <= _LONGEST_HEADING else None


def columns_in(cells: list[str]) -> set[str]:
    return {column for column in map(column_named, cells) if column}


def is_header(cells: list[str]) -> bool:
    columns = columns_in(cells)
    return len(columns) >= 3 or columns >= {"Special", "Effect"}
