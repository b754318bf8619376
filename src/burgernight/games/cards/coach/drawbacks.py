"""What speaks against a move, where the table shows something."""

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.bots.appraisal import tip_worth
from burgernight.games.cards.coach.needs import name, own_wanting, rivals, value
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects
from burgernight.games.cards.rules.mat import LAST_ROW, row_of
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


def drawback(table: Tabletop, worse: int, better: int) -> Phrase | None:
    """Only what does not speak against `better` too."""
    (verb, target), (better_verb, better_target) = a.verb_and_target(worse), a.verb_and_target(better)
    if wastes_an_action(worse, better):
        return _against("unused")
    if verb == better_verb == a.RESERVE:
        return _of_reserving(table, target, better_target)
    if verb == better_verb == a.DRAW_FROM and table.top_kind(target) == table.top_kind(better_target):
        return _against("same", pile=target + 1) if table.piles[target] != table.piles[better_target] else None
    if verb == a.FULFIL and better_verb in (a.FULFIL, a.RESERVE) and table.lacking(table.seat, better_target) <= 1:
        return of_serving(table, target, value(table, better_target)) or _of_its_tip(table, target, better_target)
    if verb == a.MOVE_DOWN != better_verb:
        # The fault is the step that was left out, and not the Order that was moved.
        return None
    against = _of_move(table, worse)
    # Of two Specials, the one that can wait is named.
    also = None if verb == a.PLAY else _of_move(table, better)
    return None if against and also and against["key"] == also["key"] else against


def wastes_an_action(worse: int, better: int) -> bool:
    ends_turn = a.verb_and_target(worse)[0] in (a.MOVE_DOWN, a.END_TURN)
    return ends_turn and a.verb_and_target(better)[0] in (a.DRAW_FROM, a.DRAW_SPECIAL, a.FULFIL)


def of_serving(table: Tabletop, space: int, dollars: int) -> Phrase | None:
    """In place of an Order that pays so many dollars."""
    paid = value(table, space) + table.extra_dollars
    return _against("one_serving", order=name(table, space), dollars=paid) if paid < dollars else None


def _of_its_tip(table: Tabletop, space: int, better: int) -> Phrase | None:
    row, other_row, tips = row_of(space), row_of(better), table.rules.tips
    is_less = tips[row].name != tips[other_row].name and tip_worth(table, row) < tip_worth(table, other_row)
    return _against("one_serving.tip", order=name(table, space), row=row + 1) if is_less else None


def _of_move(table: Tabletop, action: int) -> Phrase | None:
    verb, target = a.verb_and_target(action)
    kinds = table.deck.kinds
    if verb == a.DRAW_FROM and table.reserved_by(table.seat):
        kind = table.top_kind(target)
        if own_wanting(table, table.seat, kind) == NONE:
            return _against("not_needed", seat=table.seat, ingredient=kinds[kind])
    if verb == a.LAY_FROM:
        kind = table.top_kind(target)
        if (space := own_wanting(table, table.seat, kind)) != NONE:
            return _against("laid", pile=target + 1, ingredient=kinds[kind], order=name(table, space))
    if (verb == a.MOVE_DOWN or isinstance(table.step, effects.PickToHurry)) and table.owners[target] == table.seat:
        if row_of(target) == LAST_ROW:
            key = "fined" if table.rules.fine else "walks_out"
            return _against(key, seat=table.seat, order=name(table, target), dollars=table.rules.fine)
        return _against("own_order", seat=table.seat, order=name(table, target))
    if verb == a.GIVE:
        receiver, kind = a.seat_and_kind(target)
        if (space := own_wanting(table, table.seat, kind, fewer=1)) != NONE:
            return _against("gave", seat=table.seat, ingredient=kinds[kind], order=name(table, space))
        if receiver in rivals(table) and (space := own_wanting(table, receiver, kind)) != NONE:
            return _against("helped", other=receiver, ingredient=kinds[kind], order=name(table, space))
    if verb == a.PLAY:
        return _against("spent", special=table.deck.specials[target].name) if not table.last_round else None
    if verb == a.DRAW_SPECIAL and table.actions_left == 1:
        return _against("last_action")
    return None


def _of_reserving(table: Tabletop, space: int, better: int) -> Phrase | None:
    lacking, order = table.lacking(table.seat, space), name(table, space)
    if lacking > table.lacking(table.seat, better):
        return _against("lacks", order=order, count=lacking)
    if value(table, space) < value(table, better):
        return _against("pays", order=order, dollars=value(table, space))
    return _against("lower", order=order, row=row_of(space) + 1) if row_of(space) > row_of(better) else None


def _against(key: str, **values: object) -> Phrase:
    return phrase(f"cards.against.{key}", **values)
