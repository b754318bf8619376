"""A position as one seat sees it, in a row of bytes. Equal rows need judging only once."""

from struct import Struct
from typing import Final

from burgernight.games.cards.rules import turn
from burgernight.games.cards.rules.mat import SPACES
from burgernight.games.cards.rules.pieces import PILES
from burgernight.games.cards.rules.piles import DrawFromSamePile, DrawOne, LayOrder, TurnOver
from burgernight.games.cards.rules.specials import DealSpecial
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import Tabletop
from burgernight.games.cards.rules.tips import TipSpecial

# The steps that may be due when an action is finished, and which count each adds to.
_DUE: Final = {DrawOne: 0, DrawFromSamePile: 0, DealSpecial: 1, TipSpecial: 1, LayOrder: 2, TurnOver: 2}
_SINGLE_NUMBERS: Final = 13


def sizes(table: Tabletop) -> list[int]:
    seats, deck = table.seats, table.deck
    return [_SINGLE_NUMBERS, SPACES, SPACES, PILES, PILES, seats, seats, len(deck.specials), seats * len(deck.kinds)]


def layout_of(table: Tabletop) -> Struct:
    return Struct(f"{sum(sizes(table))}i")


def pack(state: CardsState, seat: int, layout: Struct) -> bytes:
    """All that the network is told of a position. Of the hands, it reads only this seat's."""
    table = state.table
    due = [0, 0, 0, 0]
    due[_DUE.get(type(table.step), 3)] = 1
    for step in table.agenda.waiting():
        due[_DUE.get(type(step), 3)] += 1
    held: list[int] = []
    for ingredients in table.ingredients:
        held += ingredients
    return layout.pack(
        seat,
        table.seat,
        state.over,
        table.resigned,
        table.actions_taken,
        table.actions_left,
        table.must_reserve,
        turn.reservable(table),
        isinstance(table.step, turn.GiveAway),
        table.last_round,
        due[0],
        due[1],
        due[2],
        *table.orders,
        *table.owners,
        *table.tops,
        *table.piles,
        *table.dollars,
        *table.hand_sizes,
        *state.hands[seat],
        *held,
    )
