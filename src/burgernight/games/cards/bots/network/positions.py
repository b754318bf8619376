"""Many positions of one kind of table as arrays, with the position as the last axis. Each shows one seat's hand."""

from struct import Struct
from typing import Final

import numpy as np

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


def _sizes(table: Tabletop) -> list[int]:
    seats, deck = table.seats, table.deck
    return [_SINGLE_NUMBERS, SPACES, SPACES, PILES, PILES, seats, seats, len(deck.specials), seats * len(deck.kinds)]


def packing(table: Tabletop) -> Struct:
    return Struct(f"{sum(_sizes(table))}i")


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


class Positions:
    def __init__(self, like: Tabletop, packed: list[bytes]) -> None:
        self.count = len(packed)
        rows = np.frombuffer(b"".join(packed), np.intc).reshape(self.count, -1).T.copy()
        parts = np.split(rows, np.cumsum(_sizes(like))[:-1])
        single, self.orders, self.owners, self.tops, self.piles, self.dollars, self.hand_sizes, self.hand, held = parts
        self.viewer, self.active, self.over, self.resigned, self.actions_taken, self.actions_left = single[:6]
        self.must_reserve, self.reservable, self.giving, self.last_round = single[6:10]
        self.draws_due, self.specials_due, self.orders_due = single[10:]
        # By kind, seat and position.
        self.held = np.ascontiguousarray(held.reshape(like.seats, -1, self.count).transpose(1, 0, 2), np.float32)
