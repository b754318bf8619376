"""A move in words, and what speaks for it. There is no "you" in them, so that a review can say them of anyone.

They are made from a View alone, so they name no hidden card. They need no NumPy.
"""

from collections.abc import Sequence
from typing import Final

from burgernight.core.coach import Reason
from burgernight.core.rng import Rng
from burgernight.core.shapes import Mark, Phrase
from burgernight.core.text import phrase
from burgernight.games.cards.coach import marks
from burgernight.games.cards.coach.drawbacks import drawback
from burgernight.games.cards.coach.merits import merit, swap_merit
from burgernight.games.cards.coach.needs import name
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, flow
from burgernight.games.cards.rules.mat import track_of
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.games.cards.rules.tabletop import Tabletop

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
        key = "cards.do.push" if isinstance(table.step, effects.PickToHurry) else key
        return phrase(key, order=deck.cards[table.orders[target]].order, track=track_of(target) + 1)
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


def explain(view: CardsSeatView, better: int, worse: int | None = None, then: Sequence[int] = ()) -> Reason:
    """Why a legal action is good, or is better than another. `then` are the moves that aim it, if it is a Special."""
    why, marked = _aimed_merit(view, better, then) or merit(view, better)
    if worse is not None and (against := drawback(view.table, worse, better)):
        # A Special that is spent for nothing is the point, whatever the better move is.
        first, second = (against, why) if a.verb_and_target(worse)[0] == a.PLAY else (why, against)
        why = phrase("cards.coach.both", first=first, second=second)
    unique: list[Mark] = []
    for mark in marks.of_move(view.table, better) + marked:
        if mark not in unique:
            unique.append(mark)
    return Reason(why, unique)


def _aimed_merit(view: CardsSeatView, action: int, then: Sequence[int]) -> Reason | None:
    """What speaks for a Special is what it is aimed at."""
    if not then:
        return None
    state = view.sample(Rng(0))
    state.push(action)
    aiming, target = state.view(view.seat), a.verb_and_target(then[0])[1]
    step = aiming.table.step
    if isinstance(step, effects.PickSecondOrder):
        return swap_merit(view.table, step.first, target)
    if isinstance(step, effects.PickFirstOrder | effects.PickOwnToken):
        return _aimed_merit(aiming, then[0], then[1:])
    if a.verb_and_target(action)[0] != a.PLAY and not isinstance(step, effects.PickOtherToken):
        return None
    why, marked = merit(aiming, then[0])
    marked = marks.of_move(aiming.table, then[0]) + marked
    if isinstance(step, effects.PickDish):
        return Reason(why, marked)
    if isinstance(step, effects.PickOtherToken):
        table = aiming.table
        trade = phrase("cards.coach.trade.for", order=name(table, step.first), other=table.owners[target], why=why)
        return Reason(trade, [marks.order(step.first), *marked])
    return Reason(phrase("cards.coach.aim", move=move_words(aiming.table, then[0]), why=why), marked)
