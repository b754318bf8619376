"""What speaks for a move: one fact of the position, with the cards and players that it is about."""

from collections import Counter
from collections.abc import Sequence

from burgernight.core.bitsets import has, listed
from burgernight.core.coach import Reason
from burgernight.core.shapes import Mark, Phrase
from burgernight.core.text import catalogue, phrase
from burgernight.games.cards.bots.appraisal import tip_worth
from burgernight.games.cards.coach import marks
from burgernight.games.cards.coach.needs import missing, name, own_wanting, piles_with, rivals, value, wanting
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, flow, turn
from burgernight.games.cards.rules.mat import LAST_ROW, row_of, track_of
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.games.cards.rules.tabletop import DRAWING, DRAWING_A_SPECIAL, FULFILLING, NONE, Tabletop


def merit(view: CardsSeatView, action: int) -> Reason:
    """For an effect that the coach has no words of its own for, the reason is that the move looks best."""
    table, step = view.table, view.table.step
    verb, target = a.verb_and_target(action)
    if verb == a.RESERVE or isinstance(step, effects.PickOtherToken):
        return _of_blocking(view, target) or _with_a_rival(table, target, _of_reserving(view, target))
    if verb == a.FULFIL:
        tipped = table.rules.tips[row_of(target)].name != "none"
        dollars = value(table, target) + table.extra_dollars
        return _about(table, target, "serve" if tipped else "serve.no_tip", dollars=dollars, row=row_of(target) + 1)
    if isinstance(step, effects.PickDish):
        return _of_serving_with_a_special(table, target)
    if verb == a.MOVE_DOWN or isinstance(step, effects.PickToHurry):
        return _of_moving(table, target)
    if isinstance(step, effects.PickOwnToken):
        return _about(table, target, "trade")
    if isinstance(step, effects.PickSecondOrder):
        return swap_merit(table, step.first, target)
    if isinstance(step, effects.PickFirstOrder):
        return _about(table, target, "swap.first")
    if verb == a.DRAW_FROM:
        return _of_drawing(view, target)
    if verb == a.LAY_FROM:
        return _of_laying(table, target)
    if isinstance(step, effects.PickToSteal | effects.PickToDiscard):
        return _of_taking(table, *a.seat_and_kind(target))
    if verb == a.GIVE:
        return _of_giving(table, *a.seat_and_kind(target))
    if verb == a.REPLACE:
        key = "replace" if target in missing(table, table.serving) else "save"
        return _about(table, table.serving, key, ingredient=table.deck.kinds[target])
    if verb == a.PLAY:
        return _of_playing(view, target)
    if verb == a.DRAW_SPECIAL:
        return _of_drawing_a_special(table)
    if verb in (a.TIP_DOLLAR, a.TIP_INGREDIENTS):
        amounts = flow.decision(table).amounts(table)
        if verb == a.TIP_DOLLAR:
            return _because("tip_dollar", (), **amounts)
        return _needed_on_a_pile(table) or _because("tip_ingredients", (), **amounts)
    return _because("end" if verb == a.END_TURN else "best")


def swap_merit(table: Tabletop, first: int, second: int) -> Reason:
    def goes(space: int, to: int) -> Phrase:
        owner = table.owners[space]
        whose = {} if owner == NONE else {"other": owner}
        key = "cards.coach.goes.reserved" if whose else "cards.coach.goes"
        return phrase(key, order=name(table, space), track=track_of(to) + 1, row=row_of(to) + 1, **whose)

    marked = [marks.order(first), marks.order(second)]
    swap = _because("swap", marked, first=goes(first, second), second=goes(second, first))
    gains = [gain for space, to in [(first, second), (second, first)] if (gain := _gain_of_moving(table, space, to))]
    for gain in gains:
        swap = _because("both", marked, first=swap.why, second=gain)
    return swap


def _gain_of_moving(table: Tabletop, space: int, to: int) -> Phrase | None:
    """What the active player gains if a reserved Order changes its row."""
    owner, tips, row, new_row = table.owners[space], table.rules.tips, row_of(space), row_of(to)
    change = tip_worth(table, new_row) - tip_worth(table, row) if tips[new_row].name != tips[row].name else 0
    if owner == table.seat and (change > 0 or new_row < row):
        return phrase("cards.coach.swap.tip" if change > 0 else "cards.coach.swap.time", other=owner)
    if owner in rivals(table) and (change < 0 or new_row > row):
        return phrase("cards.coach.swap.less_tip" if change < 0 else "cards.coach.swap.less_time", other=owner)
    return None


def _of_blocking(view: CardsSeatView, space: int) -> Reason | None:
    """In a player's last turn, an Order that they cannot serve is taken only so that nobody else can."""
    table = view.table
    to_come = [rival for rival in _still_to_play(table) if table.owners[space] in (NONE, rival)]
    if not table.last_round or not to_come or _may_still_serve(view):
        return None
    rival = min(to_come, key=lambda rival: table.lacking(rival, space))
    return _about(table, space, "blocks", [marks.player(rival)], other=rival, dollars=value(table, space))


