"""A move in words, and what speaks for it. There is no "you" in them, so that a review can say them of anyone."""

from typing import Final

from burgernight.core.coach import Reason
from burgernight.core.shapes import Mark, Phrase
from burgernight.core.text import catalogue, phrase
from burgernight.games.cards.bots.appraisal import prospect
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, flow, turn
from burgernight.games.cards.rules.mat import LAST_ROW, row_of, space_text, track_of
from burgernight.games.cards.rules.pieces import slug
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


def move_words(table: Tabletop, action: int) -> Phrase:
    verb, target = a.verb_and_target(action)
    key, deck = f"cards.do.{_VERBS[verb]}", table.deck
    if verb in a.ON_A_SPACE:
        return phrase(key, order=_name(table, target), track=track_of(target) + 1)
    if verb in a.ON_A_PILE:
        return phrase(key, pile=target + 1, ingredient=deck.kinds[table.top_kind(target)])
    if verb == a.PLAY:
        return phrase(key, special=deck.specials[target].name)
    if verb == a.REPLACE:
        return phrase(key, ingredient=deck.kinds[target])
    if verb in a.ON_A_SEAT_AND_KIND:
        seat, kind = a.seat_and_kind(target)
        key = "cards.do.bin" if isinstance(table.step, effects.PickToDiscard) else key
        return phrase(key, other=seat, ingredient=deck.kinds[kind])
    return phrase(key, **flow.decision(table).amounts(table))


def explain(view: CardsSeatView, better: int, worse: int | None = None) -> Reason:
    """Why a legal action is good, or is better than another."""
    why = reason(view, better) if worse is None else reason_against(view, worse, better)
    return Reason(why, _move_marks(view.table, better))


def _move_marks(table: Tabletop, action: int) -> list[Mark]:
    verb, target = a.verb_and_target(action)
    if verb in a.ON_A_SPACE:
        return [{"of": "order", "id": space_text(target)}]
    if verb in a.ON_A_PILE:
        return [{"of": "pile", "id": str(target + 1)}]
    if verb == a.PLAY:
        return [{"of": "special", "id": slug(table.deck.specials[target].name)}]
    if verb in a.ON_A_SEAT_AND_KIND:
        seat, kind = a.seat_and_kind(target)
        holder = table.seat if verb == a.GIVE else seat
        return [{"of": "ingredient", "id": table.deck.kinds[kind], "seat": holder}, {"of": "player", "seat": seat}]
    return [{"of": "specials"}] if verb == a.DRAW_SPECIAL else []


def reason(view: CardsSeatView, action: int) -> Phrase:
    """For an effect that the coach has no words of its own for, the reason is that the move did best."""
    table, step = view.table, view.table.step
    verb, target = a.verb_and_target(action)
    if len(view.legal_actions) == 1:
        return _because("only")
    if verb == a.RESERVE or isinstance(step, effects.PickOtherToken):
        lacking = table.lacking(table.seat, target)
        return _because("lacks" if lacking else "ready", count=lacking, dollars=_value(table, target))
    if verb == a.FULFIL or isinstance(step, effects.PickDish):
        tipped = table.rules.tips[row_of(target)].name != "none"
        return _because("serve" if tipped else "serve.no_tip", dollars=_value(table, target), row=row_of(target) + 1)
    if verb == a.MOVE_DOWN or isinstance(step, effects.PickToHurry):
        return _why_move(table, target)
    if isinstance(step, effects.PickOwnToken):
        return _because("trade")
    if isinstance(step, effects.PickFirstOrder | effects.PickSecondOrder):
        return _because("swap")
    if verb == a.DRAW_FROM:
        return _why_take(table, table.top_kind(target), NONE)
    if isinstance(step, effects.PickToSteal | effects.PickToDiscard):
        victim, kind = a.seat_and_kind(target)
        return _why_take(table, kind, victim)
    if verb == a.REPLACE:
        return _because("replace" if _lacks(table, table.seat, table.serving, target) else "save")
    if verb == a.DRAW_SPECIAL and turn.drawable(table):
        return _because("special.over_piles")
    key = f"play.{table.deck.specials[target].effect}" if verb == a.PLAY else _VERBS[verb]
    words = _because(key, **flow.decision(table).amounts(table))
    return words if words["key"] in catalogue() else _because("best")


def reason_against(view: CardsSeatView, played: int, better: int) -> Phrase:
    """What speaks for one move may speak for both."""
    table = view.table
    (verb, pile), (other_verb, other_pile) = a.verb_and_target(played), a.verb_and_target(better)
    if verb == other_verb == a.DRAW_FROM and table.top_kind(pile) == table.top_kind(other_pile):
        return _because("other_pile")
    return reason(view, better)


def _why_move(table: Tabletop, space: int) -> Phrase:
    owner = table.owners[space]
    if owner in (NONE, table.seat) and row_of(space) == 0 and not table.last_round:
        return _because("down.room")
    if owner == NONE:
        return _because("down.free")
    if owner == table.seat:
        return _because("down.own")
    if not _is_rival(table, owner):
        return _because("down.resigned", other=owner)
    if row_of(space) < LAST_ROW:
        return _because("down.rival", other=owner)
    fine = table.rules.fine
    return _because("down.fine", other=owner, dollars=fine) if fine else _because("down.lost", other=owner)


def _why_take(table: Tabletop, kind: int, victim: int) -> Phrase:
    """From a pile, or from `victim`."""
    keeps = not isinstance(table.step, effects.PickToDiscard)
    if keeps:
        held = table.ingredients[table.seat]
        for spaces in (table.reserved_by(table.seat), table.free_orders()):
            if wanting := [space for space in spaces if _lacks(table, table.seat, space, kind)]:
                return _because("needed", order=_name(table, max(wanting, key=lambda at: prospect(table, at, held))))
    for space in table.occupied():
        owner = table.owners[space]
        if _is_rival(table, owner) and victim in (NONE, owner) and table.still_needs(space)[kind]:
            return _because("denies", other=owner, order=_name(table, space))
    if keeps:
        return _because("stock")
    return _because("setback") if _is_rival(table, victim) else _because("harmless", other=victim)


def _is_rival(table: Tabletop, seat: int) -> bool:
    return seat not in (NONE, table.seat) and not table.has_resigned(seat)


def _lacks(table: Tabletop, seat: int, space: int, kind: int) -> bool:
    return table.still_needs(space)[kind] > table.ingredients[seat][kind]


def _because(key: str, **values: object) -> Phrase:
    return phrase(f"cards.coach.{key}", **values)


def _name(table: Tabletop, space: int) -> str:
    return table.deck.cards[table.orders[space]].order


def _value(table: Tabletop, space: int) -> int:
    return table.deck.cards[table.orders[space]].value
