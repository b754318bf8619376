"""Rough worth, in dollars, of Orders and Ingredients to a player. The `normal` bot decides by these."""

from typing import Final

from burgernight.core.bitsets import EMPTY, either, lowest, minus, without_lowest
from burgernight.games.cards.rules.mat import LAST_ROW, row_of
from burgernight.games.cards.rules.tabletop import NONE, Tabletop

# In a tip: each Ingredient, and no, one or two Specials.
_INGREDIENT_WORTH: Final = 0.65
_SPECIALS_WORTH: Final = [0.0, 1.0, 1.8]
# An Order in the last row is better served before it walks out.
_LAST_CHANCE: Final = 0.2
# An Order loses this share of its worth for each Ingredient still to find, and more for a scarce one.
_EASE: Final = 0.58
_EASE_OF_PLENTY: Final = 0.6
# An Order that is still free may be taken by someone else first.
_FREE_ORDER_SHARE: Final = 0.6
_SECOND_ORDER_SHARE: Final = 0.5


def tip_worth(table: Tabletop, row: int) -> float:
    tip = table.rules.tips[row]
    worth = max(float(tip.dollars), _INGREDIENT_WORTH * tip.ingredients) + _SPECIALS_WORTH[tip.specials]
    return worth + _LAST_CHANCE if row == LAST_ROW else worth


def reward(table: Tabletop, space: int) -> float:
    return table.deck.cards[table.orders[space]].value + tip_worth(table, row_of(space))


def prospect(table: Tabletop, space: int, held: list[int], first: int = NONE) -> float:
    """What an Order is worth to someone who holds these Ingredients, and serves the Order at `first` before it."""
    deck = table.deck
    card = table.orders[space]
    needs = deck.needs[card]
    worth = reward(table, space)
    kinds = deck.kinds_needed[card]
    while kinds:
        kind = lowest(kinds)
        spare = held[kind] if first == NONE else max(0, held[kind] - deck.needs[table.orders[first]][kind])
        for _ in range(needs[kind] - spare):
            worth *= _EASE + _EASE_OF_PLENTY * min(0.3, deck.shares[kind])
        kinds = without_lowest(kinds)
    return worth


def outlook(table: Tabletop, seat: int, held: list[int]) -> float:
    """What a player's Orders, and the free ones that they could reserve, are worth with these Ingredients."""
    spaces = either(table.claims[seat], table.unclaimed() if table.free_tokens[seat] else EMPTY)
    best_space, best = _best_prospect(table, seat, held, spaces, NONE)
    if best_space == NONE:
        return 0.0
    return best + _SECOND_ORDER_SHARE * _best_prospect(table, seat, held, minus(spaces, best_space), best_space)[1]


def _best_prospect(table: Tabletop, seat: int, held: list[int], spaces: int, first: int) -> tuple[int, float]:
    best_space, best = NONE, 0.0
    while spaces:
        space = lowest(spaces)
        worth = _claim(table, seat, space) * prospect(table, space, held, first)
        if worth > best:
            best_space, best = space, worth
        spaces = without_lowest(spaces)
    return best_space, best


def _claim(table: Tabletop, seat: int, space: int) -> float:
    if table.owners[space] == seat:
        return 1.0
    within_reach = seat == table.seat and not table.reserved_old_order
    return 0.95 if within_reach else _FREE_ORDER_SHARE


def change_in_outlook(table: Tabletop, seat: int, kind: int, change: int) -> float:
    """What a player gains or loses with one more, or one fewer, of an Ingredient."""
    held = table.ingredients[seat].copy()
    before = outlook(table, seat, held)
    held[kind] += change
    return outlook(table, seat, held) - before
