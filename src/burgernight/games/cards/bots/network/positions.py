"""Many positions of one kind of table as arrays, with the position as the last axis. Each shows one seat's hand."""

import numpy as np

from burgernight.games.cards.bots.network.packing import sizes
from burgernight.games.cards.rules.tabletop import Tabletop


class Positions:
    def __init__(self, like: Tabletop, packed: list[bytes]) -> None:
        self.count = len(packed)
        rows = np.frombuffer(b"".join(packed), np.intc).reshape(self.count, -1).T.copy()
        parts = np.split(rows, np.cumsum(sizes(like))[:-1])
        single, self.orders, self.owners, self.tops, self.piles, self.dollars, self.hand_sizes, self.hand, held = parts
        self.viewer, self.active, self.over, self.resigned, self.actions_taken, self.actions_left = single[:6]
        self.must_reserve, self.reservable, self.giving, self.last_round = single[6:10]
        self.draws_due, self.specials_due, self.orders_due = single[10:]
        # By kind, seat and position.
        self.held = np.ascontiguousarray(held.reshape(like.seats, -1, self.count).transpose(1, 0, 2), np.float32)
