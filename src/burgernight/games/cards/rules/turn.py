"""The rules of a turn in Big Fat Burger, in the order of the rules page.

`reservable`, `drawable`, `servable` and `movable` give the set of spaces or piles that a move is allowed on.
"""

from typing import Final

from mypy_extensions import i64

from burgernight.core.state import NOBODY
from burgernight.games.cards.deck.contents import BONUS, TRACKS
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules.actions import PILES, ROWS
from burgernight.games.cards.rules.bitsets import lowest, only, without_lowest
from burgernight.games.cards.rules.constants import HAND_LIMIT
from burgernight.games.cards.rules.constants import TIPS as TIPS
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.tabletop import NONE, Tabletop

_STARTING_SPECIALS: Final = 2


def set_up(table: Tabletop) -> None:
    in_piles = len(table.deck.cards) - TRACKS - table.seats
    table.piles = [(in_piles + PILES - 1 - pile) // PILES for pile in range(PILES)]
    deal = [(t.DEAL_ORDER, track * ROWS) for track in range(TRACKS)]
    deal += [(t.DEAL_INGREDIENT, seat) for seat in range(table.seats)]
    deal += [(t.DEAL_SPECIAL, seat) for _ in range(_STARTING_SPECIALS) for seat in range(table.seats)]
    deal += [(t.SHOW_TOP_QUIETLY, pile) for pile in range(PILES)]
    table.schedule(t.BEGIN_TURN)
    for task, subject in reversed(deal):
        table.schedule(task, subject)


def begin_turn(position: Position) -> None:
    table = position.table
    table.actions_taken = 0
    table.actions_left = 2
    table.reserved_old_order = False
    table.schedule(t.SET_DUTY)
    position.note("cards.turn", table.seat)
    if not table.filled:
        for track in range(TRACKS - 1, -1, -1):
            table.schedule(t.REFILL, track * ROWS)


def set_duty(table: Tabletop) -> None:
    """Runs after any refill, since those Orders count as there from the turn's start."""
    table.new_orders.clear()
    table.must_reserve = table.free_tokens[table.seat] > 0 and table.unclaimed() != 0


def reservable(table: Tabletop) -> i64:
    if table.free_tokens[table.seat] == 0:
        return 0
    if not table.reserved_old_order:
        return table.unclaimed()
    new = 0
    for card in table.new_orders:
        if card in table.orders:
            new |= only(table.orders.index(card))
    return new & table.unclaimed()


def reserve(position: Position, space: int) -> None:
    table = position.table
    table.put(space, table.lift(space), table.seat)
    table.must_reserve = False
    if table.orders[space] not in table.new_orders:
        table.reserved_old_order = True
    position.note("cards.reserved", table.seat, table.orders[space], space)


def may_take(table: Tabletop, action: int) -> bool:
    return table.actions_left > 0 and not table.actions_taken & action


def spend_action(table: Tabletop, action: int) -> None:
    table.actions_taken |= action
    table.actions_left -= 1


def drawable(table: Tabletop) -> i64:
    return table.stocked_piles() if may_take(table, t.DREW_INGREDIENTS) else 0


def draw_ingredient(position: Position, pile: int) -> None:
    table = position.table
    if table.task == t.MAIN:
        spend_action(table, t.DREW_INGREDIENTS)
        table.schedule(t.DRAW_ONE)
    kind = table.deck.face_kind[table.tops[pile]]
    table.gain(table.seat, kind, 1)
    position.note("cards.drew", table.seat, kind, pile)
    _take_top(position, pile, t.SHOW_TOP)


def lay_order(position: Position, pile: int) -> None:
    table = position.table
    table.laying = table.tops[pile]
    position.note("cards.laying", table.seat, pile, table.subject)
    _take_top(position, pile, t.SHOW_TOP_QUIETLY if table.task == t.REFILL else t.SHOW_TOP)
    table.schedule(t.TURN_OVER, table.subject)


def _take_top(position: Position, pile: int, show_next: int) -> None:
    table = position.table
    table.tops[pile] = NONE
    table.piles[pile] -= 1
    if table.piles[pile]:
        table.schedule(show_next, pile)
    elif not table.last_round:
        table.last_round = True
        position.note("cards.last_round", table.seats - 1, pile)


def may_draw_special(table: Tabletop) -> bool:
    return may_take(table, t.DREW_SPECIAL) and table.specials_left()


def draw_special(table: Tabletop) -> None:
    spend_action(table, t.DREW_SPECIAL)
    table.schedule(t.DEAL_SPECIAL, table.seat)


def servable(table: Tabletop, stand_ins: int = 0) -> i64:
    return within_reach(table, stand_ins) if may_take(table, t.FULFILLED) else 0


def within_reach(table: Tabletop, stand_ins: int) -> i64:
    """The active player's Orders that lack no more than `stand_ins` Ingredients."""
    own = table.claims[table.seat] if table.serving == NONE else only(table.serving)
    ready = 0
    while own:
        space = lowest(own)
        if table.lacks_at_most(table.seat, space, stand_ins):
            ready |= only(space)
        own = without_lowest(own)
    return ready


def fulfil(position: Position, space: int) -> None:
    table = position.table
    spend_action(table, t.FULFILLED)
    needs = table.still_needs(space)
    for kind, count in enumerate(needs):
        table.gain(table.seat, kind, -count)
        table.discarded += count
    card = table.orders[space]
    payment = table.deck.cards[card].value
    for special in table.in_play:
        if table.deck.specials[special].effect == BONUS:
            payment += table.deck.specials[special].amount
    _discard_order(table, space)
    table.serving = NONE
    table.stood_in.clear()
    spend_specials(table)
    table.dollars[table.seat] += payment
    position.note("cards.fulfilled", table.seat, card, space, payment)
    _collect_tip(position, TIPS[space % ROWS])


def _discard_order(table: Tabletop, space: int) -> None:
    table.lift(space)
    table.discarded += 1


def _collect_tip(position: Position, tip: str) -> None:
    if tip == "dollars":
        tip_dollars(position, 2)
    elif tip == "choice":
        position.table.schedule(t.CHOOSE_TIP)
    else:
        count = 1 if tip == "one_special" else 2
        position.note("cards.tip.specials", position.table.seat, count)
        for _ in range(count):
            position.table.schedule(t.TIP_SPECIAL)


def tip_dollars(position: Position, dollars: int) -> None:
    position.table.dollars[position.table.seat] += dollars
    position.note("cards.tip.dollars", position.table.seat, dollars)


def tip_ingredients(position: Position) -> None:
    position.note("cards.tip.ingredients", position.table.seat, 2)
    position.table.schedule(t.DRAW_ONE)
    position.table.schedule(t.DRAW_ONE)


def tip_special(position: Position) -> None:
    if position.table.specials_left():
        position.table.schedule(t.DEAL_SPECIAL, position.table.seat)
    else:
        tip_dollars(position, 1)


def spend_specials(table: Tabletop) -> None:
    """A Special is discarded only after it has taken effect."""
    while table.in_play:
        table.used_specials[table.in_play.pop()] += 1


def movable(table: Tabletop) -> i64:
    return 0 if table.must_reserve else table.with_room_below()


def move_down(position: Position, space: int) -> None:
    table = position.table
    card, owner = table.orders[space], table.owners[space]
    if space % ROWS < ROWS - 1:
        table.put(space + 1, table.lift(space), owner)
        position.note("cards.moved", table.seat, card, space + 1)
        return
    _discard_order(table, space)
    if owner == NONE:
        position.note("cards.walked_out", table.seat, card, space)
    else:
        table.dollars[owner] -= 1
        position.note("cards.fined", owner, card, space)
    if not table.unclaimed():
        table.must_reserve = False


def clean_up(table: Tabletop) -> None:
    table.schedule(t.FINISH_TURN)
    for _ in range(table.ingredient_count(table.seat) - HAND_LIMIT):
        table.schedule(t.GIVE_AWAY)


def receivers(table: Tabletop) -> i64:
    """Everyone else, as a set of seats."""
    return (only(table.seats) - 1) ^ only(table.seat)


def give(position: Position, receiver: i64, kind: i64) -> None:
    table = position.table
    table.gain(table.seat, kind, -1)
    table.gain(receiver, kind, 1)
    position.note("cards.gave", table.seat, kind, receiver)


def finish_turn(position: Position) -> None:
    table = position.table
    position.turn += 1
    if table.last_round and table.seat == table.seats - 1:
        position.actor = NOBODY
    else:
        table.seat = table.seat + 1 if table.seat + 1 < table.seats else 0
        table.schedule(t.BEGIN_TURN)


def standing(table: Tabletop, seat: int) -> list[int]:
    """Most dollars, then fewer Ingredients, then more Specials."""
    return [table.dollars[seat], -table.ingredient_count(seat), table.hand_sizes[seat]]
