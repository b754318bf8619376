"""Luck as a number, so that playouts which share it meet like cards, whatever their players choose."""

from typing import Final

from burgernight.core.state import CHANCE
from burgernight.games.cards.rules.piles import ShowTop, TurnOver
from burgernight.games.cards.rules.state import CardsState

LUCKS: Final = 1 << 30
# The lucks from a multiple of this prime to the next spread each card evenly over what it may be, so few tell much.
SPREAD: Final = 7
_WORD: Final = 0xFFFFFFFF


def settle(state: CardsState, luck: int) -> None:
    """Turns up cards until a player must decide. `luck` is under LUCKS."""
    while state.actor == CHANCE:
        word = _scramble(luck // SPREAD, _which_card(state))
        part = luck * (1 + word % (SPREAD - 1)) % SPREAD
        state.push(state.outcome_at(((word + part * (_WORD // SPREAD)) & _WORD) * state.ticket_count() >> 32))


def _which_card(state: CardsState) -> int:
    """The piles are alike, so the next card is the same one on whichever it turns up."""
    table = state.table
    step = table.step
    if isinstance(step, ShowTop):
        return table.unseen_count * 4
    if isinstance(step, TurnOver):
        return (len(table.new_orders) + 16 * state.turn) * 4 + 1
    return table.special_deck_size * 4 + 2


def _scramble(luck: int, card: int) -> int:
    word = (luck + card * 0x9E3779B) & _WORD
    for _ in range(3):
        word = ((word ^ (word >> 15)) * 0x2C1B3C6D) & _WORD
    return word ^ (word >> 16)
