"""Rules of thumb that fit on a card: found by search, and then played exactly against a perfect player."""

from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from burgernight.core.coach import Progress
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase
from burgernight.games.dice.solver.cache import remembered
from burgernight.games.dice.solver.duel import Duel
from burgernight.games.dice.solver.graph import Flags, Floats, Ints
from burgernight.games.dice.solver.turn import Policy, Turn
from burgernight.games.dice.solver.versus import Style, chances_going_first, perfect_style

# Three dice can fill the waste only from its last three levels, so a card has a line for each.
_LINES: Final = 3
# A threshold that no turn reaches.
NEVER: Final = 999
_THRESHOLDS: Final = np.r_[NEVER, 1:41]
_LEADS: Final = range(1, 16)
_SOLVING_SHARE: Final = 0.7


@dataclass(frozen=True)
class RulesOfThumb:
    stop_at: Ints  # by line: the points at stake to stop with, first with no burger open and then with one
    fills_this: bool
    lead: int = 1  # to reach in the final round, while the other player still has a turn


def best_card(duel: Duel, progress: Progress) -> tuple[RulesOfThumb, float]:
    """The card, and its chance against a perfect player when a coin decides who begins."""

    def search() -> Floats:
        perfect = perfect_style(duel, lambda share: progress(_SOLVING_SHARE * share))
        for_points = max(
            (_card_for_points(duel.turn, fills_this) for fills_this in (True, False)),
            key=lambda card: mean_points(duel.turn, card),
        )
        tried = []
        for lead in _LEADS:
            first, second = chances_going_first(duel, (_style(duel, replace(for_points, lead=lead)), perfect))
            tried.append(((first + 1 - second) / 2, lead))
            progress(_SOLVING_SHARE + (1 - _SOLVING_SHARE) * lead / _LEADS[-1])
        return np.array([*max(tried), for_points.fills_this, *for_points.stop_at.flat], dtype=np.float64)

    found = remembered(duel.turn.graph, f"card-{duel.name}", 3 + 2 * _LINES, search)
    return RulesOfThumb(found[3:].astype(np.int64).reshape(_LINES, 2), bool(found[2]), int(found[1])), float(found[0])


def mean_points(turn: Turn, card: RulesOfThumb) -> float:
    return float(turn.scores @ _endings(turn, _stops(turn, card.stop_at[..., None]), card.fills_this)[:, 0])


def card_lines(card: RulesOfThumb, bust_at: int, noted_safe: bool) -> list[Phrase]:
    lowest = bust_at - _LINES
    lines = [phrase("dice.card.no_risk" if lowest > 1 else "dice.card.empty", count=lowest - 1)] if lowest else []
    for waste, (plain, with_open) in enumerate(card.stop_at.tolist(), lowest):
        if plain == with_open:
            kind = "never" if plain == NEVER else "same"
        else:
            kind = "open" if plain == NEVER else "plain" if with_open == NEVER else "both"
        numbers = {name: points for name, points in (("points", plain), ("open_points", with_open)) if points != NEVER}
        lines.append(phrase(f"dice.card.stop.{kind}", count=waste, **numbers))
    if noted_safe:
        lines.append(phrase("dice.card.noted"))
    lines.append(phrase("dice.card.this" if card.fills_this else "dice.card.next"))
    return [*lines, phrase("dice.card.last_but_one", count=card.lead), phrase("dice.card.last")]


def _card_for_points(turn: Turn, fills_this: bool) -> RulesOfThumb:
    """Set each threshold in turn to what scores most, until none moves."""
    stop_at = np.full((_LINES, 2), 6)
    while True:
        before = stop_at.copy()
        for cell in np.ndindex(stop_at.shape):
            tried = np.repeat(stop_at[..., None], len(_THRESHOLDS), axis=2)
            tried[cell] = _THRESHOLDS
            means = turn.scores @ _endings(turn, _stops(turn, tried), fills_this)
            # Of thresholds that play alike, the highest is a score that can really come up.
            stop_at[cell] = _THRESHOLDS[means > means.max() - 1e-12].max()
        if (stop_at == before).all():
            return RulesOfThumb(stop_at, fills_this)


def _points(turn: Turn) -> Ints:
    """By rolls made and shape."""
    return 3 * np.arange(turn.depth)[:, None] - turn.graph.unscored


def _stops(turn: Turn, stop_at: Ints) -> Flags:
    """By rolls made, shape and case."""
    graph, points = turn.graph, _points(turn)
    at_stake = np.broadcast_to(graph.unnoted - graph.unscored, points.shape) if graph.noted_safe else points
    lines = np.array([shape.waste for shape in graph.shapes]) - (graph.bust_at - _LINES)
    has_open = np.array([min(shape.open, 1) for shape in graph.shapes])
    return np.asarray(at_stake[..., None] >= np.where(lines[:, None] < 0, NEVER, stop_at[lines, has_open]))


def _endings(turn: Turn, stops: Flags, fills_this: bool) -> Floats:
    return turn.endings(Policy(list(stops), [np.array(fills_this)] * turn.depth))


def _style(duel: Duel, card: RulesOfThumb) -> Style:
    turn, target = duel.turn, duel.rules.target
    stops = _stops(turn, card.stop_at[..., None])
    lead = _points(turn)[..., None] - duel.deficits
    return Style(
        main=np.broadcast_to(_endings(turn, stops, card.fills_this)[..., None], (len(turn.scores), target, target)),
        last_but_one=_endings(turn, stops & (lead >= card.lead), card.fills_this),
        last=_endings(turn, lead > 0, card.fills_this),
    )
