"""The pages. Each back mirrors its front about the middle of the page, for printing flipped on the long edge."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from burgernight.games.cards.deck.sheets import fingerprint
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.lab.printing import faces, mat
from burgernight.lab.printing.brush import Brush
from burgernight.lab.printing.cards import Face, brush_for, printed_cards
from burgernight.lab.printing.faces import CHARACTERS, HEIGHT, TOKEN_RADIUS, WIDTH
from burgernight.lab.printing.print_run import PrintRun
from burgernight.lab.printing.sprites import emoji_credit

_PAPERS: Final = {"a4": A4, "letter": LETTER}
_ACROSS: Final = 3
_DOWN: Final = 3
_MARK_GAP: Final = 0.7
_MARK: Final = 4.5
_TOKEN_STEP: Final = 33


def deck_pdf(run: PrintRun, paper: str, own_font: Path | None = None) -> tuple[bytes, int]:
    """The PDF, and how many pages it has."""
    saved = io.BytesIO()
    canvas = Canvas(saved, _PAPERS[paper], invariant=True)
    brush = brush_for(run, canvas, own_font)
    canvas.setTitle(f"{brush.title}: print and play")
    canvas.setCreator("Burger Night")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    pages = _Pages(canvas, brush, paper, f"{brush.title}, deck {fingerprint(run.deck)}. {emoji_credit(run.deck.look)}")
    cards = [(card.front, card.back) for card in printed_cards(run)]
    for first in range(0, len(cards), _ACROSS * _DOWN):
        pages.cards(cards[first : first + _ACROSS * _DOWN])
    if "tokens" in run.pieces:
        pages.tokens(run.rules.tokens)
    if "mat" in run.pieces:
        for number, (tracks, rows) in enumerate(mat.PARTS, 1):
            pages.mat(number, tracks, rows, run.rules)
    canvas.save()
    return saved.getvalue(), pages.count


class _Pages:
    def __init__(self, canvas: Canvas, brush: Brush, paper: str, title: str) -> None:
        self._canvas = canvas
        self._brush = brush
        self._width, self._height = (side / mm for side in _PAPERS[paper])
        self._title = title
        self.count = 0

    @contextmanager
    def _page(self, width: float, height: float, caption: str) -> Iterator[None]:
        """Draw in a box of this size, in the middle of a new page."""
        self._canvas.transform(mm, 0, 0, -mm, 0, self._height * mm)
        sheet, side = divmod(self.count, 2)
        words = f"{self._title} Sheet {sheet + 1}, {'back' if side else 'front'}. {caption}"
        with self._brush.at(7, self._height - 15, turn=-90):
            self._brush.text(words, (0, 0, self._height - 30, 4), 2.6, bold=False)
        with self._brush.at((self._width - width) / 2, (self._height - height) / 2):
            yield
        self._canvas.showPage()
        self.count += 1

    def _cut_marks(self, columns: Sequence[float], rows: Sequence[float]) -> None:
        for x in columns:
            self._brush.hairline(x, -_MARK_GAP, x, -_MARK)
            self._brush.hairline(x, rows[-1] + _MARK_GAP, x, rows[-1] + _MARK)
        for y in rows:
            self._brush.hairline(-_MARK_GAP, y, -_MARK, y)
            self._brush.hairline(columns[-1] + _MARK_GAP, y, columns[-1] + _MARK, y)

    def cards(self, cards: list[tuple[Face, Face]]) -> None:
        columns, rows = range(0, _ACROSS * WIDTH + 1, WIDTH), range(0, _DOWN * HEIGHT + 1, HEIGHT)
        for side in (0, 1):
            with self._page(columns[-1], rows[-1], "Print on both sides, flipped on the long edge, at actual size."):
                self._cut_marks(columns, rows)
                for place, card in enumerate(cards):
                    row, column = divmod(place, _ACROSS)
                    with self._brush.at(columns[_ACROSS - 1 - column if side else column], rows[row]):
                        card[side](self._brush)

    def tokens(self, each: int) -> None:
        brush, names = self._brush, list(CHARACTERS)
        for side in (0, 1):
            with self._page(len(names) * _TOKEN_STEP, each * _TOKEN_STEP, "Tokens: cut along the circles."):
                for column, name in enumerate(names[::-1] if side else names):
                    for row in range(each):
                        x, y = (column + 0.5) * _TOKEN_STEP, (row + 0.5) * _TOKEN_STEP
                        # The colour runs past the cut.
                        faces.token(brush, name, x, y, bleed=2)
                        if not side:
                            brush.disc(x, y, TOKEN_RADIUS, None)

    def mat(self, number: int, tracks: range, rows: range, rules: CardRules) -> None:
        width, height = mat.part_size(rows)
        place = f"{'bottom' if rows.start else 'top'} {'right' if tracks.start else 'left'}"
        with self._page(width, height, f"The mat, {place}: cut at the marks, and lay the four parts edge to edge."):
            self._cut_marks((0, width), (0, height))
            mat.mat_part(self._brush, tracks, rows, rules)
        with self._page(width, height, f"Mat part {number} has nothing on its back."):
            pass
