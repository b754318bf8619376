"""From the bytes of a spreadsheet to a checked deck, or to a list of all its faults."""

from pathlib import Path
from typing import Final

from burgernight.core.decoding import check_encoding, decoded
from burgernight.core.errors import BadInput
from burgernight.core.game import MAX_DECK_FILE_BYTES
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.deck.pictures.beside import FilesBeside, FilesOnDisk, unzipped
from burgernight.games.cards.deck.sheets.cards import names_an_effect, read_cards, read_specials
from burgernight.games.cards.deck.sheets.columns import COLUMNS, HELP_TITLE, SPECIAL_COLUMNS, is_header, is_sure_header
from burgernight.games.cards.deck.sheets.draft import CheckedSheet, DeckDraft
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.from_csv import csv_grid, split_column_a
from burgernight.games.cards.deck.sheets.grid import MAX_COLUMNS, MAX_TEXT_BYTES, Grid, column_letter
from burgernight.games.cards.deck.sheets.identity import standard_deck
from burgernight.games.cards.deck.sheets.look import PictureReader, read_title
from burgernight.games.cards.deck.sheets.look_tables import picture_tables, titles_in
from burgernight.games.cards.deck.sheets.rows import Row, name_rows, rows_of
from burgernight.games.cards.deck.sheets.words import whole_number

_ZIP: Final = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"
_MOST_CELLS_NAMED: Final = 10


def read_sheet(data: bytes) -> Deck:
    return check_sheet(data).deck


def check_sheet(data: bytes, encoding: str | None = None, folder: Path | None = None) -> CheckedSheet:
    """Reads a .csv, .xlsx or .zip file. BadInput has every fault, one a line, and `remarks` in its reason."""
    draft = draft_deck(data, encoding, folder)
    if not draft.originals:
        return draft.finish([])
    from burgernight.games.cards.deck.pictures.shrinking import shrink

    return draft.finish([shrink(original.data, draft.most_bytes) for original in draft.originals])


def draft_deck(data: bytes, encoding: str | None = None, folder: Path | None = None) -> DeckDraft:
    """All of the reading that needs no decoder of images. `folder` is where the file lies, if it is on a disk."""
    faults = Faults()
    with faults.with_remarks():
        if encoding is not None:
            check_encoding(encoding)
        files = FilesOnDisk(folder) if folder else FilesBeside()
        if data.startswith(_ZIP) and len(data) <= MAX_DECK_FILE_BYTES:
            data, files = unzipped(data, MAX_DECK_FILE_BYTES) or (data, files)
        return _draft(_grids(data, encoding, faults), PictureReader(files), faults)


def _draft(grids: list[Grid], pictures: PictureReader, faults: Faults) -> DeckDraft:
    filled = [grid for grid in grids if grid.rows]
    titled = [titles_in(grid) for grid in filled]
    parted = [picture_tables(grid, grid.sheet if len(filled) > 1 else "", faults) for grid, _ in titled]
    listed = [row for _, rows in parted for row in rows]
    rows = _rows([grid for grid, _ in parted if grid.rows], faults, name_sheets=bool(listed) and len(filled) > 1)
    card_rows, special_rows = _cards_and_specials(rows)
    cards, specials = read_cards(card_rows, faults), read_specials(special_rows)
    pictures.read(card_rows + special_rows, listed)
    title = read_title(rows, [titles for _, titles in titled], bool(pictures.cells), faults)
    for grid in grids:
        _name_unused_images(grid, pictures, grid.sheet if len(grids) > 1 else "", faults)
    faults.raise_any()
    shown = {cell.picture.image for cell in pictures.cells.values()}
    originals = {name: original for name, original in pictures.originals.by_id.items() if name in shown}
    return DeckDraft(standard_deck(cards, specials), title, pictures.cells, originals, faults)


def _name_unused_images(grid: Grid, pictures: PictureReader, sheet: str, faults: Faults) -> None:
    cells: list[str | Phrase] = [
        f"{column_letter(index)}{number}"
        for number, row in sorted(grid.images.items())
        for index, images in sorted(row.items())
        if not pictures.used.issuperset(images)
    ]
    if (count := len(cells)) > _MOST_CELLS_NAMED:
        cells[_MOST_CELLS_NAMED:] = [phrase("list.more", count=count - _MOST_CELLS_NAMED)]
    if cells:
        faults.remark(phrase("sheet.unused.images", count=count, cells=cells), sheet)
    if grid.lost_images:
        faults.remark(phrase("sheet.unused.lost_images"), sheet)


def _grids(data: bytes, encoding: str | None, faults: Faults) -> list[Grid]:
    limit = MAX_DECK_FILE_BYTES if data.startswith(_ZIP) else MAX_TEXT_BYTES
    if len(data) > limit:
        raise BadInput(phrase("sheet.too_big", limit=limit))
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
    return [split_column_a(grid) for grid in grids]


def _rows(grids: list[Grid], faults: Faults, name_sheets: bool) -> list[Row]:
    sure = [grid for grid in grids if any(map(is_sure_header, grid.rows.values()))]
    if not sure:
        raise BadInput(phrase("sheet.header.none", choices=", ".join(COLUMNS)))
    rows = [row for grid in sure for row in rows_of(grid, grid.sheet if name_sheets or len(sure) > 1 else "", faults)]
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


def _cards_and_specials(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    for row in rows:
        if row.is_card and row.is_special:
            row.fault(next(column for column in SPECIAL_COLUMNS if row.text(column)), phrase("sheet.mixed_row"))
    card_rows = _of_one_sheet([row for row in rows if row.is_card], "sheet.both.cards")
    return card_rows, _of_one_sheet([row for row in rows if not row.is_card], "sheet.both.specials")


def _of_one_sheet(rows: list[Row], key: str) -> list[Row]:
    """Without the rows that are set aside with 0 copies."""
    sheets = list(dict.fromkeys(row.sheet for row in rows))
    if len(sheets) > 1:
        raise BadInput(phrase(key, first=quote(sheets[0]), second=quote(sheets[1])))
    name_rows("sheet.unused.no_copies", [row for row in rows if whole_number(row.text("Copies")) == 0])
    return [row for row in rows if whole_number(row.text("Copies")) != 0]
