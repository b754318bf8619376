"""The cells of a .csv file, with any usual separator and encoding."""

import csv
import io
import re
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.files import decode
from burgernight.core.text import phrase
from burgernight.games.cards.sheets.columns import columns_in
from burgernight.games.cards.sheets.grid import MAX_COLUMNS, Grid, check_row_count
from burgernight.games.cards.sheets.words import tidy

_SEPARATORS: Final = ",;\t|:"
_DECLARED: Final = re.compile(r'\s*"?sep=([^\w\r\n"])', re.IGNORECASE)
_END: Final = "\0"
_LINES_TO_SNIFF: Final = 200


def csv_grid(data: bytes) -> Grid:
    text = decode(data).rstrip("\0")
    if "\0" in text or text.lstrip().startswith(("<?xml", "<html", "<!DOCTYPE", "{", "%PDF")):
        raise BadInput(phrase("sheet.foreign"))
    text = re.sub(r"\r*\n|\r", "\n", text)
    rows: dict[int, list[str]] = {}
    number, cells = 0, [""]
    try:
        # A quotation mark that is never closed swallows the last line too.
        lines = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=_separator(text), skipinitialspace=True)
        for number, cells in enumerate(lines, 1):
            if any(cells) and cells != [_END] and any(row := [tidy(cell) for cell in cells[:MAX_COLUMNS]]):
                rows[number] = row
                check_row_count(len(rows))
    except csv.Error:
        raise BadInput(phrase("sheet.endless_cell", row=number + 1)) from None
    if cells != [_END]:
        raise BadInput(phrase("sheet.open_quote", row=number))
    return Grid("", rows)


def _separator(text: str) -> str:
    """The one that splits some line into the most headings. A `sep=` line may be left over from an earlier save."""
    declared = _DECLARED.match(text)
    lines = [line[:2000].replace('"', "") for line in text.split("\n") if line.strip(f"{_SEPARATORS} ")]

    def headings(separator: str) -> int:
        rows = (line.split(separator)[:MAX_COLUMNS] for line in lines[:_LINES_TO_SNIFF])
        return max((len(columns_in([tidy(cell) for cell in row])) for row in rows), default=0)

    return max((declared[1] if declared else "") + _SEPARATORS, key=headings)
