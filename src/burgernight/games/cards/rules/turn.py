"""A turn, and the end of the game, in the order of the rules page.

`reservable`, `drawable`, `servable` and `movable` give the spaces or piles that a move is allowed on.
"""

from typing import ClassVar, Final

from mypy_extensions import i64

from burgernight.core.bitsets import EMPTY, BitSet, has, lowest, only, plus, without_lowest
from burgernight.core.state import NOBODY
from burgernight.games.cards.rules import events, piles, specials, tips
from burgernight.games.cards.rules.actions import GIVE, ActionSet, seat_and_kind
from burgernight.games.cards.rules.house_rules import ACTIONS_A_TURN
from burgernight.games.cards.rules.mat import LAST_ROW, TRACKS, below, row_of, top_of
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.steps import Chore, Decision
from burgernight.games.cards.rules.tabletop import (
    A_FINE,
    A_SPECIAL,
    AN_ORDER,
    DRAWING,
    DRAWING_A_SPECIAL,
    FULFILLING,
    NONE,
    Tabletop,
)

# 1. Empty mat


class BeginTurn(Chore):
    def do(self, position: Position) -> None:
        table = position.table
        table.actions_taken = EMPTY
        table.actions_left = ACTIONS_A_TURN
        table.reserved_old_order = False
        events.TURN.note(position, seat=table.seat)
        if table.filled:
            _set_duty(table)
        else:
            for track in range(TRACKS):
                table.agenda.add(piles.Refill(top_of(track)))
            table.agenda.add(AfterRefill())


class AfterRefill(Chore):
    """Those Orders count as there from the turn's start."""

    def do(self, position: Position) -> None:
        _set_duty(position.table)


def _set_duty(table: Tabletop) -> None:
    """Whoever starts with a free Token and a free Order must reserve."""
    table.new_orders.clear()
    table.must_reserve = table.free_tokens[table.seat] > 0 and table.unclaimed() != EMPTY


# 2. Reserve, and act


def reservable(table: Tabletop) -> BitSet:
    """One reservation of any free Order. Beyond that one, only Orders that appeared during the turn.

    Under the house rule that allows any number, no reservation counts as that one.
    """
    if table.free_tokens[table.seat] == 0:
        return EMPTY
    if not table.reserved_old_order:
        return table.unclaimed()
    new: BitSet = EMPTY
    for card in table.new_orders:
        if (space := table.space_of(card)) != NONE and has(table.unclaimed(), space):
            new = plus(new, space)
    return new


def reserve(position: Position, space: i64) -> None:
    table = position.table
    card = table.orders[space]
    table.claim(space, table.seat)
    table.must_reserve = False
    if table.rules.one_reservation and card not in table.new_orders:
        table.reserved_old_order = True
    events.RESERVED.note(position, seat=table.seat, card=card, space=space)


def why_not_take(table: Tabletop, action: i64) -> str | None:
    if table.may_take(action):
        return None
    return "action_repeated" if has(table.actions_taken, action) else "no_actions"


def _spend_action(table: Tabletop, action: i64) -> None:
    table.actions_taken = plus(table.actions_taken, action)
    table.actions_left -= 1


def drawable(table: Tabletop) -> BitSet:
    if not table.may_take(DRAWING):
        return EMPTY
    return table.stocked


def draw_two_ingredients(position: Position, first_pile: i64) -> None:
    table = position.table
    _spend_action(table, DRAWING)
    piles.draw_from(position, first_pile)
    table.agenda.add(piles.DrawFromSamePile(first_pile) if table.rules.one_pile else piles.DRAW_ONE)


def servable(table: Tabletop, stand_ins: i64 = 0) -> BitSet:
    if not table.may_take(FULFILLING):
        return EMPTY
    return within_reach(table, stand_ins)


def within_reach(table: Tabletop, stand_ins: i64) -> BitSet:
    """The active player's Orders that lack no more than `stand_ins` Ingredients."""
    own: BitSet = table.claims[table.seat] if table.serving == NONE else only(table.serving)
    ready: BitSet = EMPTY
    while own:
        space = lowest(own)
        if table.lacks_at_most(table.seat, space, stand_ins):
            ready = plus(ready, space)
        own = without_lowest(own)
    return ready


