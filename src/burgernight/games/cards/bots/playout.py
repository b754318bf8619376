"""Playing on for a few turns as `normal` would, to see how a move turns out."""

from typing import Final

from burgernight.core.state import CHANCE, NOBODY, GameState
from burgernight.games.cards.bots.forecast import forecast
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.piles import ShowTop, TurnOver
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import Tabletop

_WORD: Final = 0xFFFFFFFF


def playout(state: GameState, seat: int, luck: int) -> float:
    """The seat's chance of winning, at the start of its next turn."""
    assert isinstance(state, CardsState)
    table = state.table
    last_turn = state.turn + (seat - table.seat - 1) % table.seats + 1
    while state.actor != NOBODY and (state.turn < last_turn or table.last_round):
        if state.actor == CHANCE:
            state.push(state.outcome_at(_scramble(luck, _place(table)) * state.ticket_count() >> 32))
        else:
            state.push(sensible_action(table, state.hands[state.actor], state.legal_actions()))
    return forecast(state)[seat]


def _place(table: Tabletop) -> int:
    """Where the next card lies. Luck goes by place, so that playouts meet like cards in whatever order they draw."""
    step = table.step
    if isinstance(step, ShowTop):
        return table.piles[step.pile] * 8 + step.pile
    if isinstance(step, TurnOver):
        return (table.deck.card_face[step.cards[0]] + 64 * len(table.new_orders)) * 8 + 4
    return table.special_deck_size * 8 + 3


def _scramble(luck: int, place: int) -> int:
    word = (luck + place * 0x9E3779B) & _WORD
    for _ in range(3):
        word = ((word ^ (word >> 15)) * 0x2C1B3C6D) & _WORD
    return word ^ (word >> 16)
