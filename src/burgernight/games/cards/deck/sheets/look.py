"""From a sheet's rows to its title and pictures, with every fault noted. No image is decoded here."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import PureWindowsPath
from typing import Final, NamedTuple

from burgernight.core.errors import BadInput
from burgernight.core.look import CardPicture, is_emoji
from burgernight.core.players import clean_name
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.pictures.beside import FilesBeside
from burgernight.games.cards.deck.pictures.originals import Originals, PlacedImage
from burgernight.games.cards.deck.sheets.columns import NAME_COLUMNS, is_picture_heading, names_a_file
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.grid import MAX_CELL_LENGTH, Unusable, cell_at, column_letter
from burgernight.games.cards.deck.sheets.look_tables import Titles
from burgernight.games.cards.deck.sheets.rows import Row
from burgernight.games.cards.deck.sheets.words import key_of, unguarded

# What a picture shows: "ingredient", "order" or "special", and the key of its name.
Subject = tuple[str, str]
# Enough to tell its owner that something is wrong.
_MOST_TITLES: Final = 10


class PictureCell(NamedTuple):
    row: Row
    column: int
    picture: CardPicture  # an image goes by the id of its original

    def fault(self, problem: Phrase) -> None:
        _fault(self.row, self.column, problem)


@dataclass
class PictureReader:
    files: FilesBeside
    originals: Originals = field(default_factory=Originals)
    cells: dict[Subject, PictureCell] = field(default_factory=dict)
    used: set[PlacedImage] = field(default_factory=set)

    def read(self, cards: list[Row], listed: list[Row]) -> None:
        """`listed` are the rows of tables that hold only names and pictures."""
        known = {(column.lower(), _key(row, column)) for row in cards for column in NAME_COLUMNS if row.text(column)}
        tables: dict[int, list[Row]] = defaultdict(list)
        for row in (*cards, *listed):
            tables[id(row.header)].append(row)
        for rows in tables.values():
            header = rows[0].header
            named = {index for column, index in header.columns.items() if column in (*NAME_COLUMNS, "Name")}
            for index in sorted({*named, *header.pictures}):
                found = self._read_column(rows, index)
                for cell, column in zip(found, _columns_shown(found, index) if found else [], strict=True):
                    self._give(cell, column, known)

    def _read_column(self, rows: list[Row], index: int) -> list[PictureCell]:
        found = []
        # What many rows repeat is told once.
        problems: dict[object, tuple[Row, Phrase]] = {}
        header = rows[0].header
        for row in rows:
            try:
                if picture := self._read_cell(row, index):
                    found.append(PictureCell(row, index, picture))
            except BadInput as error:
                problems.setdefault(row.number if index in row.images else row.cells[index], (row, error.reason))
        heading = header.headings[index]
        if problems and not found and index in header.pictures and not is_picture_heading(heading, surely=True):
            # A column such as Image may be meant for another program.
            unused = phrase("sheet.unused.column", letter=column_letter(index), text=quote(heading))
            rows[0].faults.remark(unused, rows[0].sheet)
        else:
            for row, problem in problems.values():
                _fault(row, index, problem)
        return found

    def _read_cell(self, row: Row, index: int) -> CardPicture | None:
        if placed := row.images.get(index):
            self.used.update(placed)
            images = {self.originals.add(("part", each.part), each.read) for each in placed}
            if len(images) > 1:
                raise BadInput(phrase("sheet.picture.crowded"))
            return CardPicture(image=images.pop())
        text = cell_at(row.cells, index)
        if not text or index not in row.header.pictures:
            return None
        if isinstance(text, Unusable):
            raise BadInput(phrase("sheet.picture.formula"))
        if is_emoji(text):
            return CardPicture(emoji=text)
        if len(text) > MAX_CELL_LENGTH or not names_a_file(text):
            raise BadInput(phrase("sheet.picture.neither", text=quote(text)))
        return CardPicture(image=self.originals.add(text, partial(self.files.read, unguarded(text))))

    def _give(self, cell: PictureCell, column: str, known: set[Subject]) -> None:
        row = cell.row
        kinds = [each.lower() for each in NAME_COLUMNS if column in (each, "Name")]
        subjects = [(kind, _key(row, column)) for kind in kinds if (kind, _key(row, column)) in known]
        if not row.text(column):
            row.faults.remark(phrase("sheet.unused.nameless_pictures", letter=column_letter(cell.column)), row.sheet)
        elif not subjects:
            place = f"{column_letter(cell.column)}{row.number}"
            row.faults.remark(phrase("sheet.unused.picture_of", cell=place, text=quote(row.text(column))), row.sheet)
        for subject in subjects:
            first = self.cells.setdefault(subject, cell)
            if first.picture != cell.picture:
                place = f"{column_letter(first.column)}{first.row.number}"
                cell.fault(phrase("sheet.picture.differs", text=quote(row.text(column)), cell=place))


def _fault(row: Row, index: int, problem: Phrase) -> None:
    column = next((column for column, at in row.columns.items() if at == index and column != "Name"), "Picture")
    row.faults.add(problem, row.sheet, row.number, index, column)


def _key(row: Row, column: str) -> str:
    return key_of(unguarded(row.text(column)))


def _columns_shown(cells: list[PictureCell], index: int) -> list[str]:
    """For each picture, the column that names what it shows."""
    if stated := cells[0].row.header.pictures.get(index):
        return [stated] * len(cells)
    choices = []
    for row, _, _ in cells:
        filled = [column for column in (*NAME_COLUMNS, "Name") if row.text(column)]
        under = [column for column in filled if row.columns[column] == index]
        stem = key_of(PureWindowsPath(cell_at(row.cells, index)).stem)
        choices.append(under or [column for column in filled if _key(row, column) == stem] or filled or [""])
    open_cells = [cell for cell, columns in zip(cells, choices, strict=True) if len(columns) > 1]
    side = _side_shown(open_cells, index) if open_cells else ""
    return [side if side in columns else columns[0] for columns in choices]


def _side_shown(cells: list[PictureCell], index: int) -> str:
    """A card has two sides. A mere Picture is of the one whose names each have one picture, or else of the nearer."""
    row = cells[0].row
    sides: list[str] = [side for side in NAME_COLUMNS if side in row.columns] or ["Name"]
    before = sorted((side for side in sides if row.columns[side] < index), key=row.columns.__getitem__)
    if list(row.header.pictures.values()).count("") > 1 and before:
        return before[-1]
    pairs = {side: {(_key(cell.row, side), cell.picture) for cell in cells} for side in sides if side != "Special"}
    clashes = {side: len(found) - len(dict(found)) for side, found in pairs.items()}
    # Past the last of a card's columns, it is no nearer to one side than to the other.
    is_among = any(row.columns.get(column, -1) > index for column in ("Order", "Recipe", "Value"))
    beside = [side for side in before if row.columns[side] == index - 1 or is_among][-1:]
    side = min(clashes, key=lambda side: (clashes[side], side not in beside), default=sides[0])
    if side not in beside and side in ("Ingredient", "Order"):
        row.faults.remark(phrase(f"sheet.picture.taken.{side.lower()}", letter=column_letter(index)), row.sheet)
    return side


def read_title(rows: list[Row], titles: list[Titles], has_pictures: bool, faults: Faults) -> str:
    """A bare line above the header may be any remark, so it counts only in a deck that has a look anyway."""
    texts = [text for each in titles for text in each.labelled]
    texts += [text for row in rows if row.header.title is not None and (text := cell_at(row.cells, row.header.title))]
    texts = texts or [text for each in titles for text in each.bare if has_pictures][:1]
    title = ""
    for text in list(dict.fromkeys(texts))[:_MOST_TITLES]:
        try:
            name = clean_name(" ".join(unguarded(text).split()))
            if isinstance(text, Unusable):
                raise BadInput(phrase(str(text)))
            if title and key_of(title) != key_of(name):
                raise BadInput(phrase("sheet.title.second", text=quote(title)))
            title = title or name
        except BadInput as error:
            faults.remark(phrase("sheet.unused.title", problem=error.reason))
    return title
