"""Rough worth, in dollars, of Orders and Ingredients to a player. The `normal` bot decides by these."""

from typing import Final

from burgernight.games.cards.actions import ROWS
from burgernight.games.cards.table import NONE, Table

TIP_WORTH: Final = [2.0, 1.6, 1.3, 0.8, 1.6]
# An Order loses this share of its worth for each Ingredient still to find, and more for a scarce one.
_EASE: Final = 0.58
_EASE_OF_PLENTY: Final = 0.6
# An Order that is still free may be taken by someone else first.
_FREE_ORDER_SHARE: Final = 0.6
_SECOND_ORDER_SHARE: Final = 0.5


def reward(table: Table, space: int) -> float:
    return table.deck.cards[table.orders[space]].value + TIP_WORTH[space % ROWS]


def prospect(table: Table, space: int, held: list[int]) -> float:
    """What an Order is worth to someone who holds these Ingredients."""
    deck = table.deck
    needs = deck.needs[table.orders[space]]
    worth = reward(table, space)
    for kind in range(len(needs)):
        for _ in range(needs[kind] - held[kind]):
            worth *= _EASE + _EASE_OF_PLENTY * min(0.3, deck.supply[kind] / len(deck.cards))
    return worth


def outlook(table: Table, seat: int, held: list[int]) -> float:
    """What a player's Orders, and the free ones that they could reserve, are worth with these Ingredients."""
    best, best_space = 0.0, NONE
    spaces = table.reserved_by(seat)
    if table.free_tokens[seat]:
        spaces += table.free_orders()
    for space in spaces:
        worth = _claim(table, seat, space) * prospect(table, space, held)
        if worth > best:
            best, best_space = worth, space
    if best_space == NONE:
        return 0.0
    rest = left_after(table, best_space, held)
    second = 0.0
    for space in spaces:
        if space != best_space:
            second = max(second, _claim(table, seat, space) * prospect(table, space, rest))
    return best + _SECOND_ORDER_SHARE * second


def _claim(table: Table, seat: int, space: int) -> float:
    if table.owners[space] == seat:
        return 1.0
    within_reach = seat == table.seat and not table.reserved_old_order
    return 0.95 if within_reach else _FREE_ORDER_SHARE


def left_after(table: Table, space: int, held: list[int]) -> list[int]:
    needs = table.deck.needs[table.orders[space]]
    return [max(0, held[kind] - needs[kind]) for kind in range(len(held))]


def change_in_outlook(table: Table, seat: int, kind: int, change: int) -> float:
    """What a player gains or loses with one more, or one fewer, of an Ingredient."""
    held = table.ingredients[seat].copy()
    before = outlook(table, seat, held)
    held[kind] += change
    return outlook(table, seat, held) - before
