"""Each side of each card. A white border hides a printer's small slips between front and back."""

from collections import Counter
from math import ceil
from typing import Final

from burgernight.core.text import phrase, say
from burgernight.games.cards.deck.contents import Card, SpecialCard
from burgernight.games.cards.rules.house_rules import TIPS, CardRules, Tip
from burgernight.lab.printing.brush import CREAM, FELT, INK, KETCHUP, MUSTARD, WHITE, Brush

# Bridge size: three rows of them leave room for cut marks on Letter paper too.
WIDTH: Final = 56
HEIGHT: Final = 87
CHARACTERS: Final = {"fox": "#f08a3c", "bear": "#4fc9c9", "frog": "#6cbf4a", "cat": "#7fa3e0", "pig": "#f48fb6"}
TOKEN_RADIUS: Final = 12.5


def tip_words(tip: Tip) -> str:
    value = next(value for value, each in TIPS.items() if each.name == tip.name)
    return say(phrase(f"rule.cards.tip.{value}"))


def _turn(rules: CardRules) -> list[tuple[str, float]]:
    """Each step, and the height that it needs."""
    orders = "an Order. You must" if rules.one_reservation else "any free Orders. You must reserve one"
    source = " from one pile" * rules.one_pile
    leaving = f"its owner pays ${rules.fine}" if rules.fine else "it is lost, with no fine"
    return [
        ("Empty mat? Lay four Orders.", 5),
        (f"Reserve {orders} if you began with a free Token and a free Order.", 11),
        (f"Take two different actions: draw 2 Ingredients{source}, fulfil your Order, or draw 1 Special.", 13),
        ("Play Specials at no cost.", 5),
        (f"Time passes: move one Order down. Off the mat, {leaving}.", 12),
        (f"Over {rules.hand_limit} Ingredients? Give the rest to other players.", 9),
    ]


def _frame(brush: Brush, fill: str) -> None:
    brush.box(3, 3, WIDTH - 6, HEIGHT - 6, fill)


def ingredient_side(brush: Brush, card: Card) -> None:
    _frame(brush, CREAM)
    brush.food(card.ingredient, 8, 24, 40)
    brush.text(card.ingredient[:1].upper() + card.ingredient[1:], (6, 66, 44, 15), 6)
    brush.food(card.ingredient, 5.5, 5.5, 10)
    if card.track:
        brush.disc(43, 13, 7.5, FELT)
        brush.text("TRACK", (37, 7.5, 12, 3.5), 2.2, WHITE)
        brush.text(str(card.track), (37, 10.3, 12, 9), 7, WHITE)


def order_side(brush: Brush, card: Card, number: int) -> None:
    _frame(brush, WHITE)
    brush.sprite("people", f"customer-{number % 4 + 1}-1", 5, 5, 14)
    brush.box(33, 6, 17, 11, MUSTARD)
    brush.text(f"${card.value}", (34, 6, 15, 11), 7.5)
    brush.text(card.order, (5.5, 19, 45, 11), 4.8)
    needs = Counter(card.recipe)
    # One picture for each Ingredient while they fit in a row, and after that one for each kind, with its count.
    items = [(kind, 1) for kind in card.recipe] if len(card.recipe) <= 5 else list(needs.items())
    rows = ceil(len(items) / 5)
    across = ceil(len(items) / rows)
    step = min(14, 47 / across)
    size = step - 1 if rows == 1 else 7.5
    top = 82.5 - rows * (size + 4.5)
    brush.dish(card, (8, 31, 40, top - 33))
    for place, (kind, count) in enumerate(items):
        row, column = divmod(place, across)
        x = (WIDTH - step * min(across, len(items) - row * across)) / 2 + column * step
        y = top + row * (size + 4.5)
        brush.food(kind, x + (step - size) / 2, y, size)
        brush.text(kind, (x + 0.2, y + size, step - 0.4, 4.4), 2.4, bold=False)
        if count > 1:
            brush.disc(x + step / 2 + size / 2 - 1.2, y + 1.2, 2.2, KETCHUP, None)
            brush.text(f"{count}×", (x + step / 2 + size / 2 - 3.1, y - 0.8, 3.8, 4), 2.6, WHITE)


def special_front(brush: Brush, special: SpecialCard) -> None:
    effect = special.effect
    _frame(brush, "#dff2ee")
    brush.text(special.name, (6, 6, 44, 15), 5.5)
    if not brush.picture("special", special.name, (8, 22, 40, 36)):
        brush.sprite("specials", effect, 10, 22, 36)
    brush.box(6, 60, 44, 21, WHITE)
    brush.text(say(phrase(f"cards.effect.{effect}", count=special.amount)), (8, 61, 40, 19), 3.4, bold=False)


def _emblem(brush: Brush, fill: str, sheet: str, picture: str, words: str, colour: str = INK) -> None:
    _frame(brush, fill)
    brush.disc(WIDTH / 2, 36, 22, CREAM)
    brush.sprite(sheet, picture, 11, 19, 34)
    brush.text(words, (6, 62, 44, 17), 6.5, colour)


def special_back(brush: Brush) -> None:
    _emblem(brush, FELT, "specials", "back", "Special", CREAM)


def hidden(brush: Brush) -> None:
    _frame(brush, FELT)
    brush.text("?", (6, 6, 44, 75), 30, CREAM)


def token(brush: Brush, name: str, x: float, y: float, bleed: float = 0) -> None:
    brush.disc(x, y, TOKEN_RADIUS + bleed, CHARACTERS[name], None)
    brush.sprite("people", name, x - 9, y - 9, 18)


def character(brush: Brush, name: str) -> None:
    _emblem(brush, CHARACTERS[name], "people", name, name.capitalize())


def first_player(brush: Brush) -> None:
    _emblem(brush, MUSTARD, "things", "first", "First player")


def help_front(brush: Brush, rules: CardRules) -> None:
    _frame(brush, CREAM)
    brush.text("Your turn", (6, 5, 44, 8), 5, KETCHUP)
    y = 14.0
    for words, height in _turn(rules):
        brush.disc(7, y + height / 2, 0.9, KETCHUP, None)
        brush.text(words, (9.5, y, 42, height), 2.8, bold=False, centred=False)
        y += height + 2.3


def help_back(brush: Brush, rules: CardRules) -> None:
    _frame(brush, CREAM)
    brush.text("Tips", (6, 4.5, 44, 6), 4, KETCHUP)
    for row, tip in enumerate(rules.tips):
        brush.text(f"Row {row + 1}: {tip_words(tip)}", (7, 10.5 + 4 * row, 43, 4), 2.8, bold=False, centred=False)
    topics = {
        "New Orders": "Uncover a track number while its row 1 is empty? Lay any pile's top card there, as an Order.",
        "The end": "A pile runs out? Finish the round. Most dollars wins, then fewer Ingredients, then more Specials.",
    }
    for y, (heading, words) in zip((33, 58), topics.items(), strict=True):
        brush.text(heading, (6, y, 44, 6), 4, KETCHUP)
        brush.text(words, (7, y + 6, 43, 17), 2.8, bold=False, centred=False)
