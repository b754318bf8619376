"""A small deck that is not about burgers, and images for it."""

import io
import random
import zipfile

from PIL import Image

from burgernight.games.cards.deck.sheets import check_sheet
from tests.lab.decks import as_csv

KINDS = ["salmon", "rice", "nori", "wasabi"]
DISHES = {"Nigiri": "salmon, rice", "Maki": "nori, rice, salmon", "Hot Roll": "nori, rice, wasabi"}
HEADER = ["Ingredient", "Track", "Order", "Recipe", "Value", "Special", "Effect"]
RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)


def image(colour=RED, size=(40, 30), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGBA" if len(colour) == 4 else "RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def noise(side, seed=0, mode="RGB"):
    """The hardest to shrink."""
    file = io.BytesIO()
    pixels = random.Random(seed).randbytes(side * side * len(mode))
    Image.frombytes(mode, (side, side), pixels).save(file, "PNG", compress_level=0)
    return file.getvalue()


def table(**columns):
    """Each keyword is one more column, with `_` for a space. It gives a cell for the rows that have some name."""
    rows = [[KINDS[n % 4], n // 4 % 4 + 1, *list(DISHES.items())[n % 3], 3 + n % 3, "", ""] for n in range(24)]
    rows.append([*[""] * 5, "Chopsticks", "steal"])

    def cell(row, by_name):
        return next((text for name, text in by_name.items() if name in row), "")

    return [
        [*HEADER, *(heading.replace("_", " ") for heading in columns)],
        *([*row, *(cell(row, by_name) for by_name in columns.values())] for row in rows),
    ]


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()


def sushi_zip(salmon=RED):
    rows = table(
        Ingredient_picture={"salmon": "salmon.png", "rice": "🍚"},
        Order_picture={"Maki": "maki.jpg"},
        Special_picture={"Chopsticks": "🥢"},
        Deck_title={"Chopsticks": "Sushi <b>Night</b>"},
    )
    return zipped({"sushi.csv": as_csv(rows), "salmon.png": image(salmon), "maki.jpg": image(GREEN, kind="JPEG")})


def sushi(salmon=RED):
    return check_sheet(sushi_zip(salmon)).deck
