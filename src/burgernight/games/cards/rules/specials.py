"""The Specials: when each can have an effect, what it may be aimed at, and what it does."""

from mypy_extensions import i64

from burgernight.games.cards.deck import contents as d
from burgernight.games.cards.deck.contents import MAX_KINDS, Deck
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules import turn
from burgernight.games.cards.rules.actions import PICK_INGREDIENT, PICK_ORDER, REPLACE
from burgernight.games.cards.rules.bitsets import actions_on, add_actions, only, without_lowest
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


def stand_ins(deck: Deck, hand: list[int]) -> int:
    """How many Ingredients the Specials in a hand can stand in for."""
    count = 0
    for special, copies in enumerate(hand):
        if copies and deck.specials[special].effect == d.SUBSTITUTE:
            count += copies * deck.specials[special].amount
    return count


def playable(table: Tabletop, hand: list[int]) -> i64:
    """The set of Specials in the active player's hand that can have an effect now."""
    found: i64 = 0
    if table.hand_sizes[table.seat]:
        for special, copies in enumerate(hand):
            if copies and _can_have_effect(table, hand, table.deck.specials[special].effect):
                found |= only(special)
    return found


def _can_have_effect(table: Tabletop, hand: list[int], effect: str) -> bool:
    if table.serving != NONE:
        return effect == d.BONUS or (effect == d.SUBSTITUTE and any(table.still_needs(table.serving)))
    if effect == d.SUBSTITUTE or effect == d.BONUS:
        return turn.may_take(table, t.FULFILLED) and _could_serve(table, hand)
    if effect == d.THIRD_ACTION:
        return table.actions_left == 0 and _has_third_action(table, hand)
    if effect == d.DRAW:
        return table.cards_left()
    if effect == d.STEAL or effect == d.DISCARD:
        return others_hold_ingredients(table)
    if effect == d.HURRY:
        return table.filled != 0
    if effect == d.SWAP_ORDERS:
        return without_lowest(table.filled) != 0
    return table.claims[table.seat] != 0 and others_tokens(table) != 0


def _could_serve(table: Tabletop, hand: list[int]) -> bool:
    return table.claims[table.seat] != 0 and turn.within_reach(table, stand_ins(table.deck, hand)) != 0


def _has_third_action(table: Tabletop, hand: list[int]) -> bool:
    if not table.actions_taken & t.DREW_INGREDIENTS:
        return table.cards_left()
    if not table.actions_taken & t.DREW_SPECIAL:
        return table.specials_left()
    return not table.actions_taken & t.FULFILLED and _could_serve(table, hand)


def play(position: Position, special: int) -> None:
    table = position.table
    card = table.deck.specials[special]
    position.hands[table.seat][special] -= 1
    table.hand_sizes[table.seat] -= 1
    table.in_play.append(special)
    position.note("cards.played", table.seat, special)
    if card.effect == d.SUBSTITUTE or card.effect == d.BONUS:
        cover = card.amount if card.effect == d.SUBSTITUTE else 0
        if cover:
            table.schedule(t.STAND_IN, cover)
        if table.serving == NONE:
            table.schedule(t.PICK_DISH, cover)
        return
    table.schedule(t.SPEND_SPECIALS)
    if card.effect == d.THIRD_ACTION:
        table.actions_left += 1
        return
    for _ in range(card.amount):
        table.schedule(_first_task(card.effect))


def _first_task(effect: str) -> int:
    if effect == d.DRAW:
        return t.DRAW_ONE
    if effect == d.STEAL:
        return t.PICK_TO_STEAL
    if effect == d.DISCARD:
        return t.PICK_TO_DISCARD
    if effect == d.HURRY:
        return t.PICK_TO_HURRY
    return t.PICK_FIRST_ORDER if effect == d.SWAP_ORDERS else t.PICK_OWN_TOKEN


def targets(table: Tabletop, hand: list[int]) -> list[int]:
    """The actions that aim the Special in play."""
    task = table.task
    if task == t.PICK_TO_STEAL or task == t.PICK_TO_DISCARD:
        return _others_ingredients(table)
    if task == t.STAND_IN:
        return _replaceable(table, stand_ins(table.deck, hand) + table.subject)
    if task == t.PICK_DISH:
        spaces = turn.servable(table, stand_ins(table.deck, hand) + table.subject)
    elif task == t.PICK_TO_HURRY:
        spaces = table.with_room_below()
    elif task == t.PICK_FIRST_ORDER:
        spaces = table.filled
    elif task == t.PICK_SECOND_ORDER:
        spaces = table.filled ^ only(table.subject)
    elif task == t.PICK_OWN_TOKEN:
        spaces = table.claims[table.seat]
    else:
        spaces = others_tokens(table)
    return actions_on(PICK_ORDER, spaces)


def _replaceable(table: Tabletop, cover: int) -> list[int]:
    """An Ingredient that the player holds may be saved, if the Order can still be completed afterwards."""
    needs = table.still_needs(table.serving)
    held = table.ingredients[table.seat]
    to_spare = cover > table.lacking(table.seat, table.serving)
    return [REPLACE + kind for kind in range(len(needs)) if needs[kind] > (0 if to_spare else held[kind])]


def _others_ingredients(table: Tabletop) -> list[int]:
    picks: list[int] = []
    for seat in range(table.seats):
        if seat != table.seat:
            add_actions(picks, PICK_INGREDIENT + seat * MAX_KINDS, table.kinds_held[seat])
    return picks


def others_hold_ingredients(table: Tabletop) -> bool:
    return any(seat != table.seat and table.kinds_held[seat] != 0 for seat in range(table.seats))


def others_tokens(table: Tabletop) -> int:
    return table.claimed ^ table.claims[table.seat]


def stand_in_for(position: Position, kind: int) -> None:
    table = position.table
    table.stood_in.append(kind)
    position.note("cards.stood_in", table.seat, kind, table.in_play[-1])
    if table.subject > 1 and any(table.still_needs(table.serving)):
        table.schedule(t.STAND_IN, table.subject - 1)


def pick_ingredient(position: Position, victim: int, kind: int) -> None:
    table = position.table
    table.gain(victim, kind, -1)
    if table.task == t.PICK_TO_STEAL:
        table.gain(table.seat, kind, 1)
        position.note("cards.stole", table.seat, kind, victim)
    else:
        table.discarded += 1
        position.note("cards.binned", table.seat, kind, victim)


def pick_order(position: Position, space: int) -> None:
    table = position.table
    task, first = table.task, table.subject
    if task == t.PICK_DISH:
        table.serving = space
    elif task == t.PICK_TO_HURRY:
        turn.move_down(position, space)
    elif task == t.PICK_FIRST_ORDER:
        table.schedule(t.PICK_SECOND_ORDER, space)
    elif task == t.PICK_OWN_TOKEN:
        table.schedule(t.PICK_OTHER_TOKEN, space)
    else:
        _swap(position, first, space, task == t.PICK_SECOND_ORDER)


def _swap(position: Position, first: int, second: int, orders_too: bool) -> None:
    table = position.table
    first_owner, second_owner = table.owners[first], table.owners[second]
    first_card, second_card = table.lift(first), table.lift(second)
    table.put(first, second_card if orders_too else first_card, second_owner)
    table.put(second, first_card if orders_too else second_card, first_owner)
    if orders_too:
        position.note("cards.swapped_orders", table.seat, first_card, second_card)
    else:
        position.note("cards.swapped_tokens", table.seat, first_card, second_card, second_owner)
