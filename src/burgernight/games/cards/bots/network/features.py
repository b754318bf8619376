"""What the network sees of each player: what their cards do, and never which cards they are.

Money is counted in mean Orders, so that decks of any prices look alike. A change here needs new weights.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from burgernight.games.cards.bots.network.positions import Positions
from burgernight.games.cards.rules.mat import LAST_ROW, ROWS, SPACES, TRACKS
from burgernight.games.cards.rules.pieces import NO_TRACK
from burgernight.games.cards.rules.tabletop import DRAWING, DRAWING_A_SPECIAL, FULFILLING, NONE, Tabletop

Floats = NDArray[np.float32]
Numbers = NDArray[Any]

# Those that the weights know. Any other Special counts only as a card in hand.
_EFFECTS: Final = (
    *("substitute", "third-action", "draw", "steal", "hurry"),
    *("swap-orders", "swap-tokens", "discard", "bonus"),
)
# A player's Orders fill the first slots, and the free ones that suit them best the others.
_OWN_SLOTS: Final = 3
_SLOTS: Final = _OWN_SLOTS + 2
# A third Order of their own is rare, and counts only together with the others.
_SHOWN_SLOTS: Final = (0, 1, 3, 4)
_CARDS_A_TURN: Final = 2.9
# About how many of the deck's Orders stand for the next customer.
_SAMPLED_ORDERS: Final = 32
# About halfway between what the lack of one Ingredient and of two costs an Order.
_ONE_MISSING: Final = 0.6
# No feature goes further from 0, however odd the deck.
_LIMIT: Final = 4.0


def _floats(values: object) -> Floats:
    return np.asarray(values, np.float32)


class Features:
    """For one deck, set of house rules and number of players."""

    def __init__(self, table: Tabletop) -> None:
        deck, rules = table.deck, table.rules
        self.seats, self.rules = table.seats, rules
        self.unit = max(1.0, deck.mean_value)
        self.seat = np.arange(table.seats).astype(np.intc)[:, None]
        # By kind and card. The last card is NONE, which needs nothing.
        self.needs = _floats([*deck.needs, [0] * len(deck.kinds)]).T.copy()
        self.values = _floats([card.value / self.unit for card in deck.cards])
        self.shares = _floats(deck.shares)
        # Each Ingredient still to find takes a share off an Order's worth, and more for a scarce one.
        self.difficulty = -np.log(0.45 + 1.2 * np.minimum(self.shares, 0.35))
        # How many of the deck's Orders want a first, and a second, Ingredient of each kind.
        self.demand = [_floats((self.needs[:, :-1] > had).mean(1)) for had in (0, 1)]
        # What it costs each sampled Order that a player lacks a first, and then a second, Ingredient of each kind.
        sampled = slice(0, len(deck.cards), (len(deck.cards) - 1) // _SAMPLED_ORDERS + 1)
        self.sampled_values = self.values[sampled]
        self.sampled_costs = np.hstack([(had < self.needs[:, sampled].T) * self.difficulty for had in (0, 1)])
        self.face_kinds = _floats(np.arange(len(deck.kinds))[:, None] == np.array([*deck.face_kind, NONE]))
        # By part of a tip, and row. Below the last row is the fine.
        tips = [[tip.dollars / self.unit, tip.specials / 2, tip.ingredients / 2] for tip in rules.tips]
        self.tips = _floats([*tips, [-rules.fine / self.unit, 0, 0]]).T.copy()
        self.tip_worth = _floats([1, 0.45, 0.1]) @ self.tips
        self.effects = _floats([[card.amount * (card.effect == name) for card in deck.specials] for name in _EFFECTS])
        copies = _floats([card.copies for card in deck.specials])
        self.mean_special = self.effects @ copies / max(1.0, float(copies.sum()))
        self.constants = _floats(
            [
                1,
                2 / table.seats,
                table.seats == 2,
                (rules.hand_limit - 5) / 3,
                rules.tokens - 2,
                rules.fine / self.unit,
                not rules.one_reservation,
                rules.one_pile,
                self.needs.sum() / len(deck.cards) - 3.4,
                6 * float(self.shares @ self.shares) - 1,
                5 / self.unit - 1,
                copies.any(),
                sum(card.track == NO_TRACK for card in deck.cards) / len(deck.cards),
                *self.tip_worth[:ROWS],
            ]
        )

    def of(self, positions: Positions) -> Floats:
        """By feature, seat and position."""
        seen = _Seen(self, positions)
        blocks = [self.constants[:, None, None], *seen.orders(), seen.specials]
        rows = [*seen.hands(), *seen.next_customer(), *seen.turn(), *seen.mat(), *seen.race()]
        features = np.empty((sum(map(len, blocks)) + len(rows), self.seats, positions.count), np.float32)
        filled = 0
        for block in blocks:
            features[filled : filled + len(block)] = block
            filled += len(block)
        for index, row in enumerate(rows, filled):
            features[index] = row
        return np.clip(features, -_LIMIT, _LIMIT, out=features)

    def racing(self, positions: Positions) -> NDArray[np.bool_]:
        """By seat and position. A bot that finishes a resigned seat still plays as if it could win."""
        racing: NDArray[np.bool_] = (positions.resigned >> self.seat & 1 == 0) | (self.seat == positions.viewer)
        return racing


class _Seen:
    """The features of some positions, in groups. An array is by seat and position, or by position alone."""

    def __init__(self, known: Features, at: Positions) -> None:
        self.known, self.at = known, at
        seat = known.seat
        self.is_viewer, self.is_active = seat == at.viewer, seat == at.active
        self.acting = self.is_active & (at.giving == 0)
        self.may = [
            self.acting & (at.actions_left > 0) & (at.actions_taken >> action & 1 == 0)
            for action in (DRAWING, FULFILLING, DRAWING_A_SPECIAL)
        ]
        self.draws = _floats(self.is_active * at.draws_due + 2 * self.may[DRAWING])
        cards = (at.piles.sum(0) + 6 * at.piles.min(0)) / 3
        rounds = np.maximum(0, (cards / _CARDS_A_TURN + at.active) / known.seats - 0.8)
        self.rounds = _floats(rounds * (at.last_round == 0))
        self.plays_again = (at.last_round == 0) | (seat > at.active)
        self.tops = known.face_kinds.take(at.tops, 1).sum(1)
        # A Special that the viewer has not seen counts as the deck's mean one.
        self.hand_sizes = _floats(at.hand_sizes + self.is_active * at.specials_due)
        unseen = self.hand_sizes - _floats(self.is_viewer * at.hand_sizes)
        self.specials = known.mean_special[:, None, None] * unseen
        self.specials += (known.effects @ _floats(at.hand))[:, None] * self.is_viewer
        self.filled = at.orders != NONE
        self.blocked = np.zeros_like(self.filled)
        self.blocked[:-1] = self.filled[1:]
        self.blocked[LAST_ROW::ROWS] = False
        self.owned = at.owners == seat[:, None]  # by seat, space and position
        self.free = self.filled & (at.owners == NONE)
        self.tokens = known.rules.tokens - self.owned.sum(1, dtype=np.int8)
        self.wait = (seat - at.active) % known.seats

    def orders(self) -> list[Floats]:
        """The Orders in each player's slots, one by one and then together."""
        known, at = self.known, self.at
        # Each pair of a player and an Order that is theirs or free.
        seat, place = np.divmod(np.flatnonzero(self.owned | self.free), SPACES * at.count)
        space, position = np.divmod(place, at.count)
        player, row, card = seat * at.count + position, space % ROWS, at.orders.take(place)
        held = at.held.reshape(len(at.held), -1).take(player, 1)
        missing = np.maximum(known.needs.take(card, 1) - held, 0)
        lacking, value = missing.sum(0), known.values.take(card)
        reward = value + known.tip_worth.take(row)
        ease = np.exp(-(known.difficulty @ missing))
        on_top = np.minimum(missing, self.tops.take(position, 1)).sum(0)
        stealable = np.minimum(missing, at.held.sum(1).take(position, 1) - held).sum(0)
        sauce, draw, steal = (
            self.specials[_EFFECTS.index(name)].take(player) for name in ("substitute", "draw", "steal")
        )
        after_drawing = lacking - np.minimum(on_top, self.draws.take(player))
        after_all = lacking - np.minimum(on_top, 2 + draw) - np.minimum(stealable, steal) - sauce
        is_free = self.free.take(place)
        reservable = self.acting.take(player) & (at.reservable.take(position) >> space & 1 == 1)
        now = self.may[FULFILLING].take(player) & (reservable | ~is_free)
        later = self.plays_again.take(player)
        wanting = ease * is_free * (self.tokens.take(player) > 0)
        wanted_by_others = np.bincount(place, wanting).take(place) - wanting
        rows = [
            np.ones_like(value),
            value,
            *known.tips.take(row, 1),
            known.tip_worth.take(row + 1),
            row == 0,
            row == LAST_ROW - 1,
            row == LAST_ROW,
            self.blocked.take(place),
            lacking / 3,
            lacking == 0,
            lacking == 1,
            on_top / 2,
            reservable,
            wanted_by_others,
            reward * ease * later,
            reward * (lacking == 0) * later,
            reward * (lacking == on_top) * (lacking <= 2) * later,
            reward * np.clip(1 - after_all, 0, 1) * later,
            reward * now * (lacking == 0),
            reward * now * (after_drawing == 0),
            reward * now * np.clip(1 + sauce - after_drawing, 0, 1),
            reward * now * ease * np.minimum(self.draws.take(player), 2) / 2,
        ]
        # The last pair stands for an empty slot.
        pairs = np.zeros((len(rows), len(card) + 1), np.float32)
        for index, each in enumerate(rows):
            pairs[index, :-1] = each
        slots = self._slots(player, is_free, reward * ease)
        by_slot = pairs.take(slots.take(_SHOWN_SLOTS, 0), 1).reshape(-1, known.seats, at.count)
        return [by_slot, self._together(np.append(card, NONE).take(slots))]

    def _slots(self, player: Numbers, is_free: Numbers, worth: Numbers) -> Numbers:
        """Which pair is in each slot, by slot, seat and position. The best Orders come first."""
        group = 2 * player + is_free
        ranked = np.argsort(group - worth / (1 + worth), kind="stable")
        group, sizes = group.take(ranked), np.bincount(group)
        rank = np.arange(len(group)) - (np.cumsum(sizes) - sizes).take(group)
        slots = np.full((_SLOTS + 1, self.known.seats * self.at.count), len(group))
        slots[np.minimum(rank + _OWN_SLOTS * (group & 1), _SLOTS), group >> 1] = ranked
        return slots[:_SLOTS].reshape(_SLOTS, self.known.seats, -1)

    def _together(self, cards: Numbers) -> Floats:
        """Orders compete for a player's Ingredients."""
        needs, held = self.known.needs.take(cards, 1), self.at.held
        first, own, free = needs[:, 0], needs[:, :_OWN_SLOTS].sum(1), needs[:, _OWN_SLOTS]
        rows = []
        for wanted in (first, own, own + free):
            missing = np.maximum(wanted - held, 0)
            spare = np.maximum(held - wanted, 0)
            rows += [
                missing.sum(0) / 4,
                np.minimum(missing, self.tops[:, None]).sum(0) / 2,
                _weighted(self.known.shares, missing > 0),
                spare.sum(0) / 3,
                _weighted(self.known.demand[0], spare > 0),
            ]
        return _floats(rows)

    def hands(self) -> list[Numbers]:
        known, held = self.known, self.at.held
        count = held.sum(0)
        room = known.rules.hand_limit - count
        return [
            count / 4,
            np.maximum(-room, 0) / 2,
            np.maximum(self.draws - room, 0) / 2,
            np.clip(room, 0, 2) / 2,
            _weighted(known.demand[0], held > 0) / 2,
            _weighted(known.demand[1], held > 1) * 2,
            _weighted(known.difficulty, held > 0) / 2,
            _weighted(known.demand[0], (held == 0) & (self.tops[:, None] > 0)),
            self.tokens > 0,
            self.tokens > 1,
            self.hand_sizes / 3,
            *np.minimum(self.specials, 1),
        ]

    def next_customer(self) -> list[Numbers]:
        """How well each player's Ingredients suit an Order that nobody has seen yet."""
        known, held = self.known, self.at.held
        cost = known.sampled_costs @ _floats(np.concatenate([held < 1, held < 2])).reshape(2 * len(held), -1)
        values = known.sampled_values / len(cost)
        suits = [
            2 * values @ np.exp(-cost),
            3 * values @ _floats(cost == 0),
            1.5 * values @ _floats(cost < _ONE_MISSING),
        ]
        return [each.reshape(known.seats, -1) for each in suits]

    def turn(self) -> list[Numbers]:
        at, active = self.at, self.is_active
        return [
            self.is_viewer,
            active,
            at.viewer == at.active,
            self.wait / self.known.seats,
            self.wait == 1,
            self.known.seat / (self.known.seats - 1),
            *self.may,
            self.acting * at.actions_left / 2,
            self.acting & (at.actions_left == 0),
            active & (at.giving == 1),
            active * at.must_reserve,
            self.acting & (at.reservable != 0),
            active * at.draws_due,
            active * at.orders_due,
            at.orders_due,
            ((at.tops == NONE) & (at.piles > 0)).sum(0),
        ]

    def mat(self) -> list[Numbers]:
        movable = self.filled & ~self.blocked
        free = self.free.sum(0, dtype=np.int8)
        own_movable = (self.owned & movable).sum(1, dtype=np.int8)
        reserving = (self.tokens > 0) & (~self.is_active | (self.at.must_reserve == 1))
        reserving_before = (reserving & (self.wait < self.wait[:, None])).sum(1, dtype=np.int8)
        return [
            reserving_before / 2,
            np.clip(free - reserving_before, 0, 2) / 2,
            free / 3,
            free == 0,
            self.filled.sum(0, dtype=np.int8) / 5,
            1 - self.filled[::ROWS].sum(0, dtype=np.int8) / TRACKS,
            (self.free & movable).any(0),
            own_movable / 2,
            own_movable == movable.sum(0, dtype=np.int8),
        ]

    def race(self) -> list[Numbers]:
        known, at = self.known, self.at
        dollars = _floats(at.dollars) / known.unit
        rivals = known.racing(at) & (known.seat[:, None] != known.seat)
        lead = dollars - np.where(rivals, dollars, dollars.min(0)).max(1)
        turns = self.rounds + (known.seat > at.active) + self.may[FULFILLING]
        smallest = at.piles.min(0)
        return [
            lead / 3,
            np.tanh(2 * lead / np.sqrt(1 + self.rounds)),
            np.log(self.rounds + 0.3) / 2,
            at.last_round,
            self.plays_again,
            *(np.minimum(turns, most) / most for most in (1, 2, 4, 8)),
            *(smallest <= most for most in (1, 2, 3, 4)),
            np.minimum(smallest, 10) / 10,
            np.minimum(at.piles.sum(0) - 3 * smallest, 30) / 15,
        ]


def _weighted(weights: Floats, by_kind: Numbers) -> Floats:
    summed: Floats = weights @ _floats(by_kind).reshape(len(weights), -1)
    return summed.reshape(by_kind.shape[1:])
