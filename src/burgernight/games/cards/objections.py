"""Why an action is illegal, as a phrase for the player who tried it."""

from burgernight.core.text import Phrase, phrase
from burgernight.games.cards import actions as a
from burgernight.games.cards import rules, specials
from burgernight.games.cards import table as t
from burgernight.games.cards.notation import TASK_NAMES
from burgernight.games.cards.table import Table


def objection(table: Table, hand: list[int], action: int) -> Phrase:
    key = _reason_key(table, hand, action)
    if key == "lacking":
        return _what_is_lacking(table, action - a.FULFIL)
    if key == "reserved":
        owner = table.owners[action % a.SPACES]
        return phrase("cards.why.yours") if owner == table.seat else phrase("cards.why.reserved", other=owner)
    return phrase(f"cards.why.{key}")


def _reason_key(table: Table, hand: list[int], action: int) -> str:
    if table.task > t.SERVE:
        return f"busy.{TASK_NAMES[table.task]}"
    if a.FULFIL <= action < a.MOVE_DOWN:
        return rules.why_not_fulfil(table, action - a.FULFIL)
    if a.PLAY <= action < a.REPLACE:
        return specials.why_not_play(table, hand, action - a.PLAY)
    if table.task == t.SERVE:
        return "finish_dish"
    if action < a.FULFIL:
        return rules.why_not_reserve(table, action - a.RESERVE)
    if action < a.PICK_ORDER:
        return rules.why_not_pass_time(table, action - a.MOVE_DOWN)
    if a.DRAW_FROM <= action < a.LAY_FROM:
        return rules.why_not_draw(table, action - a.DRAW_FROM)
    if action == a.DRAW_SPECIAL:
        return rules.why_not_draw_special(table)
    if action == a.END_TURN:
        return "must_reserve" if table.must_reserve else "time_must_pass"
    return "nothing_to_choose"


def _what_is_lacking(table: Table, space: int) -> Phrase:
    needs, held = table.still_needs(space), table.ingredients[table.seat]
    missing = [
        phrase("cards.why.more", count=needs[kind] - held[kind], ingredient=name)
        for kind, name in enumerate(table.deck.kinds)
        if needs[kind] > held[kind]
    ]
    return phrase("cards.why.lacking", missing=missing)


def tempting_actions(table: Table, hand: list[int]) -> list[int]:
    """Whatever lies on the table within reach: each Order, each pile and each Special in hand."""
    tempting = [a.DRAW_FROM + pile for pile in range(a.PILES)] + [a.DRAW_SPECIAL, a.END_TURN]
    for space in table.occupied():
        tempting += [(a.FULFIL if table.owners[space] == table.seat else a.RESERVE) + space, a.MOVE_DOWN + space]
    return tempting + [a.PLAY + special for special in range(len(hand)) if hand[special]]
