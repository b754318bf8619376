"""Two players before the final round, exactly."""

import itertools
from collections.abc import Iterator
from typing import Final

import numpy as np

from burgernight.core.coach import Progress
from burgernight.games.dice.rules.play import DiceRules
from burgernight.games.dice.solver.cache import remembered
from burgernight.games.dice.solver.graph import CUT_OFF, Floats, Ints, TurnGraph
from burgernight.games.dice.solver.race import TOLERANCE, race

# Newton's method needs about three steps. Should it ever circle, plain iteration takes over, which cannot.
_NEWTON_STEPS: Final = 12
_SMALLEST_BURGER: Final = 3


def diagonals(target: int) -> Iterator[tuple[Ints, Ints]]:
    """The pairs of totals below the target, a sum at a time, highest first. Reversing a diagonal swaps the players."""
    for both in reversed(range(2 * target - 1)):
        own = np.arange(max(0, both - target + 1), min(both, target - 1) + 1)
        yield own, both - own


class Duel:
    """The chance of the player whose turn begins."""

    def __init__(self, graph: TurnGraph, rules: DiceRules, progress: Progress | None = None) -> None:
        self.rules = rules
        ending = race(graph, 2)
        self.turn = turn = ending.turn
        self.tie_break = float(ending.tie_breaks[2][0])
        # Beyond these, the player who is ahead has won.
        self._reach = int(ending.heights[-1])
        self.deficits: Ints = np.arange(-self._reach, self._reach + 1)
        self._last: Floats = np.r_[np.ones(self._reach), ending.table([0])[:, 1, 1]]
        self._last_but_one = turn.best(self.last_but_one_payoff()).worth

        target = rules.target
        self._starts: Floats = np.full((target, target), 0.5)
        self.name = f"{target}-{'everyone' if rules.starter_plays_last else 'others'}"
        solved = remembered(graph, f"duel-{self.name}", target * target + 1, lambda: self._solve(progress))
        self._starts = solved[:-1].reshape(target, target)
        self.first_player = float(self._starts[0, 0])
        # Each turn adds its own small error, so the bound is that error times the turns that a game can be expected
        # to last: so many that score, and the rounds with no score before each. The last two are the ending's.
        turns = (2 * (target // _SMALLEST_BURGER + 1) + 2) * 2 / (1 - solved[-1])
        self.error_bound = float((CUT_OFF + TOLERANCE) * turns)

    def deficit_index(self, deficit: Ints) -> Ints:
        return np.clip(deficit, -self._reach, self._reach) + self._reach

    def last(self, deficit: Ints) -> Floats:
        """With the last turn of the final round or of a tie-break."""
        return self._last[self.deficit_index(deficit)]

    def last_but_one(self, deficit: Ints) -> Floats:
        return self._last_but_one[self.deficit_index(deficit)]

    def last_but_one_payoff(self) -> Floats:
        """By score and deficit."""
        return 1 - self.last(self.turn.scores[:, None] - self.deficits)

    def begins(self, own: Ints, other: Ints) -> Floats:
        """The other player has just banked, and has started the final round if `other` is at the target."""
        chasing = self.last_but_one if self.rules.starter_plays_last else self.last
        target = self.rules.target
        return np.where(other < target, self._starts[own, np.minimum(other, target - 1)], chasing(other - own))

    def first_player_from(self, own: int, other: int) -> float:
        """With head starts."""
        return float(self._starts[own, other])

    def payoff(self, own: Ints, other: Ints) -> Floats:
        """The mover's chance after each score of a turn, for each pair of totals."""
        return 1 - self.begins(other, own + self.turn.scores[:, None])

    def _solve(self, progress: Progress | None) -> Floats:
        """The table, and after it the greatest chance that a round passes with no score."""
        target, done, repeats = self.rules.target, 0, 0.0
        for own, other in diagonals(target):
            self._starts[own, other] = self._starts[np.minimum(own + 1, target - 1), np.minimum(other + 1, target - 1)]
            repeats = max(repeats, self._solve_diagonal(own, other))
            done += len(own)
            if progress:
                progress(done / target**2)
        return np.append(self._starts, repeats)

    def _solve_diagonal(self, own: Ints, other: Ints) -> float:
        """A turn that scores leads to a solved diagonal. One that does not leads to the same totals, swapped."""
        turn = self.turn
        for step in itertools.count():
            plan = turn.best(self.payoff(own, other))
            blank = turn.endings(plan)[turn.scores == 0].sum(axis=0)
            repeats = blank * blank[::-1]
            guess = self._starts[own, other]
            change = plan.worth - guess
            if np.abs(change).max() < TOLERANCE:
                break
            if step < _NEWTON_STEPS:
                change = (change - blank * change[::-1]) / np.maximum(1 - repeats, 0.01)
            self._starts[own, other] = np.clip(guess + change, 0, 1)
        return float(repeats.max())
