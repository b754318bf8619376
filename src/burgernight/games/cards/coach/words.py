"""A move in words, and what speaks for it. There is no "you" in them, so that a review can say them of anyone."""

from typing import Final

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.bots.appraisal import prospect
from burgernight.games.cards.deck.contents import MAX_KINDS
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules import turn
from burgernight.games.cards.rules.bitsets import only
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.games.cards.rules.tabletop import NONE, Tabletop

_VERBS: Final = {
    a.RESERVE: "reserve",
    a.FULFIL: "fulfil",
    a.MOVE_DOWN: "move",
    a.PICK_ORDER: "pick",
    a.DRAW_FROM: "draw",
    a.LAY_FROM: "lay",
    a.DRAW_SPECIAL: "special",
    a.END_TURN: "end",
    a.TIP_DOLLAR: "tip_dollar",
    a.TIP_INGREDIENTS: "tip_ingredients",
    a.PLAY: "play",
    a.REPLACE: "replace",
    a.PICK_INGREDIENT: "take",
    a.GIVE: "give",
}


def _parts(action: int) -> tuple[str, int]:
    """The verb and its object."""
    first = max(start for start in _VERBS if start <= action)
    return _VERBS[first], action - first


def move_words(table: Tabletop, action: int) -> Phrase:
    verb, subject = _parts(action)
    key, deck = f"cards.do.{verb}", table.deck
    if action < a.DRAW_FROM:
        return phrase(key, order=_name(table, subject), track=subject // a.ROWS + 1)
    if verb in ("draw", "lay"):
        return phrase(key, pile=subject + 1, ingredient=deck.kinds[deck.face_kind[table.tops[subject]]])
    if verb == "play":
        return phrase(key, special=deck.specials[subject].name)
    if verb == "replace":
        return phrase(key, ingredient=deck.kinds[subject])
    if verb in ("take", "give"):
        key = "cards.do.bin" if table.task == t.PICK_TO_DISCARD else key
        return phrase(key, other=subject // MAX_KINDS, ingredient=deck.kinds[subject % MAX_KINDS])
    return phrase(key)


def reason(view: CardsSeatView, action: int) -> Phrase:
    table = view.table
    verb, subject = _parts(action)
    if len(view.legal_actions) == 1:
        return _because("only")
    if verb == "reserve" or table.task == t.PICK_OTHER_TOKEN:
        lacking = table.lacking(table.seat, subject)
        return _because("lacks" if lacking else "ready", count=lacking, dollars=_value(table, subject))
    if verb == "fulfil" or table.task == t.PICK_DISH:
        return _because("serve", dollars=_value(table, subject), row=subject % a.ROWS + 1)
    if verb == "move" or table.task == t.PICK_TO_HURRY:
        return _why_move(table, subject)
    if verb == "pick":
        return _because("trade" if table.task == t.PICK_OWN_TOKEN else "swap")
    if verb == "draw":
        return _why_take(table, table.deck.face_kind[table.tops[subject]], NONE)
    if verb == "take":
        return _why_take(table, subject % MAX_KINDS, subject // MAX_KINDS)
    if verb == "play":
        return _because(f"play.{table.deck.specials[subject].effect}")
    if verb == "replace":
        return _because("replace" if _lacks(table, table.seat, table.serving, subject) else "save")
    if verb == "special" and turn.drawable(table):
        return _because("special.over_piles")
    return _because(verb)


def reason_against(view: CardsSeatView, played: int, better: int) -> Phrase:
    """What speaks for one move may speak for both."""
    table = view.table
    (verb, subject), (other_verb, other) = _parts(played), _parts(better)
    if verb == other_verb == "draw" and len({table.deck.face_kind[table.tops[pile]] for pile in (subject, other)}) == 1:
        return _because("other_pile")
    return reason(view, better)


def _why_move(table: Tabletop, space: int) -> Phrase:
    owner = table.owners[space]
    if owner in (NONE, table.seat) and space % a.ROWS == 0 and not table.last_round:
        return _because("down.room")
    if owner == NONE:
        return _because("down.free")
    if owner == table.seat:
        return _because("down.own")
    if not _is_rival(table, owner):
        return _because("down.resigned", other=owner)
    return _because("down.fine" if space % a.ROWS == a.ROWS - 1 else "down.rival", other=owner)


def _why_take(table: Tabletop, kind: int, victim: int) -> Phrase:
    """From a pile, or from `victim`."""
    if table.task != t.PICK_TO_DISCARD:
        held = table.ingredients[table.seat]
        for spaces in (table.reserved_by(table.seat), table.free_orders()):
            if wanting := [space for space in spaces if _lacks(table, table.seat, space, kind)]:
                return _because("needed", order=_name(table, max(wanting, key=lambda at: prospect(table, at, held))))
    for space in table.occupied():
        owner = table.owners[space]
        if _is_rival(table, owner) and victim in (NONE, owner) and table.still_needs(space)[kind]:
            return _because("denies", other=owner, order=_name(table, space))
    if table.task != t.PICK_TO_DISCARD:
        return _because("stock")
    return _because("setback") if _is_rival(table, victim) else _because("harmless", other=victim)


def _is_rival(table: Tabletop, seat: int) -> bool:
    return seat not in (NONE, table.seat) and not table.resigned & only(seat)


def _lacks(table: Tabletop, seat: int, space: int, kind: int) -> bool:
    return table.still_needs(space)[kind] > table.ingredients[seat][kind]


def _because(key: str, **values: object) -> Phrase:
    return phrase(f"cards.coach.{key}", **values)


def _name(table: Tabletop, space: int) -> str:
    return table.deck.cards[table.orders[space]].order


def _value(table: Tabletop, space: int) -> int:
    return table.deck.cards[table.orders[space]].value
