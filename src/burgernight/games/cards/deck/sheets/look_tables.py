"""Where a sheet keeps its title and pictures: in columns beside the cards, or in lines and tables of their own."""

import re
from dataclasses import replace
from typing import Final, NamedTuple

from burgernight.games.cards.deck.sheets.columns import (
    NAME_COLUMNS,
    column_named,
    columns_in,
    is_header,
    is_picture_heading,
)
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.grid import Grid
from burgernight.games.cards.deck.sheets.header import Header, find_pictures
from burgernight.games.cards.deck.sheets.rows import Row, name_unused_columns

_TITLE_LINE: Final = re.compile(
    r"(?:# *)?(?:(?:deck )?title|deck(?: name)?|tytu.(?: talii)?|nazwa talii|talia) *[:\t]\s*(.+)", re.IGNORECASE
)


class Titles(NamedTuple):
    labelled: list[str]  # such as "Title: Sushi Night"
    bare: list[str]  # alone in the first row


def titles_in(grid: Grid) -> tuple[Grid, Titles]:
    """Those above the first header, and the grid without the labelled ones."""
    top = next((n for n, cells in grid.rows.items() if is_header(cells) or _is_picture_header(cells)), 0)
    lines = {n: [cell for cell in cells if cell] for n, cells in grid.rows.items() if n < top}
    found = {n: _TITLE_LINE.fullmatch("\t".join(cells)) for n, cells in lines.items() if len(cells) <= 2}
    labelled = {n: line[1] for n, line in found.items() if line}
    bare = [cells[0] for cells in list(lines.values())[:1] if len(cells) == 1 and cells[0][0] not in "#`"]
    rest = {n: cells for n, cells in grid.rows.items() if n not in labelled}
    return replace(grid, rows=rest), Titles(list(labelled.values()), [t for t in bare if not t.startswith("sep=")])


def picture_tables(grid: Grid, sheet: str, faults: Faults) -> tuple[Grid, list[Row]]:
    """The rows of tables that hold only names and pictures, and the grid without them."""
    if not any(is_picture_heading(cell) for cells in grid.rows.values() for cell in cells):
        return grid, []
    tables: list[list[int]] = [[]]
    for number, cells in grid.rows.items():
        if _is_picture_header(cells) or is_header(cells):
            tables.append([])
        tables[-1].append(number)
    rest, rows = dict(grid.rows), []
    for start, *numbers in tables[1:]:
        header = Header(grid.rows[start])
        if _is_picture_header(header.headings):
            placed = {index for number in numbers for index in grid.images.get(number, ())}
            find_pictures(header, [grid.rows[number] for number in numbers], placed)
        if header.pictures:
            header.columns = _name_columns(header.headings)
            body = [
                Row(sheet, n, grid.rows[n], header, header.columns, faults, grid.images.get(n, {})) for n in numbers
            ]
            name_unused_columns(header, body, sheet, faults)
            rows += body
            for number in (start, *numbers):
                del rest[number]
    return replace(grid, rows=rest), rows


def _is_picture_header(cells: list[str]) -> bool:
    return any(map(is_picture_heading, cells)) and bool(_name_columns(cells)) and columns_in(cells) <= {*NAME_COLUMNS}


def _name_columns(cells: list[str]) -> dict[str, int]:
    named = [(column_named(cell) or column_named(cell, loosely=True), index) for index, cell in enumerate(cells)]
    return {column: index for column, index in reversed(named) if column and column in (*NAME_COLUMNS, "Name")}
