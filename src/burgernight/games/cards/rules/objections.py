"""Why an action is illegal, as a phrase for the player who tried it. That it is illegal, the rules have decided."""

from typing import Final

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.deck import contents as d
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules import turn
from burgernight.games.cards.rules.bitsets import size
from burgernight.games.cards.rules.notation import TASK_NAMES
from burgernight.games.cards.rules.tabletop import NONE, Tabletop

_NO_TARGET: Final = {
    d.DRAW: "no_cards",
    d.STEAL: "nothing_to_take",
    d.DISCARD: "nothing_to_take",
    d.HURRY: "empty_mat",
    d.SWAP_ORDERS: "two_orders",
    d.SWAP_TOKENS: "two_tokens",
}


def objection(table: Tabletop, hand: list[int], action: int) -> Phrase:
    key = _reason_key(table, hand, action)
    if key == "lacking":
        return _what_is_lacking(table, action - a.FULFIL)
    if key == "reserved":
        owner = table.owners[action % a.SPACES]
        return phrase("cards.why.yours") if owner == table.seat else phrase("cards.why.reserved", other=owner)
    return phrase(f"cards.why.{key}")


def _reason_key(table: Tabletop, hand: list[int], action: int) -> str:
    if table.task > t.SERVE:
        return f"busy.{TASK_NAMES[table.task]}"
    if a.FULFIL <= action < a.MOVE_DOWN:
        return _against_serving(table, action - a.FULFIL)
    if a.PLAY <= action < a.REPLACE:
        return _against_playing(table, action - a.PLAY) if hand[action - a.PLAY] else "not_in_hand"
    if table.task == t.SERVE:
        return "finish_dish"
    if action < a.PICK_ORDER and table.orders[action % a.SPACES] == NONE:
        return "no_order"
    if action < a.FULFIL:
        if table.owners[action - a.RESERVE] != NONE:
            return "reserved"
        return "one_reservation" if table.free_tokens[table.seat] else "no_token"
    if action < a.PICK_ORDER:
        return "must_reserve" if table.must_reserve else "blocked"
    if a.DRAW_FROM <= action < a.LAY_FROM:
        return _against_acting(table, t.DREW_INGREDIENTS) or "empty_pile"
    if action == a.DRAW_SPECIAL:
        return _against_acting(table, t.DREW_SPECIAL) or "no_specials"
    if action == a.END_TURN:
        return "must_reserve" if table.must_reserve else "time_must_pass"
    return "nothing_to_choose"


def _against_acting(table: Tabletop, action: int) -> str:
    if turn.may_take(table, action):
        return ""
    return "action_repeated" if table.actions_taken & action else "no_actions"


def _against_serving(table: Tabletop, space: int) -> str:
    if table.orders[space] == NONE:
        return "no_order"
    if table.owners[space] != table.seat:
        return "reserve_first" if table.owners[space] == NONE else "reserved"
    if table.serving not in (NONE, space):
        return "other_dish"
    return _against_acting(table, t.FULFILLED) or "lacking"


def _against_playing(table: Tabletop, special: int) -> str:
    effect = table.deck.specials[special].effect
    if table.serving != NONE:
        return "all_sauce" if effect == d.SUBSTITUTE else "finish_dish"
    if effect in (d.SUBSTITUTE, d.BONUS):
        return (_against_acting(table, t.FULFILLED) or "no_dish") if table.claims[table.seat] else "reserve_first"
    if effect == d.THIRD_ACTION:
        if not table.actions_left:
            return "no_third_action"
        return "third_action_given" if size(table.actions_taken) == 2 else "actions_left"
    return _NO_TARGET[effect]


def _what_is_lacking(table: Tabletop, space: int) -> Phrase:
    needs, held = table.still_needs(space), table.ingredients[table.seat]
    missing = [
        phrase("cards.why.more", count=needs[kind] - held[kind], ingredient=name)
        for kind, name in enumerate(table.deck.kinds)
        if needs[kind] > held[kind]
    ]
    return phrase("cards.why.lacking", missing=missing)


def tempting_actions(table: Tabletop, hand: list[int]) -> list[int]:
    """Whatever lies on the table within reach: each Order, each pile and each Special in hand."""
    tempting = [a.DRAW_FROM + pile for pile in range(a.PILES)] + [a.DRAW_SPECIAL, a.END_TURN]
    for space in table.occupied():
        tempting += [(a.FULFIL if table.owners[space] == table.seat else a.RESERVE) + space, a.MOVE_DOWN + space]
    return tempting + [a.PLAY + special for special in range(len(hand)) if hand[special]]
