"""A deck as a spreadsheet: one header row, and then a row for each card."""

import csv
import io

from burgernight.games.cards.deck.contents import EFFECTS_WITHOUT_AMOUNT, Deck
from burgernight.games.cards.deck.sheets.columns import CARD_COLUMNS, COLUMNS, SPECIAL_COLUMNS
from burgernight.games.cards.deck.sheets.words import FORMULA_START

Cell = str | int | None


def write_csv(deck: Deck) -> bytes:
    """With commas, in UTF-8 with the byte-order mark by which Excel knows it."""
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *([_never_a_formula(cell) for cell in row] for row in _rows(deck))])
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(deck: Deck) -> bytes:
    from burgernight.games.cards.deck.sheets.workbook import workbook

    return workbook(_rows(deck), deck.kinds)


def _never_a_formula(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA_START.match(cell) else cell


def _rows(deck: Deck) -> list[list[Cell]]:
    rows: list[list[Cell]] = [
        [c.ingredient, c.track or None, c.order, ", ".join(c.recipe), c.value, *[None] * len(SPECIAL_COLUMNS), 1]
        for c in deck.cards
    ]
    for special in deck.specials:
        amount = None if special.effect in EFFECTS_WITHOUT_AMOUNT else special.amount
        rows += [[*[None] * len(CARD_COLUMNS), special.name, special.effect, amount, 1]] * special.copies
    return rows
