"""The exact result of two given ways of playing against each other."""

from dataclasses import dataclass

import numpy as np

from burgernight.core.coach import Progress
from burgernight.games.dice.solver.duel import Duel, diagonals
from burgernight.games.dice.solver.graph import Floats
from burgernight.games.dice.solver.race import TOLERANCE


@dataclass(frozen=True)
class Style:
    """A way of playing, as the chance of each score of a turn."""

    main: Floats  # by score, own total and the other's total
    last_but_one: Floats  # by score and deficit
    last: Floats


def perfect_style(duel: Duel, progress: Progress) -> Style:
    turn, target = duel.turn, duel.rules.target
    main = np.empty((len(turn.scores), target, target))
    for number, (own, other) in enumerate(diagonals(target), 1):
        main[:, own, other] = turn.endings(turn.best(duel.payoff(own, other)))
        progress(number / (2 * target))
    last_but_one = turn.endings(turn.best(duel.last_but_one_payoff()))
    return Style(main, last_but_one, turn.endings(turn.best(_last_payoff(duel, duel.tie_break))))


def chances_going_first(duel: Duel, styles: tuple[Style, Style]) -> tuple[float, float]:
    """Each style's chance of beating the other in a game that it begins."""
    target, scores = duel.rules.target, duel.turn.scores
    # By style, the mover's total and the other's total, which is past the target once the final round has begun.
    begins = np.zeros((2, target, target + scores[-1]))
    deficits = np.arange(target, begins.shape[2]) - np.arange(target)[:, None]
    begins[:, :, target:] = _chasing(duel, styles)[:, duel.deficit_index(deficits)]
    for own, other in diagonals(target):
        # A mover's chance is `direct`, less `blank` times the other's chance, which is still 0 in `begins`.
        direct, blank = [], []
        for mover, style in enumerate(styles):
            endings = style.main[:, own, other]
            direct.append((endings * (1 - begins[1 - mover, other, own + scores[:, None]])).sum(axis=0))
            blank.append(endings[scores == 0].sum(axis=0))
        for mover in (0, 1):
            repeats = blank[mover] * blank[1 - mover][::-1]
            begins[mover, own, other] = (direct[mover] - blank[mover] * direct[1 - mover][::-1]) / (1 - repeats)
    return float(begins[0, 0, 0]), float(begins[1, 0, 0])


def _chasing(duel: Duel, styles: tuple[Style, Style]) -> Floats:
    """By style and deficit, the chance of whoever plays first in the final round."""
    lead = duel.deficit_index(duel.turn.scores[:, None] - duel.deficits)
    tie_breaks = np.full(2, 0.5)
    while True:
        last = np.array([(styles[one].last * _last_payoff(duel, tie_breaks[1 - one])).sum(axis=0) for one in (0, 1)])
        last_but_one = np.array([(styles[one].last_but_one * (1 - last[1 - one, lead])).sum(axis=0) for one in (0, 1)])
        level = last_but_one[:, duel.deficits == 0][:, 0]
        if np.abs(level - tie_breaks).max() < TOLERANCE:
            return last_but_one if duel.rules.starter_plays_last else last
        tie_breaks = level


def _last_payoff(duel: Duel, tie_break: float) -> Floats:
    """By score and deficit. After a tie the other player goes first, with the chance `tie_break`."""
    lead = duel.turn.scores[:, None] - duel.deficits
    return np.asarray((lead > 0) + (lead == 0) * (1 - tie_break))