def _with_a_rival(table: Tabletop, space: int, reason: Reason) -> Reason:
    """Adds who else was about to serve this free Order, if anyone was."""
    most = min(1, table.lacking(table.seat, space) - 1) if table.owners[space] == NONE else -1
    for rival in _still_to_play(table):
        if table.free_tokens[rival] and table.lacking(rival, space) <= most:
            return _because(
                "first", [*reason.marks, marks.player(rival)], why=reason.why, other=rival, order=name(table, space)
            )
    return reason


def _still_to_play(table: Tabletop) -> list[int]:
    return [rival for rival in rivals(table) if rival > table.seat or not table.last_round]


def _may_still_serve(view: CardsSeatView) -> bool:
    table = view.table
    held = [special.effect for special, count in zip(table.deck.specials, view.hand, strict=True) if count]
    return not has(table.actions_taken, FULFILLING) and (table.actions_left > 0 or effects.ThirdAction.name in held)


def _of_reserving(view: CardsSeatView, space: int) -> Reason:
    table = view.table
    kinds, dollars = missing(table, space), value(table, space)
    if not kinds:
        return _about(table, space, "ready", dollars=dollars)
    names = _counted(table, kinds)
    for special, count in enumerate(view.hand):
        card = table.deck.specials[special]
        if count and effects.EFFECTS[card.effect].stand_ins(card.amount) >= len(kinds):
            marked = marks.of_special(table, special)
            return _about(
                table, space, "lacks.covered", [marked], dollars=dollars, ingredients=names, special=card.name
            )
    in_sight = turn.drawable(table) and len(kinds) <= 2
    if in_sight and all(len(piles_with(table, kind)) >= kinds.count(kind) for kind in kinds):
        piles = [marks.pile(pile) for kind in kinds for pile in piles_with(table, kind)]
        return _about(table, space, "lacks.in_sight", piles, dollars=dollars, ingredients=names)
    return _about(table, space, "lacks" if len(kinds) <= 2 else "lacks.many", dollars=dollars, ingredients=names)


def _of_serving_with_a_special(table: Tabletop, space: int) -> Reason:
    names, dollars = _counted(table, missing(table, space)), value(table, space) + table.extra_dollars
    if names:
        return _about(table, space, "dish.without", dollars=dollars, ingredients=names)
    return _about(table, space, "dish", dollars=dollars)


def _of_moving(table: Tabletop, space: int) -> Reason:
    owner, row, fine, tips = table.owners[space], row_of(space), table.rules.fine, table.rules.tips
    gain = 0.0 if row == LAST_ROW else tip_worth(table, row + 1) - tip_worth(table, row)
    if owner in rivals(table):
        whose = [marks.player(owner)]
        if row == LAST_ROW:
            return _about(table, space, "down.fine" if fine else "down.lost", whose, other=owner, dollars=fine)
        return _about(table, space, "down.rival.tip" if gain < 0 else "down.rival", whose, other=owner, row=row + 2)
    if owner == table.seat and row == LAST_ROW:
        return _about(table, space, "down.own.out")
    if owner == table.seat and gain > 0 and tips[row + 1].name != tips[row].name:
        return _about(table, space, "down.own.tip", row=row + 2)
    if row == 0 and not table.last_round:
        return _about(table, space, "down.room", track=track_of(space) + 1)
    if owner == table.seat:
        return _about(table, space, "down.own")
    if owner == NONE:
        return _about(table, space, "down.free")
    return _about(table, space, "down.resigned", [marks.player(owner)], other=owner)


def _of_drawing(view: CardsSeatView, pile: int) -> Reason:
    table = view.table
    kind = table.top_kind(pile)
    ingredient, too_late = table.deck.kinds[kind], table.last_round and not _may_still_serve(view)
    need = None if too_late else _own_need(table, kind) or _free_need(table, kind, most_missing=2)
    if table.piles[pile] == 1 and not table.last_round:
        ends = _of_emptying(table)
        return _because("both", need.marks, first=need.why, second=ends.why) if need else ends
    if need:
        return need
    for rival in _still_to_play(table):
        free = table.free_orders() if too_late and table.free_tokens[rival] else []
        if (space := wanting(table, rival, kind, table.reserved_by(rival) + free)) != NONE:
            return _about(table, space, "denies", [marks.player(rival)], other=rival, ingredient=ingredient)
    if too_late:
        return _because("too_late", seat=table.seat)
    return _free_need(table, kind) or _because("stock", ingredient=ingredient)


