"""Whether a table's house rules can work with its deck."""

from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.shapes import Rules
from burgernight.core.text import phrase
from burgernight.games.cards.deck.contents import MAX_CARDS, Card, Deck
from burgernight.games.cards.rules.house_rules import DEFAULT_RULES, CardRules

_A_TURNS_DRAW: Final = 2


def hand_limit_for(card: Card) -> int:
    """The lowest under which its recipe can be collected with no Special or gift: a turn's draw supplies the rest."""
    return len(card.recipe) - _A_TURNS_DRAW


def check_fit(deck: Deck, chosen: Rules) -> None:
    rules, cards = CardRules(chosen), len(deck.cards)
    if (total := cards * rules.deck_copies) > MAX_CARDS:
        raise BadInput(
            phrase("rule.cards.too_many", copies=rules.deck_copies, cards=cards, total=total, limit=MAX_CARDS)
        )
    # Under the rulebook's own limit, a recipe that is too long is only a remark on the deck.
    needed = min(map(hand_limit_for, deck.cards))
    if rules.hand_limit < min(needed, DEFAULT_RULES.hand_limit):
        most, shortest = rules.hand_limit + _A_TURNS_DRAW, needed + _A_TURNS_DRAW
        raise BadInput(phrase("rule.cards.out_of_reach", limit=rules.hand_limit, most=most, shortest=shortest))
