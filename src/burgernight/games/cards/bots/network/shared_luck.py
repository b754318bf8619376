"""Luck that goes by where a card lies, so that playouts meet like cards in whatever order they draw."""

from typing import Final

from burgernight.core.state import CHANCE
from burgernight.games.cards.rules.piles import ShowTop, TurnOver
from burgernight.games.cards.rules.state import CardsState

LUCKS: Final = 1 << 30
_WORD: Final = 0xFFFFFFFF


def settle(state: CardsState, luck: int) -> None:
    """Turns up cards until a player must decide. `luck` is under LUCKS."""
    while state.actor == CHANCE:
        state.push(state.outcome_at(_scramble(luck, _place(state)) * state.ticket_count() >> 32))


def _place(state: CardsState) -> int:
    table = state.table
    step = table.step
    if isinstance(step, ShowTop):
        return table.piles[step.pile] * 8 + step.pile
    if isinstance(step, TurnOver):
        return (table.deck.card_face[step.cards[0]] + 64 * (len(table.new_orders) + 8 * state.turn)) * 8 + 4
    return table.special_deck_size * 8 + 3


def _scramble(luck: int, place: int) -> int:
    word = (luck + place * 0x9E3779B) & _WORD
    for _ in range(3):
        word = ((word ^ (word >> 15)) * 0x2C1B3C6D) & _WORD
    return word ^ (word >> 16)
