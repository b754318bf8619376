"""The Specials: when each can have an effect, what it may be aimed at, and what it does."""

from burgernight.games.cards import deck as d
from burgernight.games.cards import rules
from burgernight.games.cards import table as t
from burgernight.games.cards.actions import PICK_INGREDIENT, PICK_ORDER, REPLACE
from burgernight.games.cards.deck import MAX_KINDS, Deck
from burgernight.games.cards.position import Position
from burgernight.games.cards.table import NONE, Table


def stand_ins(deck: Deck, hand: list[int]) -> int:
    """How many Ingredients the Specials in a hand can stand in for."""
    count = 0
    for special in range(len(hand)):
        if hand[special] and deck.specials[special].effect == d.SUBSTITUTE:
            count += hand[special] * deck.specials[special].amount
    return count


def why_not_play(table: Table, hand: list[int], special: int) -> str:
    if not hand[special]:
        return "not_in_hand"
    effect = table.deck.specials[special].effect
    if effect == d.SUBSTITUTE or effect == d.BONUS:
        return _why_not_add_to_dish(table, hand, effect)
    if table.serving != NONE:
        return "finish_dish"
    if effect == d.THIRD_ACTION:
        return _why_not_third_action(table, hand)
    if effect == d.DRAW:
        return "" if table.cards_left() else "no_cards"
    if effect == d.STEAL or effect == d.DISCARD:
        return "" if _others_ingredients(table) else "nothing_to_take"
    if effect == d.HURRY:
        return "" if table.occupied() else "empty_mat"
    if effect == d.SWAP_ORDERS:
        return "" if len(table.occupied()) > 1 else "two_orders"
    return "" if table.reserved_by(table.seat) and _others_tokens(table) else "two_tokens"


def _why_not_add_to_dish(table: Table, hand: list[int], effect: int) -> str:
    if table.serving != NONE:
        return "" if effect == d.BONUS or any(table.still_needs(table.serving)) else "all_sauce"
    if table.free_tokens[table.seat] == t.TOKENS:
        return "reserve_first"
    return rules.why_not_act(table, t.FULFILLED) or ("" if _dishes(table, stand_ins(table.deck, hand)) else "no_dish")


def _why_not_third_action(table: Table, hand: list[int]) -> str:
    if table.actions_left:
        return "third_action_given" if table.actions_taken.bit_count() == 2 else "actions_left"
    if not table.actions_taken & t.DREW_INGREDIENTS:
        possible = table.cards_left()
    elif not table.actions_taken & t.DREW_SPECIAL:
        possible = table.specials_left()
    elif not table.actions_taken & t.FULFILLED:
        cover = stand_ins(table.deck, hand)
        possible = any(table.lacking(table.seat, space) <= cover for space in table.reserved_by(table.seat))
    else:
        possible = False
    return "" if possible else "no_third_action"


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


def _first_task(effect: int) -> int:
    if effect == d.DRAW:
        return t.DRAW_ONE
    if effect == d.STEAL:
        return t.PICK_TO_STEAL
    if effect == d.DISCARD:
        return t.PICK_TO_DISCARD
    if effect == d.HURRY:
        return t.PICK_TO_HURRY
    return t.PICK_FIRST_ORDER if effect == d.SWAP_ORDERS else t.PICK_OWN_TOKEN


def targets(table: Table, hand: list[int]) -> list[int]:
    """The actions that aim the Special in play."""
    task = table.task
    if task == t.PICK_TO_STEAL or task == t.PICK_TO_DISCARD:
        return _others_ingredients(table)
    if task == t.STAND_IN:
        return _replaceable(table, stand_ins(table.deck, hand) + table.subject)
    if task == t.PICK_DISH:
        spaces = _dishes(table, stand_ins(table.deck, hand) + table.subject)
    elif task == t.PICK_TO_HURRY:
        spaces = [space for space in table.occupied() if table.can_move_down(space)]
    elif task == t.PICK_FIRST_ORDER:
        spaces = table.occupied()
    elif task == t.PICK_SECOND_ORDER:
        spaces = [space for space in table.occupied() if space != table.subject]
    elif task == t.PICK_OWN_TOKEN:
        spaces = table.reserved_by(table.seat)
    else:
        spaces = _others_tokens(table)
    return [PICK_ORDER + space for space in spaces]


def _dishes(table: Table, cover: int) -> list[int]:
    return [space for space in table.reserved_by(table.seat) if not rules.why_not_fulfil(table, space, cover)]


def _replaceable(table: Table, cover: int) -> list[int]:
    """An Ingredient that the player holds may be saved, if the Order can still be completed afterwards."""
    needs = table.still_needs(table.serving)
    held = table.ingredients[table.seat]
    to_spare = cover > table.lacking(table.seat, table.serving)
    return [REPLACE + kind for kind in range(len(needs)) if needs[kind] > (0 if to_spare else held[kind])]


def _others_ingredients(table: Table) -> list[int]:
    return [
        PICK_INGREDIENT + seat * MAX_KINDS + kind
        for seat in range(table.seats)
        if seat != table.seat
        for kind in range(len(table.deck.kinds))
        if table.ingredients[seat][kind]
    ]


def _others_tokens(table: Table) -> list[int]:
    return [space for space in table.occupied() if table.owners[space] != NONE and table.owners[space] != table.seat]


def stand_in_for(position: Position, kind: int) -> None:
    table = position.table
    table.stood_in.append(kind)
    position.note("cards.stood_in", table.seat, kind, table.in_play[-1])
    if table.subject > 1 and any(table.still_needs(table.serving)):
        table.schedule(t.STAND_IN, table.subject - 1)


def pick_ingredient(position: Position, victim: int, kind: int) -> None:
    table = position.table
    table.ingredients[victim][kind] -= 1
    if table.task == t.PICK_TO_STEAL:
        table.ingredients[table.seat][kind] += 1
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
        rules.move_down(position, space)
    elif task == t.PICK_FIRST_ORDER:
        table.schedule(t.PICK_SECOND_ORDER, space)
    elif task == t.PICK_OWN_TOKEN:
        table.schedule(t.PICK_OTHER_TOKEN, space)
    elif task == t.PICK_SECOND_ORDER:
        position.note("cards.swapped_orders", table.seat, table.orders[first], table.orders[space])
        rules.swap_spaces(table, first, space)
    else:
        position.note("cards.swapped_tokens", table.seat, table.orders[first], table.orders[space], table.owners[space])
        table.owners[first], table.owners[space] = table.owners[space], table.owners[first]
