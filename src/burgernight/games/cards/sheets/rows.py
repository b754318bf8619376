"""Finding the header and the rows under it, and reading their cells while every fault is noted."""

from dataclasses import dataclass
from itertools import islice
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.players import clean_name
from burgernight.core.text import Phrase, phrase, quote
from burgernight.games.cards.sheets.columns import CARD_COLUMNS, COLUMNS, SPECIAL_COLUMNS, column_named, is_header
from burgernight.games.cards.sheets.faults import Faults
from burgernight.games.cards.sheets.grid import MAX_CELL_LENGTH, Grid, Unusable, column_letter
from burgernight.games.cards.sheets.words import FORMULA_START, closest, whole_number

_NOTHING: Final = ("-", "–", "—")
_TOTALS: Final = ("total", "totals", "sum", "razem", "suma")
_MAX_HEADERS: Final = 50
_LIKE_A_HEADING: Final = 0.72


@dataclass
class Row:
    sheet: str
    number: int
    cells: list[str]
    header: dict[str, int]
    faults: Faults

    def text(self, column: str) -> str:
        index = self.header.get(column, len(self.cells))
        text = self.cells[index] if index < len(self.cells) else ""
        return "" if text in _NOTHING else text

    def has(self, columns: tuple[str, ...]) -> bool:
        return any(self.text(column) for column in columns)

    def fault(self, column: str, problem: Phrase) -> None:
        self.faults.add(problem, self.sheet, self.number, self.header.get(column, -1), column)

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
            return text[1:] if text[0] == "'" and FORMULA_START.match(text) else text
        elif column in self.header:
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
    headers = {number: _read_header(grid.rows[number], sheet, number, faults) for number in numbers}
    first = min(headers)
    header = headers[first]
    rows = []
    for number, cells in grid.rows.items():
        header = headers.get(number, header)
        row = Row(sheet, number, cells, header, faults)
        # Sorting a sheet can leave cards above the header, where titles are.
        wanted = number > first or _is_complete(row)
        if wanted and number not in headers and row.has(COLUMNS) and not (_is_remark(cells) or _is_total(row)):
            rows.append(row)
    return rows


def _is_complete(row: Row) -> bool:
    if row.text("Special") and row.text("Effect"):
        return not row.has(CARD_COLUMNS)
    return bool(row.text("Ingredient") and row.text("Recipe")) and whole_number(row.text("Value")) is not None


def _is_total(row: Row) -> bool:
    label = next(cell for cell in row.cells if cell)
    return label.lower().rstrip(":") in _TOTALS and not row.has(("Recipe", "Effect"))


def _is_remark(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return filled[0].startswith("#") and (len(filled) == 1 or cells[0].startswith("# "))


def _read_header(cells: list[str], sheet: str, number: int, faults: Faults) -> dict[str, int]:
    header: dict[str, int] = {}
    for index, text in enumerate(cells):
        column = column_named(text)
        if column and header.setdefault(column, index) != index:
            problem = phrase("sheet.header.twice", letter=column_letter(header[column]), heading=column)
            faults.add(problem, sheet, number, index, column)
    missing = [column for column in COLUMNS if column not in header]
    for index, text in enumerate(cells):
        if not column_named(text) and (meant := closest(text[:MAX_CELL_LENGTH], missing, _LIKE_A_HEADING)):
            faults.add(phrase("sheet.header.slip", text=quote(text), heading=meant), sheet, number, index, meant)
            missing.remove(meant)
            header[meant] = index
    for group, optional in ((CARD_COLUMNS, "Order"), (SPECIAL_COLUMNS, "Amount")):
        for column in missing:
            if column in group and column != optional and any(other in header for other in group):
                faults.add(phrase("sheet.header.lacks", heading=column), sheet, number)
    return header
