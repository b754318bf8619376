"""Finding the header and the rows under it, and reading their cells while every fault is noted."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.players import clean_name
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.pictures.originals import PlacedImage
from burgernight.games.cards.deck.sheets.columns import CARD_COLUMNS, COLUMNS, is_header, is_picture_heading
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.grid import MAX_CELL_LENGTH, Grid, Unusable, cell_at, column_letter
from burgernight.games.cards.deck.sheets.header import Header, read_header
from burgernight.games.cards.deck.sheets.words import unguarded, whole_number

_TOTALS: Final = ("total", "totals", "sum", "razem", "suma")
_MAX_HEADERS: Final = 50
_MOST_ROWS_NAMED: Final = 10


@dataclass
class Row:
    sheet: str
    number: int
    cells: list[str]
    header: Header
    columns: dict[str, int]
    faults: Faults
    images: dict[int, list[PlacedImage]]  # by column

    def text(self, column: str) -> str:
        return cell_at(self.cells, self.columns.get(column, len(self.cells)))

    def with_column(self, column: str, index: int) -> "Row":
        return replace(self, columns={**self.columns, column: index})

    @property
    def is_card(self) -> bool:
        return self.has(CARD_COLUMNS)

    @property
    def is_special(self) -> bool:
        return self.has(("Special", "Effect"))

    def has(self, columns: tuple[str, ...]) -> bool:
        return any(self.text(column) for column in columns)

    def fault(self, column: str, problem: Phrase) -> None:
        self.faults.add(problem, self.sheet, self.number, self.columns.get(column, -1), column)

    def required(self, column: str, wanted: Phrase) -> str | None:
        """None stands for a fault, here and below. A missing column is the header's fault alone."""
        text = self.text(column)
        if isinstance(text, Unusable):
            self.fault(column, phrase(str(text)))
        elif len(text) > MAX_CELL_LENGTH:
            self.fault(column, phrase("sheet.cell.long", limit=MAX_CELL_LENGTH))
        elif "\ufffd" in text:
            self.fault(column, phrase("sheet.cell.lost_letter", text=quote(text)))
        elif text:
            return unguarded(text)
        elif column in self.columns:
            self.fault(column, phrase("sheet.cell.empty", wanted=wanted))
        return None

    def name(self, column: str) -> str | None:
        text = self.required(column, phrase("sheet.wanted.name", heading=column))
        try:
            return None if text is None else clean_name(" ".join(text.split()))
        except BadInput as error:
            self.fault(column, error.reason)
            return None

    def whole(self, column: str, low: int, high: int, if_empty: int | None = None) -> int | None:
        if if_empty is not None and not self.text(column):
            return if_empty
        wanted = phrase("sheet.wanted.number", low=low, high=high)
        text = self.required(column, wanted)
        if text is None:
            return None
        number = whole_number(text)
        if number is None or not low <= number <= high:
            self.fault(column, phrase("sheet.cell.wrong", wanted=wanted, text=quote(text)))
            return None
        return number


def rows_of(grid: Grid, sheet: str, faults: Faults) -> list[Row]:
    """A later header starts a table of its own, as when the Specials are listed below the cards."""
    numbers = list(islice((number for number, cells in grid.rows.items() if is_header(cells)), _MAX_HEADERS + 1))
    if len(numbers) > _MAX_HEADERS:
        raise BadInput(phrase("sheet.header.repeated", row=numbers[-1], limit=_MAX_HEADERS))
    rows: list[Row] = []
    for start, end in zip(numbers, [*numbers[1:], max(grid.rows) + 1], strict=True):
        below = {number: cells for number, cells in grid.rows.items() if start < number < end and not _is_remark(cells)}
        # Sorting a sheet can leave cards above the header, where titles are.
        above = {number: cells for number, cells in grid.rows.items() if number < start == numbers[0]}
        untitled = [cells for cells in above.values() if sum(map(bool, cells)) >= len(CARD_COLUMNS)]
        placed = {index for number in below for index in grid.images.get(number, ())}
        header = read_header(grid.rows[start], [*untitled, *below.values()], placed, sheet, start, faults)
        found = [_row(grid, sheet, number, header, faults) for number in above | below]
        found = [row for row in found if not (_is_remark(row.cells) or _is_total(row))]
        body = [row for row in found if row.number > start or _is_complete(row)]
        name_unused_columns(header, body, sheet, faults)
        kept = {row.number: row for row in body if row.is_card or row.is_special}
        left = [row for row in found if row.number not in kept and row.has(COLUMNS)]
        name_rows("sheet.unused.rows", [row for row in left if row.number > start or sum(map(bool, row.cells)) > 1])
        rows += kept.values()
    return rows


def name_rows(key: str, rows: list[Row]) -> None:
    """One remark for all these rows of a sheet."""
    if rows:
        numbers: list[str | Phrase] = [str(row.number) for row in rows[:_MOST_ROWS_NAMED]]
        if len(rows) > len(numbers):
            numbers.append(phrase("list.more", count=len(rows) - len(numbers)))
        rows[0].faults.remark(phrase(key, count=len(rows), rows=numbers), rows[0].sheet)


def _row(grid: Grid, sheet: str, number: int, header: Header, faults: Faults) -> Row:
    cells, columns = grid.rows[number], header.columns
    if "Order" in columns and columns["Order"] == columns.get("Special"):
        not_its_own = "Order" if cell_at(cells, columns["Effect"]) else "Special"
        columns = {column: index for column, index in columns.items() if column != not_its_own}
    return Row(sheet, number, cells, header, columns, faults, grid.images.get(number, {}))


def name_unused_columns(header: Header, rows: list[Row], sheet: str, faults: Faults) -> None:
    filled = {index for cells in (header.headings, *(row.cells for row in rows)) for index, c in enumerate(cells) if c}
    for index in sorted(filled - header.used()):
        text = cell_at(header.headings, index) or next((c for row in rows if (c := cell_at(row.cells, index))), "")
        key = "numbers" if index == header.running_numbers else "column" if cell_at(header.headings, index) else "cells"
        if text:
            key = "described" if key == "column" and is_picture_heading(text, surely=True) else key
            faults.remark(phrase(f"sheet.unused.{key}", letter=column_letter(index), text=quote(text)), sheet)


def _is_complete(row: Row) -> bool:
    if row.text("Special") and row.text("Effect"):
        return not row.is_card
    has_recipe = row.text("Recipe") or row.header.kinds
    return bool(row.text("Ingredient") and has_recipe) and whole_number(row.text("Value")) is not None


def _is_total(row: Row) -> bool:
    label = next(cell for cell in row.cells if cell)
    return label.lower().rstrip(":") in _TOTALS and not row.has(("Recipe", "Effect"))


def _is_remark(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    # The fence comes along when a table is copied from a chat.
    return (len(filled) == 1 and filled[0].startswith(("#", "```"))) or cells[0].startswith("# ")
