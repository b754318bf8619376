"""Finding the header and the rows under it, and reading their cells while every fault is noted."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.players import clean_name
from burgernight.core.text import quote
from burgernight.games.cards.sheets.columns import CARD_COLUMNS, COLUMNS, SPECIAL_COLUMNS, column_named, is_header
from burgernight.games.cards.sheets.grid import MAX_CELL_LENGTH, Grid, Unusable, column_letter
from burgernight.games.cards.sheets.words import FORMULA_START, closest, whole_number

_NOTHING: Final = ("-", "–", "—")
_TOTALS: Final = ("total", "totals", "sum", "razem", "suma")
_MAX_HEADERS: Final = 50
_LIKE_A_HEADING: Final = 0.72


@dataclass
class Faults:
    _found: list[tuple[str, int, int, str]] = field(default_factory=list)

    def add(self, problem: str, sheet: str = "", row: int = 0, index: int = -1, column: str = "") -> None:
        place = [f"sheet {quote(sheet)}"] * bool(sheet) + [f"row {row}"] * bool(row)
        if column:
            place.append(f"column {column_letter(index)} ({column})" if index >= 0 else f"column {column}")
        where = ", ".join(place)
        self._found.append((sheet, row, index, f"{where[0].upper()}{where[1:]}: {problem}" if where else problem))

    def raise_any(self) -> None:
        if self._found:
            raise BadInput("\n".join(dict.fromkeys(line for *_, line in sorted(self._found))))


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

    def fault(self, column: str, problem: str) -> None:
        self.faults.add(problem, self.sheet, self.number, self.header.get(column, -1), column)

    def required(self, column: str, wanted: str) -> str | None:
        """None stands for a fault, here and below. A missing column is the header's fault alone."""
        text = self.text(column)
        if isinstance(text, Unusable):
            self.fault(column, text)
        elif len(text) > MAX_CELL_LENGTH:
            self.fault(column, f"This is longer than the limit of {MAX_CELL_LENGTH} characters.")
        elif "\ufffd" in text:
            self.fault(column, f"A letter of {quote(text)} was lost in saving. Type it again, and save as .xlsx.")
        elif text:
            return text[1:] if text[0] == "'" and FORMULA_START.match(text) else text
        elif column in self.header:
            self.fault(column, f"This is empty. It needs {wanted}.")
        return None

    def name(self, column: str) -> str | None:
        text = self.required(column, f"the name of the {column}")
        try:
            return None if text is None else clean_name(" ".join(text.split()))
        except BadInput as error:
            self.fault(column, str(error))
            return None

    def whole(self, column: str, low: int, high: int, if_empty: int | None = None) -> int | None:
        if if_empty is not None and not self.text(column):
            return if_empty
        wanted = f"a whole number from {low} to {high}"
        text = self.required(column, wanted)
        if text is None:
            return None
        number = whole_number(text)
        if number is None or not low <= number <= high:
            self.fault(column, f"This must be {wanted}, not {quote(text)}.")
            return None
        return number


def rows_of(grid: Grid, sheet: str, faults: Faults) -> list[Row]:
    """A later header starts a table of its own, as when the Specials are listed below the cards."""
    numbers = list(islice((number for number, cells in grid.rows.items() if is_header(cells)), _MAX_HEADERS + 1))
    if len(numbers) > _MAX_HEADERS:
        raise BadInput(f"Row {numbers[-1]}: the header is repeated more than the limit of {_MAX_HEADERS} times.")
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
            problem = f"Column {column_letter(header[column])} is the {column} already. Rename one of them."
            faults.add(problem, sheet, number, index, column)
    missing = [column for column in COLUMNS if column not in header]
    for index, text in enumerate(cells):
        if not column_named(text) and (meant := closest(text[:MAX_CELL_LENGTH], missing, _LIKE_A_HEADING)):
            faults.add(f"{quote(text)} is no heading. Did you mean {meant!r}?", sheet, number, index, meant)
            missing.remove(meant)
            header[meant] = index
    for group, optional in ((CARD_COLUMNS, "Order"), (SPECIAL_COLUMNS, "Amount")):
        for column in missing:
            if column in group and column != optional and any(other in header for other in group):
                faults.add(f"The header has no column {column!r}.", sheet, number)
    return header
