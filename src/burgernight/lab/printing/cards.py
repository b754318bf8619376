"""The cards of a print run, each with its two faces, and a brush for them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from burgernight.games.cards.deck.contents import Card, SpecialCard
from burgernight.lab.printing import faces
from burgernight.lab.printing.brush import Brush
from burgernight.lab.printing.fonts import Fonts
from burgernight.lab.printing.print_run import PrintRun
from burgernight.lab.printing.sprites import check_emoji

Face = Callable[[Brush], None]


class PrintedCard(NamedTuple):
    pile: Literal["orders", "specials", "players"]
    name: str
    front: Face
    back: Face


def printed_cards(run: PrintRun) -> list[PrintedCard]:
    cards = [_printed(card, run) for card in run.cards]
    for name in faces.CHARACTERS:
        if "characters" in run.pieces:
            face = partial(faces.character, name=name)
            cards.append(PrintedCard("players", name, face, face))
        if "help" in run.pieces:
            sides = (partial(side, rules=run.rules) for side in (faces.help_front, faces.help_back))
            cards.append(PrintedCard("players", "help", *sides))
    if "characters" in run.pieces:
        cards.append(PrintedCard("players", "first player", faces.first_player, faces.first_player))
    return cards


def _printed(card: Card | SpecialCard, run: PrintRun) -> PrintedCard:
    if isinstance(card, SpecialCard):
        return PrintedCard("specials", card.name, partial(faces.special_front, special=card), faces.special_back)
    order_side = partial(faces.order_side, card=card, number=run.deck.cards.index(card) + 1)
    return PrintedCard("orders", card.order, partial(faces.ingredient_side, card=card), order_side)


def brush_for(run: PrintRun, canvas: Canvas, own_font: Path | None) -> Brush:
    """First it refuses, all at once, whatever of this run cannot be drawn."""
    cards = [*run.cards, *run.deck.cards] if "mat" in run.pieces else run.cards  # the mat shows some of them
    kinds = [kind for card in cards if isinstance(card, Card) for kind in (card.ingredient, *card.recipe)]
    subjects = [("ingredient", kind) for kind in kinds]
    subjects += [("order", card.order) if isinstance(card, Card) else ("special", card.name) for card in cards]
    fonts = Fonts(own_font)
    fonts.check([run.deck.look.title, *(name for _, name in subjects), *(kind[:1].upper() for kind in kinds)])
    check_emoji({subject[1]: found.emoji for subject in subjects if (found := run.deck.look.picture(*subject))})
    return Brush(canvas, fonts, run.deck)