def _of_laying(table: Tabletop, pile: int) -> Reason:
    kind = table.top_kind(pile)
    ingredient = table.deck.kinds[kind]
    if table.piles[pile] == 1 and not table.last_round:
        return _of_emptying(table)
    if own_wanting(table, table.seat, kind) != NONE:
        return _because("lay.twice" if len(piles_with(table, kind)) > 1 else "lay", ingredient=ingredient)
    for rival in _still_to_play(table):
        if (space := own_wanting(table, rival, kind)) != NONE:
            return _about(table, space, "lay.denies", [marks.player(rival)], other=rival, ingredient=ingredient)
    return _because("lay.spare", seat=table.seat, ingredient=ingredient)


def _of_emptying(table: Tabletop) -> Reason:
    return _because("last_turn" if table.seat == table.last_seat() else "last_round")


def _of_taking(table: Tabletop, victim: int, kind: int) -> Reason:
    keeps, ingredient = isinstance(table.step, effects.PickToSteal), table.deck.kinds[kind]
    own = _own_need(table, kind) if keeps else None
    if victim in rivals(table) and (space := own_wanting(table, victim, kind, fewer=1)) != NONE:
        theirs = _about(table, space, "robs", other=victim, ingredient=ingredient)
        return _because("both", own.marks + theirs.marks, first=own.why, second=theirs.why) if own else theirs
    if keeps:
        return own or _free_need(table, kind) or _because("stock", ingredient=ingredient)
    return _because("setback" if victim in rivals(table) else "harmless", other=victim)


def _of_giving(table: Tabletop, receiver: int, kind: int) -> Reason:
    ingredient = table.deck.kinds[kind]
    if own_wanting(table, table.seat, kind, fewer=1) != NONE:
        return _because("give", ingredient=ingredient)
    useless = own_wanting(table, receiver, kind) == NONE
    return _because("give.useless" if useless else "give.spare", seat=table.seat, other=receiver, ingredient=ingredient)


def _of_playing(view: CardsSeatView, special: int) -> Reason:
    table, card = view.table, view.table.deck.specials[special]
    third = card.effect == effects.ThirdAction.name
    if third and not has(table.actions_taken, FULFILLING):
        for space in listed(turn.within_reach(table, effects.stand_ins(table.deck, view.hand))):
            return _about(table, space, "play.third-action.serve", dollars=value(table, space))
    draws = card.effect == effects.Draw.name or (third and not has(table.actions_taken, DRAWING))
    if draws and (reason := _needed_on_a_pile(table)):
        return reason
    if third and (draws or not has(table.actions_taken, DRAWING_A_SPECIAL)):
        return _because("play.third-action.draw" if draws else "play.third-action.special")
    if table.serving != NONE:
        if dollars := effects.EFFECTS[card.effect].extra_dollars(card.amount):
            return _about(table, table.serving, "play.serving.bonus", dollars=dollars)
        return _about(table, table.serving, "play.serving")
    return _because(f"play.{card.effect}" if f"cards.coach.play.{card.effect}" in catalogue() else "best")


def _of_drawing_a_special(table: Tabletop) -> Reason:
    if turn.drawable(table) and table.actions_left == 1:
        return _because("special.over_piles" if _needed_on_a_pile(table) else "special.poor_piles", seat=table.seat)
    return _because("special" if turn.drawable(table) or turn.servable(table) else "special.spare_action")


def _needed_on_a_pile(table: Tabletop) -> Reason | None:
    for pile in listed(table.stocked):
        kind = table.top_kind(pile)
        if (space := own_wanting(table, table.seat, kind)) != NONE:
            return _about(
                table, space, "on_a_pile", [marks.pile(pile)], pile=pile + 1, ingredient=table.deck.kinds[kind]
            )
    return None


def _own_need(table: Tabletop, kind: int) -> Reason | None:
    if (space := own_wanting(table, table.seat, kind)) == NONE:
        return None
    key = "completes" if table.lacking(table.seat, space) == 1 else "needed"
    return _about(table, space, key, ingredient=table.deck.kinds[kind])


def _free_need(table: Tabletop, kind: int, most_missing: int | None = None) -> Reason | None:
    near = [
        space for space in table.free_orders() if not most_missing or table.lacking(table.seat, space) <= most_missing
    ]
    if (space := wanting(table, table.seat, kind, near)) == NONE:
        return None
    return _about(table, space, "needed.free", ingredient=table.deck.kinds[kind])


def _counted(table: Tabletop, kinds: list[int]) -> list[str | Phrase]:
    names = Counter(table.deck.kinds[kind] for kind in kinds)
    return [each if n == 1 else phrase("cards.coach.several", number=n, ingredient=each) for each, n in names.items()]


def _about(table: Tabletop, space: int, key: str, marked: Sequence[Mark] = (), **values: object) -> Reason:
    return _because(key, [marks.order(space), *marked], order=name(table, space), **values)


def _because(key: str, marked: Sequence[Mark] = (), **values: object) -> Reason:
    return Reason(phrase(f"cards.coach.{key}", **values), list(marked))
