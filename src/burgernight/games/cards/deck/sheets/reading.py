"""From the bytes of a spreadsheet to a checked deck, or to a list of all its faults."""

from typing import Final, NamedTuple

from burgernight.core.decoding import check_encoding, decoded
from burgernight.core.errors import BadInput
from burgernight.core.game import MAX_DECK_FILE_BYTES
from burgernight.core.shapes import Json, Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.deck.sheets.cards import names_an_effect, read_cards, read_specials
from burgernight.games.cards.deck.sheets.columns import COLUMNS, HELP_TITLE, SPECIAL_COLUMNS, is_header, is_sure_header
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.from_csv import csv_grid, split_column_a
from burgernight.games.cards.deck.sheets.grid import MAX_COLUMNS, Grid
from burgernight.games.cards.deck.sheets.identity import standard_deck
from burgernight.games.cards.deck.sheets.remarks import oddities
from burgernight.games.cards.deck.sheets.rows import Row, name_rows, rows_of
from burgernight.games.cards.deck.sheets.words import whole_number

_ZIP: Final = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"


class CheckedSheet(NamedTuple):
    deck: Deck
    remarks: list[Phrase]  # a guessed encoding, and whatever was not used

    def to_json(self) -> Json:
        return {**self.deck.to_json(), "remarks": self.remarks, "oddities": oddities(self.deck)}


def read_sheet(data: bytes) -> Deck:
    return check_sheet(data).deck


def check_sheet(data: bytes, encoding: str | None = None) -> CheckedSheet:
    """Reads a .csv or .xlsx file. BadInput has every fault, one a line, and `remarks` in its reason."""
    faults = Faults()
    try:
        return CheckedSheet(_deck(_rows(_grids(data, encoding, faults), faults), faults), faults.remarks)
    except BadInput as error:
        raise BadInput({**error.reason, "remarks": faults.remarks}) from None


def _grids(data: bytes, encoding: str | None, faults: Faults) -> list[Grid]:
    if encoding is not None:
        check_encoding(encoding)
    if len(data) > MAX_DECK_FILE_BYTES:
        raise BadInput(phrase("sheet.too_big", limit=MAX_DECK_FILE_BYTES))
    if data.startswith(_OLD_OFFICE):
        raise BadInput(phrase("sheet.xls"))
    if data.startswith(_ZIP):
        from burgernight.games.cards.deck.sheets.from_xlsx import xlsx_grids

        grids = xlsx_grids(data)
    else:
        saved = decoded(data, encoding)
        grids = [csv_grid(saved.text)]
        for remark in saved.remarks():
            faults.remark(remark)
    for grid in grids:
        if grid.hidden:
            faults.remark(phrase("sheet.unused.hidden", sheet=quote(grid.sheet)))
        if grid.too_wide:
            faults.remark(phrase("sheet.unused.far", limit=MAX_COLUMNS), grid.sheet)
    if not any(grid.rows for grid in grids):
        raise BadInput(phrase("sheet.empty"))
    return [split_column_a(grid) for grid in grids if grid.rows]


def _rows(grids: list[Grid], faults: Faults) -> list[Row]:
    sure = [grid for grid in grids if any(map(is_sure_header, grid.rows.values()))]
    if not sure:
        raise BadInput(phrase("sheet.header.none", choices=", ".join(COLUMNS)))
    rows = [row for grid in sure for row in rows_of(grid, grid.sheet if len(sure) > 1 else "", faults)]
    for grid in grids:
        if grid in sure or tuple(grid.rows.get(1, ())[:2]) == HELP_TITLE:
            continue
        # A sheet with a Name and an Effect may also be someone's notes on the Specials.
        if not any(map(is_header, grid.rows.values())):
            faults.remark(phrase("sheet.unused.sheet", sheet=quote(grid.sheet)))
        elif any(row.is_special for row in rows) or not any(map(names_an_effect, rows_of(grid, "", Faults()))):
            faults.remark(phrase("sheet.unused.notes", sheet=quote(grid.sheet)))
        else:
            rows += rows_of(grid, grid.sheet, faults)
    return rows


def _deck(rows: list[Row], faults: Faults) -> Deck:
    for row in rows:
        if row.is_card and row.is_special:
            row.fault(next(column for column in SPECIAL_COLUMNS if row.text(column)), phrase("sheet.mixed_row"))
    card_rows = _of_one_sheet([row for row in rows if row.is_card], "sheet.both.cards")
    special_rows = _of_one_sheet([row for row in rows if not row.is_card], "sheet.both.specials")
    cards, specials = read_cards(card_rows, faults), read_specials(special_rows)
    faults.raise_any()
    return standard_deck(cards, specials)


def _of_one_sheet(rows: list[Row], key: str) -> list[Row]:
    """Without the rows that are set aside with 0 copies."""
    sheets = list(dict.fromkeys(row.sheet for row in rows))
    if len(sheets) > 1:
        raise BadInput(phrase(key, first=quote(sheets[0]), second=quote(sheets[1])))
    name_rows("sheet.unused.no_copies", [row for row in rows if whole_number(row.text("Copies")) == 0])
    return [row for row in rows if whole_number(row.text("Copies")) != 0]
