"""The few shapes that the pieces are made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from burgernight.games.art.ingredients import art_of, is_burger, stacked
from burgernight.games.cards.deck.contents import Card, Deck
from burgernight.lab.printing.fonts import LEADING, Fonts
from burgernight.lab.printing.sprites import Sprites

INK: Final = "#3a1d12"
CREAM: Final = "#fff6e3"
WHITE: Final = "#ffffff"
KETCHUP: Final = "#c9301a"
MUSTARD: Final = "#f7b52c"
FELT: Final = "#136962"
USUAL_BURGER: Final = ("patty", "cheese", "tomato", "lettuce")


class Brush:
    def __init__(self, canvas: Canvas, fonts: Fonts, deck: Deck) -> None:
        # The mat shows the usual burger, whatever the deck.
        self._art = {**art_of(USUAL_BURGER), **art_of(tuple(deck.kinds))}
        self._deck = deck
        self.title = deck.look.title or "Big Fat Burger"
        self.usual_food = "cheese" if "cheese" in deck.kinds else deck.kinds[deck.supply.index(max(deck.supply))]
        self._canvas = canvas
        self._fonts = fonts
        self._sprites = Sprites(canvas)
        self.sprite = self._sprites.draw

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.scale(scale, scale)
        self._canvas.rotate(turn)
        yield
        self._canvas.restoreState()

    def _colours(self, fill: str | None, edge: str | None, line: float) -> None:
        self._canvas.setFillColor(HexColor(fill or WHITE))
        self._canvas.setStrokeColor(HexColor(edge or WHITE))
        self._canvas.setLineWidth(line)

    def box(self, x: float, y: float, width: float, height: float, fill: str | None, edge: str | None = INK) -> None:
        self._colours(fill, edge, 0.5)
        self._canvas.roundRect(x, y, width, height, 3, stroke=bool(edge), fill=bool(fill))

    def disc(self, x: float, y: float, radius: float, fill: str | None, edge: str | None = INK) -> None:
        self._colours(fill, edge, 0.5 if fill else 0.15)
        self._canvas.circle(x, y, radius, stroke=bool(edge), fill=bool(fill))

    def hairline(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self._colours(None, "#000000", 0.15)
        self._canvas.line(x1, y1, x2, y2)

    def text(
        self,
        text: str,
        box: tuple[float, float, float, float],
        size: float,
        colour: str = INK,
        bold: bool = True,
        centred: bool = True,
    ) -> None:
        """In the middle of the box's height, and as much smaller than `size` as it takes to fit."""
        x, y, width, height = box
        canvas, fonts = self._canvas, self._fonts
        lines, size = fonts.fit(text, bold, size, width, height)
        baseline = y + (height - (len(lines) - 1) * size * LEADING) / 2 + 0.36 * size
        canvas.saveState()
        canvas.scale(1, -1)
        canvas.setFillColor(HexColor(colour))
        for number, line in enumerate(lines):
            left = x + (width - fonts.width(line, bold, size)) / 2 * centred
            writing = canvas.beginText(left, -baseline - number * size * LEADING)
            for piece, font in fonts.runs(line, bold):
                writing.setFont(font, size)
                writing.textOut(piece)
            canvas.drawText(writing)
        canvas.restoreState()

    def picture(self, of: str, name: str, box: tuple[float, float, float, float]) -> bool:
        """The deck's own picture of something, if it has one."""
        x, y, width, height = box
        found = self._deck.look.picture(of, name)
        if found and found.emoji:
            side = min(width, height)
            self._sprites.emoji(found.emoji, x + (width - side) / 2, y + (height - side) / 2, side)
        elif found:
            self._sprites.image(found.image, self._deck.look.images[found.image], *box)
        return found is not None

    def dish(self, card: Card, box: tuple[float, float, float, float]) -> None:
        if not self.picture("order", card.order, box):
            (self.burger if is_burger(card.recipe, tuple(self._deck.kinds)) else self._plate)(card.recipe, box)

    def emblem(self, box: tuple[float, float, float, float]) -> None:
        """The usual burger, or else the dearest dish of a deck that has no burgers."""
        if any(is_burger(card.recipe, tuple(self._deck.kinds)) for card in self._deck.cards):
            self.burger(list(USUAL_BURGER), box)
        else:
            self.dish(max(self._deck.cards, key=lambda card: card.value), box)

    def _plate(self, recipe: list[str], box: tuple[float, float, float, float]) -> None:
        """Over three Ingredients lie in two rows, the back one drawn first."""
        x, y, width, height = box
        scale = min(width / 140, height / 92)
        rows = [recipe] if len(recipe) <= 3 else [recipe[: len(recipe) // 2], recipe[len(recipe) // 2 :]]
        size = 46 if len(recipe) <= 2 else 40 if len(recipe) <= 6 else 32
        with self.at(x + width / 2 - 70 * scale, y + height / 2 - 24 * scale, scale):
            self.sprite("food", "dish", 0, 0, 140)
            for row, foot in zip(rows, (44,) if len(rows) == 1 else (26, 52), strict=True):
                step = min(size, (112 - size) / max(1, len(row) - 1))
                for place, kind in enumerate(row):
                    self.food(kind, 70 - size / 2 + step * (place - (len(row) - 1) / 2), foot - size, size)

    def food(self, kind: str, x: float, y: float, width: float) -> None:
        if self.picture("ingredient", kind, (x, y, width, width)):
            return
        icon, _, colour, mark = self._art[kind]
        self.sprite("food", icon, x, y, width, colour)
        if mark:
            self.disc(x + 0.5 * width, y + 0.53 * width, 0.22 * width, WHITE, None)
            self.text(mark, (x + 0.3 * width, y + 0.33 * width, 0.4 * width, 0.4 * width), 0.28 * width)

    def burger(self, recipe: list[str], box: tuple[float, float, float, float]) -> None:
        x, y, width, height = box
        top = 1 - 13 * len(recipe) - 38
        scale = min(width / 120, height / (30 - top))
        with self.at(x + width / 2 - 60 * scale, y + height / 2 - (30 + top) / 2 * scale, scale):
            self.sprite("food", "layer-bottom", 0, 0, 120)
            for level, (_, layer, colour, _) in enumerate(stacked(self._art[kind] for kind in recipe)):
                self.sprite("food", f"layer-{layer}", 0, -12 - 13 * level, 120, colour)
            self.sprite("food", "layer-top", 0, top, 120)
