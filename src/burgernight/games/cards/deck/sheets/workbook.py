"""The exported workbook: a sheet that guides whoever fills it in, and a sheet of help."""

import io
from collections.abc import Sequence
from typing import Any, Final

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.packaging.manifest import mimetypes
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from burgernight.core.images import ImageHeader, image_header
from burgernight.core.text import phrase, say
from burgernight.games.cards.deck import contents as d
from burgernight.games.cards.deck.sheets.columns import (
    CARD_COLUMNS,
    COLUMNS,
    HELP_TITLE,
    NAME_COLUMNS,
    SPECIAL_COLUMNS,
    TITLE_COLUMN,
)
from burgernight.games.cards.deck.sheets.grid import MAX_ROWS, column_letter

_GUIDE: Final = {
    "Ingredient": (16, "What the card's Ingredient side shows. Pick one, or type a new kind."),
    "Track": (10, f"The track number on the Ingredient side, 1 to {d.TRACKS}. Leave it empty if there is none."),
    "Order": (24, "The name of the burger on the card's other side. If your cards have no names, leave all empty."),
    "Recipe": (44, "The Ingredients that the Order needs, with commas between them: patty, cheese. Or: 2x patty."),
    "Value": (10, f"The dollars that the Order pays, 0 to {d.MAX_VALUE}."),
    "Special": (22, "The name of a Special card. A Special has a row of its own, with the first five cells empty."),
    "Effect": (16, "What the Special does. The Help sheet explains each effect."),
    "Amount": (12, f"How many Ingredients, spaces or dollars the effect is for, 1 to {d.MAX_AMOUNT}. Empty means 1."),
    "Copies": (11, "How many cards like this one there are. Empty means 1, and 0 sets the row aside."),
}
_RANGES: Final = {"Value": (0, d.MAX_VALUE), "Amount": (1, d.MAX_AMOUNT), "Copies": (0, d.MAX_COPIES)}
_INTRODUCTION: Final = [
    ("Your own deck", "Each row of the Deck sheet is one card. Change, add or delete rows as you like."),
    ("Two-sided cards", "Fill in the red columns: first the Ingredient side, then the Order on its back."),
    ("Special cards", "Fill in the green columns."),
    (
        "Pictures",
        "Add a column Ingredient picture, Order picture or Special picture, for pictures or emoji.",
    ),
    ("A title", "Add a column headed Deck title, and type it once."),
    ("To check it", "Run: burgernight deck check FILE. It lists every fault by row and column."),
]
_PICTURE_PIXELS: Final = 72
# A record may bring one, and openpyxl can only save what it has a type for.
mimetypes.add_type("image/webp", ".webp")


class _ReadyImage(Image):
    """openpyxl's own would open it with Pillow, which the app lacks."""

    def __init__(self, data: bytes, header: ImageHeader) -> None:
        scale = _PICTURE_PIXELS / max(header.width, header.height)
        self.width, self.height = max(1, round(header.width * scale)), max(1, round(header.height * scale))
        self.format = header.kind
        self._bytes = data

    def _data(self) -> bytes:
        return self._bytes


def workbook(rows: Sequence[Sequence[str | int | None]], deck: d.Deck) -> bytes:
    book: Any = Workbook()
    sheet = book.active
    sheet.title = "Deck"
    _fill(sheet, [COLUMNS, *rows])
    if deck.look:
        _write_look(book.create_sheet("Pictures"), deck)
    choices = {"Ingredient": _write_help(book.create_sheet("Help"), deck.kinds)}
    choices["Track"] = f'"{",".join(str(track + 1) for track in range(d.TRACKS))}"'
    choices["Effect"] = f'"{",".join(d.EFFECT_NAMES)}"'
    for index, column in enumerate(COLUMNS):
        letter = column_letter(index)
        _style_heading(sheet[f"{letter}1"], _colour(column))
        sheet.column_dimensions[letter].width = _GUIDE[column][0]
        if column != "Track" and column not in _RANGES:
            # Or a name such as 7-11 would become a date.
            sheet.column_dimensions[letter].number_format = "@"
        sheet.add_data_validation(_guidance(column, f"{letter}2:{letter}{MAX_ROWS}", choices.get(column)))
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _fill(sheet: Any, rows: Sequence[Sequence[str | int | None]]) -> None:
    for number, row in enumerate(rows, 1):
        for index, value in enumerate(row, 1):
            if value is not None:
                cell = sheet.cell(number, index, value)
                if isinstance(value, str):
                    # openpyxl takes text that starts with = for a formula.
                    cell.data_type, cell.number_format = "s", "@"
                else:
                    cell.alignment = Alignment(horizontal="center")


def _colour(column: str) -> str:
    return "C9301A" if column in CARD_COLUMNS else "136962" if column in SPECIAL_COLUMNS else "3A1D12"


def _style_heading(cell: Any, colour: str) -> None:
    cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", start_color=colour)


def _guidance(column: str, cells: str, choices: str | None) -> DataValidation:
    words = _GUIDE[column][1]
    rule = DataValidation(sqref=cells, allow_blank=True, showInputMessage=True, promptTitle=column, prompt=words)
    if choices:
        rule.type, rule.formula1 = "list", choices
    elif column in _RANGES:
        rule.type, rule.operator = "whole", "between"
        rule.formula1, rule.formula2 = map(str, _RANGES[column])
    rule.showErrorMessage, rule.error = column != "Ingredient", words
    return rule


def _write_look(sheet: Any, deck: d.Deck) -> None:
    """Apart from the cards, so that sorting or deleting those loses no picture."""
    rows: list[list[str | None]] = [[TITLE_COLUMN, deck.look.title]] if deck.look.title else []
    rows.append([*NAME_COLUMNS, "Picture"])
    top = len(rows)
    for number, (of, name) in enumerate(d.subjects_of(deck), top + 1):
        emoji, image = deck.look.picture(of, name) or ("", "")
        rows.append([*(name if column.lower() == of else None for column in NAME_COLUMNS), emoji or None])
        if header := image_header(data := deck.look.images.get(image, b"")):
            sheet.add_image(_ReadyImage(data, header), f"D{number}")
            sheet.row_dimensions[number].height = 0.8 * _PICTURE_PIXELS
    _fill(sheet, rows)
    for cell in sheet[top]:
        _style_heading(cell, _colour(cell.value))
        sheet.column_dimensions[cell.column_letter].width = 24


def _write_help(sheet: Any, kinds: list[str]) -> str:
    """Returns the range that lists the kinds."""
    sections: list[list[Sequence[str]]] = [
        [HELP_TITLE, *_INTRODUCTION],
        [("Column", "What goes in it"), *((column, _GUIDE[column][1]) for column in COLUMNS)],
        [
            ("Effect", "What it does, with an Amount of 2 where it takes one"),
            *((effect, say(phrase(f"cards.effect.{effect}", count=2))) for effect in d.EFFECT_NAMES),
        ],
        [
            ("Kinds", f"The Ingredient column offers these. Add yours below, up to {d.MAX_KINDS} in all."),
            *((kind,) for kind in kinds),
        ],
    ]
    _fill(sheet, [row for section in sections for row in (*section, ())])
    top = 1
    for section in sections:
        for cell in sheet[top]:
            _style_heading(cell, "3A1D12")
        first_kind, top = top + 1, top + len(section) + 1
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 20, 105
    return f"Help!$A${first_kind}:$A${first_kind + d.MAX_KINDS - 1}"
