"""A deck as a spreadsheet: one header row, and then a row for each card."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from burgernight.core.disk import write_bytes
from burgernight.core.errors import BadInput
from burgernight.core.images import image_header
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import EFFECTS_WITHOUT_AMOUNT, Deck
from burgernight.games.cards.deck.sheets.columns import (
    CARD_COLUMNS,
    COLUMNS,
    NAME_COLUMNS,
    SPECIAL_COLUMNS,
    TITLE_COLUMN,
)
from burgernight.games.cards.deck.sheets.words import FORMULA_START

Cell = str | int | None
DECK_SUFFIXES: Final = (".xlsx", ".csv", ".zip")
_FOLDER: Final = "pictures"


def save_deck(file: Path, deck: Deck, notes: Sequence[str] = ()) -> None:
    """By its suffix. The images of a .csv go into a folder beside it, and `notes` go under the cards."""
    write = {".xlsx": write_xlsx, ".csv": write_csv, ".zip": write_zip}.get(file.suffix.lower())
    if write is None:
        raise BadInput(phrase("sheet.write.suffix", file=str(file)))
    if write is write_csv:
        for name, path in _image_files(deck).items():
            try:
                (file.parent / _FOLDER).mkdir(exist_ok=True)
            except OSError as error:
                raise BadInput(
                    phrase("sheet.write.folder", file=str(file.parent / _FOLDER), cause=error.strerror)
                ) from None
            write_bytes(file.parent / path, deck.look.images[name])
    write_bytes(file, write(deck, notes))


def write_csv(deck: Deck, notes: Sequence[str] = ()) -> bytes:
    """With commas, in UTF-8 with the byte-order mark by which Excel knows it. It only names its images."""
    table: list[list[Cell]] = [[*COLUMNS], *_rows(deck)]
    files = _image_files(deck)
    for column in NAME_COLUMNS:
        pictures = [deck.look.picture(column.lower(), str(row[COLUMNS.index(column)] or "")) for row in table[1:]]
        _add_column(table, f"{column} picture", [each and (each.emoji or files.get(each.image)) for each in pictures])
    _add_column(table, TITLE_COLUMN, [deck.look.title] * (len(table) - 1))
    text = io.StringIO()
    csv.writer(text).writerows([_never_a_formula(cell) for cell in row] for row in [*table, *_remarks(notes)])
    return text.getvalue().encode("utf-8-sig")


def write_zip(deck: Deck, notes: Sequence[str] = ()) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("my-deck.csv", write_csv(deck, notes))
        for name, path in _image_files(deck).items():
            archive.writestr(path, deck.look.images[name])
    return saved.getvalue()


def write_xlsx(deck: Deck, notes: Sequence[str] = ()) -> bytes:
    from burgernight.games.cards.deck.sheets.workbook import workbook

    return workbook([*_rows(deck), *_remarks(notes)], deck)


def _remarks(notes: Sequence[str]) -> list[list[Cell]]:
    return [[f"# {note}"] for note in notes]


def _add_column(table: list[list[Cell]], heading: str, cells: list[Cell]) -> None:
    if any(cells):
        table[:] = [[*row, cell] for row, cell in zip(table, [heading, *cells], strict=True)]


def _image_files(deck: Deck) -> dict[str, str]:
    """A path for each image. It holds the start of the id, so that it never replaces another image."""
    paths: dict[str, str] = {}
    for (_, name), picture in sorted(deck.look.pictures.items()):
        if header := image_header(deck.look.images.get(picture.image, b"")):
            words = re.findall("[a-z0-9]+", name.lower())
            paths.setdefault(picture.image, f"{_FOLDER}/{'-'.join([*words, picture.image[:12]])}.{header.kind}")
    return paths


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
