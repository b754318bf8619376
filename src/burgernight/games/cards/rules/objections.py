"""Why an action is illegal, as a phrase for the player who tried it. That it is illegal, the rules have decided."""

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, flow, piles, turn
from burgernight.games.cards.rules.pieces import PILES
from burgernight.games.cards.rules.tabletop import DRAWING, DRAWING_A_SPECIAL, FULFILLING, NONE, Tabletop


def objection(table: Tabletop, hand: list[int], action: int) -> Phrase:
    verb, target = a.verb_and_target(action)
    key = _reason_key(table, hand, verb, target)
    if key == "lacking":
        return _what_is_lacking(table, target)
    if key == "reserved":
        owner = table.owners[target]
        return phrase("cards.why.yours") if owner == table.seat else phrase("cards.why.reserved", other=owner)
    if key == "no_token":
        return phrase("cards.why.no_token", count=table.rules.tokens)
    return phrase(f"cards.why.{key}", **flow.decision(table).amounts(table))


def _reason_key(table: Tabletop, hand: list[int], verb: int, target: int) -> str:
    step = flow.decision(table)
    if isinstance(step, piles.DrawFromSamePile) and table.piles[step.pile]:
        return "same_pile"
    if not isinstance(step, flow.FreeChoice):
        return f"busy.{step.name}"
    if verb == a.FULFIL:
        return _against_serving(table, target)
    if verb == a.PLAY:
        return (effects.why_not_play(table, hand, target) if hand[target] else None) or "not_in_hand"
    if isinstance(step, flow.GoOnServing):
        return "finish_dish"
    if verb in (a.RESERVE, a.MOVE_DOWN) and table.orders[target] == NONE:
        return "no_order"
    if verb == a.RESERVE:
        if table.owners[target] != NONE:
            return "reserved"
        return "one_reservation" if table.free_tokens[table.seat] else "no_token"
    if verb == a.MOVE_DOWN:
        return "must_reserve" if table.must_reserve else "blocked"
    if verb == a.DRAW_FROM:
        return turn.why_not_take(table, DRAWING) or "empty_pile"
    if verb == a.DRAW_SPECIAL:
        return turn.why_not_take(table, DRAWING_A_SPECIAL) or "no_specials"
    if verb == a.END_TURN:
        return "must_reserve" if table.must_reserve else "time_must_pass"
    return "nothing_to_choose"


def _against_serving(table: Tabletop, space: int) -> str:
    if table.orders[space] == NONE:
        return "no_order"
    if table.owners[space] != table.seat:
        return "reserve_first" if table.owners[space] == NONE else "reserved"
    if table.serving not in (NONE, space):
        return "other_dish"
    return turn.why_not_take(table, FULFILLING) or "lacking"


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
    tempting = [a.action_of(a.DRAW_FROM, pile) for pile in range(PILES)] + [a.DRAW_SPECIAL, a.END_TURN]
    for space in table.occupied():
        verb = a.FULFIL if table.owners[space] == table.seat else a.RESERVE
        tempting += [a.action_of(verb, space), a.action_of(a.MOVE_DOWN, space)]
    return tempting + [a.action_of(a.PLAY, special) for special in range(len(hand)) if hand[special]]
