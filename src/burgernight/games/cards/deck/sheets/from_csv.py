"""The cells of a .csv file, with any usual separator."""

import csv
import io
import re
from dataclasses import replace
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase
from burgernight.games.cards.deck.sheets.columns import columns_in, is_sure_header
from burgernight.games.cards.deck.sheets.grid import MAX_COLUMNS, Grid, check_row_count
from burgernight.games.cards.deck.sheets.words import tidy

_SEPARATORS: Final = ",;\t|:"
_DECLARED: Final = re.compile(r'\s*"?sep=([^\w\r\n"])', re.IGNORECASE)
_END: Final = "\0"
_LINES_TO_SNIFF: Final = 200


def csv_grid(text: str) -> Grid:
    text = text.rstrip("\0")
    if "\0" in text or text.lstrip().startswith(("<?xml", "<html", "<!DOCTYPE", "{", "%PDF")):
        raise BadInput(phrase("sheet.foreign"))
    text = re.sub(r"\r*\n|\r", "\n", text)
    rows: dict[int, list[str]] = {}
    number, cells, too_wide = 0, [""], False
    try:
        # A quotation mark that is never closed swallows the last line too.
        lines = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=_separator(text), skipinitialspace=True)
        for number, cells in enumerate(lines, 1):
            too_wide = too_wide or any(cells[MAX_COLUMNS:])
            if any(cells) and cells != [_END] and any(row := [tidy(cell) for cell in cells[:MAX_COLUMNS]]):
                rows[number] = row
                check_row_count(len(rows))
    except csv.Error:
        raise BadInput(phrase("sheet.endless_cell", row=number + 1)) from None
    if cells != [_END]:
        raise BadInput(phrase("sheet.open_quote", row=number))
    return Grid("", rows, too_wide=too_wide)


def split_column_a(grid: Grid) -> Grid:
    """A spreadsheet that expects another separator opens a .csv with each line in one cell, and saves it so."""
    lines = {number: cells[0] for number, cells in grid.rows.items() if not any(cells[1:]) and cells[0][0] != "#"}
    for separator in ",;\t" if lines else "":
        split = {number: _split(line, separator) for number, line in lines.items()}
        header = next(filter(is_sure_header, (grid.rows | split).values()), [])
        width = max((index for index, text in enumerate(header, 1) if text), default=0)
        if whole := {number: cells for number, cells in split.items() if 0 < width <= len(cells)}:
            return replace(grid, rows={number: cells for number, cells in (grid.rows | whole).items() if any(cells)})
    return grid


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([re.sub("[\r\n]", " ", line)], delimiter=separator, skipinitialspace=True))
    return [tidy(cell) for cell in cells[:MAX_COLUMNS]] if len(cells) > 1 else [line]


def _separator(text: str) -> str:
    """The one that splits some line into the most headings. A `sep=` line may be left over from an earlier save."""
    declared = _DECLARED.match(text)
    lines = [line[:2000].replace('"', "") for line in text.split("\n") if line.strip(f"{_SEPARATORS} ")]

    def headings(separator: str) -> int:
        rows = (line.split(separator)[:MAX_COLUMNS] for line in lines[:_LINES_TO_SNIFF])
        return max((len(columns_in([tidy(cell) for cell in row])) for row in rows), default=0)

    return max((declared[1] if declared else "") + _SEPARATORS, key=headings)
