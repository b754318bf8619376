"""A hint: the judge's move, and why. A review calls the same functions, so the two cannot disagree."""

from typing import Final

from burgernight.core.coach import Reason
from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
from burgernight.core.shapes import Hint
from burgernight.core.text import phrase
from burgernight.games.cards.bots.network.opinions import Opinion, deep_opinion
from burgernight.games.cards.coach.words import explain, move_words
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import effects, flow, piles
from burgernight.games.cards.rules.notation import action_text
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.games.cards.rules.tabletop import Tabletop

# A count and never a time, so that a slow machine gives the same answer.
_PLAYOUTS: Final = 36


def judged(view: CardsSeatView) -> Opinion:
    return deep_opinion(view, _PLAYOUTS)


def advice(view: CardsSeatView) -> Hint:
    if not view.legal_actions:
        raise BadInput(phrase("coach.no_move"))
    best, chances, _ = judged(view)
    why, marks = reason_for(view, best)
    deck = view.table.deck
    return {
        "action": action_text(deck, best),
        "words": move_words(view.table, best),
        "why": why,
        "exact": False,
        # The judge also minds money, and no move should look better than the one that it advises.
        "chances": {action_text(deck, action): min(chances[action], chances[best]) for action in view.legal_actions},
        "bust": None,
        "marks": marks,
    }


def reason_for(view: CardsSeatView, best: int, played: int | None = None) -> Reason:
    """A Special is explained by where the next hints will aim it."""
    aim: list[int] = []
    if a.verb_and_target(best)[0] == a.PLAY or _is_half_a_swap(view):
        state = view.sample(Rng(0))
        state.push(best)
        while state.actor == view.seat and _is_aiming(state.table):
            aiming = state.view(state.actor)
            aim.append(judged(aiming).best if len(aiming.legal_actions) > 1 else aiming.legal_actions[0])
            if not _is_half_a_swap(aiming):
                break
            state.push(aim[-1])
    return explain(view, best, played, aim)


def _is_aiming(table: Tabletop) -> bool:
    return bool(flow.decision(table).picking) or isinstance(table.step, piles.DrawOne)


def _is_half_a_swap(view: CardsSeatView) -> bool:
    return isinstance(view.table.step, effects.PickFirstOrder | effects.PickOwnToken)
