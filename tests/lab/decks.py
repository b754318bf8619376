"""A small deck of the tests' own, and the ways to save it."""

import csv
import io
from pathlib import Path

from openpyxl import Workbook
from PIL import Image

from burgernight.core.images import image_id
from burgernight.core.look import CardPicture, DeckLook
from burgernight.games.cards.deck.sheets import read_sheet

SAMPLE = Path(__file__).parent.parent / "samples" / "deck-v1.csv"
FINGERPRINT = "0801847a6969083d"
INGREDIENT, TRACK, ORDER, RECIPE, VALUE, SPECIAL, EFFECT, AMOUNT, COPIES = range(9)


def rows():
    """The header, 40 cards, and 4 rows of Specials."""
    return list(csv.reader(SAMPLE.read_text().splitlines()))


def edited(*edits):
    """Each edit is a row's number, a column and its new value."""
    table = rows()
    for number, column, value in edits:
        table[number - 1][column] = value
    return table


def renamed(**names):
    table = rows()
    for old, new in names.items():
        table = [[cell.replace(old, new) for cell in row] for row in table]
    return table


def as_csv(table, separator=",", encoding="utf-8", before="", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(table)
    return (before + text.getvalue()).encode(encoding)


def as_xlsx(*tables, change=None):
    book = Workbook()
    book.remove(book.active)
    for number, table in enumerate(tables, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in table:
            sheet.append([None if cell == "" else cell for cell in row])
    if change:
        change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def deck_of(table):
    return read_sheet(as_csv(table))


def pictured(table=None):
    """With a title, a pure blue image for patty, and an emoji for the Order Plain."""
    saved = io.BytesIO()
    Image.new("RGB", (40, 30), "#0000ff").save(saved, "PNG")
    name = image_id(saved.getvalue())
    pictures = {("ingredient", "patty"): CardPicture(image=name), ("order", "Plain"): CardPicture(emoji="🍣")}
    return deck_of(table or rows()).with_look(DeckLook("Night & Day", pictures, {name: saved.getvalue()}))