def fulfil(position: Position, space: i64) -> None:
    """Discard the Order and its Ingredients, take back the Token, and collect its value and then the row's tip."""
    table = position.table
    _spend_action(table, FULFILLING)
    for kind, count in enumerate(table.still_needs(space)):
        if count:
            table.gain(table.seat, kind, -count)
            table.discarded += count
    card = _discard_order(table, space)
    payment = table.deck.values[card] + table.extra_dollars
    table.pay(table.seat, AN_ORDER, table.deck.values[card])
    if table.extra_dollars:
        table.pay(table.seat, A_SPECIAL, table.extra_dollars)
    events.FULFILLED.note(position, seat=table.seat, card=card, space=space, dollars=payment)
    _finish_serving(table)
    tips.collect(position, row_of(space))


def _discard_order(table: Tabletop, space: i64) -> i64:
    table.discarded += 1
    return table.lift(space)


def _finish_serving(table: Tabletop) -> None:
    table.serving = NONE
    table.stood_in.clear()
    table.extra_dollars = 0
    specials.discard_played(table)


def may_draw_special(table: Tabletop) -> bool:
    return table.may_take(DRAWING_A_SPECIAL) and table.specials_left()


def draw_special(position: Position) -> None:
    _spend_action(position.table, DRAWING_A_SPECIAL)
    specials.draw(position)


# 3. Time passes


def movable(table: Tabletop) -> BitSet:
    if table.must_reserve:
        return EMPTY
    return table.with_room_below()


def move_down(position: Position, space: i64) -> None:
    """An Order that leaves the last row is discarded, and whoever reserved it is fined."""
    table = position.table
    card, owner = table.orders[space], table.owners[space]
    if row_of(space) < LAST_ROW:
        table.put(below(space), table.lift(space), owner)
        events.MOVED.note(position, seat=table.seat, card=card, space=below(space))
        return
    _discard_order(table, space)
    fine = table.rules.fine
    if owner == NONE or fine == 0:
        events.WALKED_OUT.note(position, seat=table.seat, card=card, space=space)
    else:
        table.pay(owner, A_FINE, -fine)
        events.FINED.note(position, seat=owner, card=card, space=space, dollars=fine)
    # A duty that can no longer be met lapses.
    if not table.unclaimed():
        table.must_reserve = False


# 4. Clean up


def excess(table: Tabletop) -> i64:
    return max(0, table.ingredient_count(table.seat) - table.rules.hand_limit)


def clean_up(table: Tabletop) -> None:
    for _ in range(excess(table)):
        table.agenda.add(_GIVE_AWAY)
    table.agenda.add(_FINISH_TURN)


class GiveAway(Decision):
    """The giver picks each card and its receiver, who cannot refuse."""

    name: ClassVar[str] = "give"
    prompt: ClassVar[str] = "You hold too many Ingredients. Give one away."

    def amounts(self, table: Tabletop) -> dict[str, int]:
        return {"limit": table.rules.hand_limit}

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        kinds: BitSet = table.kinds_held[table.seat]
        for receiver in range(table.seats):
            if receiver != table.seat:
                legal.add_kinds(GIVE, receiver, kinds)

    def take(self, position: Position, verb: i64, target: i64) -> None:
        table = position.table
        receiver, kind = seat_and_kind(target)
        table.gain(table.seat, kind, -1)
        table.gain(receiver, kind, 1)
        events.GAVE.note(position, seat=table.seat, kind=kind, other=receiver)


# The end


class FinishTurn(Chore):
    """Play goes clockwise. Once a pile has run out, the game ends with the round."""

    def do(self, position: Position) -> None:
        table = position.table
        position.turn += 1
        if table.last_round and table.seat == table.last_seat():
            position.actor = NOBODY
        else:
            table.seat = (table.seat + 1) % table.seats
            table.agenda.add(BEGIN_TURN)


def standing(table: Tabletop, seat: i64) -> list[int]:
    """Most dollars, then fewer Ingredients, then more Specials. `GameState.winners` leaves out who resigned."""
    return [table.dollars[seat], -table.ingredient_count(seat), table.hand_sizes[seat]]


BEGIN_TURN: Final = BeginTurn()
_GIVE_AWAY: Final = GiveAway()
_FINISH_TURN: Final = FinishTurn()
