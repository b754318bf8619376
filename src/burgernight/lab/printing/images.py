"""A print run as PNG files. Each face is drawn as in the PDF, and PDFium turns it into pixels."""

import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from pathlib import Path
from typing import Final, NamedTuple

import pypdfium2
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from burgernight.lab.printing import faces, mat
from burgernight.lab.printing.brush import Brush
from burgernight.lab.printing.cards import Face, PrintedCard, brush_for, printed_cards
from burgernight.lab.printing.faces import HEIGHT, TOKEN_RADIUS, WIDTH
from burgernight.lab.printing.print_run import PrintRun
from burgernight.lab.printing.sprites import emoji_credit

Files = Iterator[tuple[str, bytes]]
Progress = Callable[[float], None]

_DPI: Final = 300
_MAT_DPI: Final = 200
# Tabletop Simulator's grid. It wants RGB, at most 4,096 pixels a side, and keeps the last cell for hidden cards.
_ACROSS: Final = 10
_DOWN: Final = 7
_CELL: Final = (376, 585)
_CARDS_A_SHEET: Final = _ACROSS * _DOWN - 1


class _Leaf(NamedTuple):
    face: Face
    width: float = WIDTH
    height: float = HEIGHT


class _Drawn:
    """Faces as the pages of a PDF."""

    def __init__(self, run: PrintRun, own_font: Path | None, leaves: list[_Leaf]) -> None:
        saved = io.BytesIO()
        canvas = Canvas(saved, invariant=True)
        brush = brush_for(run, canvas, own_font)
        for face, width, height in leaves:
            canvas.setPageSize((width * mm, height * mm))
            canvas.transform(mm, 0, 0, -mm, 0, height * mm)
            face(brush)
            canvas.showPage()
        canvas.save()
        self._pdf = pypdfium2.PdfDocument(saved.getvalue())

    def image(self, number: int, dpi: float, transparent: bool = False) -> Image.Image:
        bitmap = self._pdf[number].render(dpi / 72, fill_color=(255, 255, 255, 0 if transparent else 255))
        image: Image.Image = bitmap.to_pil().convert("RGBA" if transparent else "RGB")
        return image


def _sides(card: PrintedCard) -> tuple[Face, Face]:
    """A file is named after the Order, and a pile lies face down. So the Order is the front here, unlike on paper."""
    return (card.back, card.front) if card.pile == "orders" else (card.front, card.back)


def card_images(run: PrintRun, own_font: Path | None, progress: Progress) -> Files:
    cards = printed_cards(run)
    drawn = _Drawn(run, own_font, [_Leaf(face) for card in cards for face in _sides(card)])
    for number, card in enumerate(cards):
        # Only letters and digits, so that no name is a path, or too long for one.
        name = "-".join([f"{number + 1:04}", *re.findall(r"\w+", card.name.lower())])[:50]
        for side, word in enumerate(("front", "back")):
            yield f"{name}-{word}.png", _png(drawn.image(2 * number + side, _DPI), _DPI)
        progress((number + 1) / len(cards))
    yield from _other_pieces(run, own_font)
    if credit := emoji_credit(run.deck.look):
        yield "credits.txt", f"{credit}\n".encode()


def simulator_sheets(run: PrintRun, own_font: Path | None, progress: Progress) -> Files:
    cards, done = printed_cards(run), 0
    notes = ["In Tabletop Simulator, choose Objects > Components > Custom > Deck for each of these.", ""]
    for pile in dict.fromkeys(card.pile for card in cards):
        pairs = [_sides(card) for card in cards if card.pile == pile]
        # Evenly, so that no sheet is left with a single card.
        each = ceil(len(pairs) / ceil(len(pairs) / _CARDS_A_SHEET))
        for number, first in enumerate(range(0, len(pairs), each), 1):
            some = pairs[first : first + each]
            hidden = faces.special_back if pile == "specials" else faces.hidden
            names = [f"{pile}-{number}-{side}.png" for side in ("faces", "backs")]
            for side, name in enumerate(names):
                yield name, _sheet(run, own_font, [pair[side] for pair in some], hidden)
            notes += [f"Face: {names[0]}", "Unique Backs: on", f"Back: {names[1]}", f"Width: {_ACROSS}"]
            notes += [f"Height: {_DOWN}", f"Number: {len(some)}", "Back is Hidden: on", ""]
            progress((done := done + len(some)) / len(cards))
    yield from _other_pieces(run, own_font)
    notes += ["mat.png is for a custom Board."] * ("mat" in run.pieces)
    notes += [f"Each token-*.png is for a custom Token. A player needs {run.rules.tokens}."] * ("tokens" in run.pieces)
    yield "import.txt", "\n".join([*notes, emoji_credit(run.deck.look)]).strip().encode() + b"\n"


def _sheet(run: PrintRun, own_font: Path | None, shown: list[Face], hidden: Face) -> bytes:
    drawn = _Drawn(run, own_font, [_Leaf(face) for face in (*shown, hidden)])
    width, height = _CELL
    sheet = Image.new("RGB", (_ACROSS * width, _DOWN * height), "white")
    for number, cell in enumerate([*range(len(shown)), _CARDS_A_SHEET]):
        row, column = divmod(cell, _ACROSS)
        sheet.paste(drawn.image(number, 25.4 * height / HEIGHT).crop((0, 0, *_CELL)), (column * width, row * height))
    return _png(sheet)


def _other_pieces(run: PrintRun, own_font: Path | None) -> Files:
    if "mat" in run.pieces:
        drawn = _Drawn(run, own_font, [_Leaf(partial(mat.whole_mat, rules=run.rules), *mat.SIZE)])
        yield "mat.png", _png(drawn.image(0, _MAT_DPI), _MAT_DPI)
    if "tokens" in run.pieces:
        leaves = [_Leaf(partial(_token, name=name), 2 * TOKEN_RADIUS, 2 * TOKEN_RADIUS) for name in faces.CHARACTERS]
        drawn = _Drawn(run, own_font, leaves)
        for number, name in enumerate(faces.CHARACTERS):
            yield f"token-{name}.png", _png(drawn.image(number, _DPI, transparent=True), _DPI)


def _token(brush: Brush, name: str) -> None:
    faces.token(brush, name, TOKEN_RADIUS, TOKEN_RADIUS)


def _png(image: Image.Image, dpi: int = 0) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "PNG", dpi=(dpi, dpi) if dpi else None, compress_level=3)
    return saved.getvalue()
