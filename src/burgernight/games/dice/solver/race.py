"""The final round and tie-breaks, exactly, for any number of players who each play for their own chance.

Between turns, all that matters is the totals of those still waiting, the bar (the highest total at the table), and
how many of those who have finished hold the bar. Tied players keep their order, so a holder is known by rank.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.cache import remembered
from burgernight.games.dice.solver.graph import Floats, Ints, TurnGraph
from burgernight.games.dice.solver.turn import Turn

# A position that can repeat is solved again until its chances move by less than this.
TOLERANCE: Final = 1e-12
_TABLES_KEPT: Final = 256


class Race:
    """A table here is indexed by the bar's height over the best waiting total, the number of holders, and a place.

    The holders have the first places, in order, and the waiting players have the last.
    """

    def __init__(self, graph: TurnGraph, tie_breaks: Sequence[Floats]) -> None:
        """`tie_breaks[n]` is the chances of n tied leaders, in playing order. The last is for a full table."""
        self.turn = Turn(graph, graph.depth)
        self.tie_breaks = list(tie_breaks)
        self.seats = len(tie_breaks) - 1
        # The last height is out of a turn's reach, and stands for all above it.
        self.heights: Ints = np.arange(self.turn.scores[-1] + 2)
        self._table: Callable[[tuple[int, ...]], Floats] = lru_cache(_TABLES_KEPT)(self._solve)

    def table(self, waiting: Sequence[int]) -> Floats:
        top = max(waiting, default=0)
        return self._table(tuple(total - top for total in waiting))

    def payoffs(self, table: DiceState, scores: Ints) -> Floats:
        """Every seat's chance, for each score that this turn could end with."""
        totals, bar = table.totals, max(table.totals)
        playing = [table.seat, *table.waiting]
        clockwise = [(playing[-1] + step) % table.seats for step in range(1, table.seats + 1)]
        holders = [seat for seat in clockwise if seat not in playing and totals[seat] == bar]
        waiting = [totals[seat] - bar for seat in table.waiting]
        by_place = self._after_turn(totals[table.seat] - bar + scores, np.array(0), np.array(len(holders)), waiting)
        by_seat = np.zeros((len(scores), table.seats))
        by_seat[:, holders] = by_place[:, : len(holders)]
        by_seat[:, playing] = by_place[:, -len(playing) :]
        return by_seat

    def _solve(self, waiting: tuple[int, ...]) -> Floats:
        if not waiting:
            return np.array([[np.pad(chances, (0, self.seats - len(chances))) for chances in self.tie_breaks]])
        mover = self.seats - len(waiting)
        totals = waiting[0] + self.turn.scores
        outcomes = self._after_turn(totals[:, None, None], self.heights[:, None], np.arange(mover + 1), waiting[1:])
        endings = self.turn.endings(self.turn.best(outcomes[..., mover].reshape(len(totals), -1).copy()))
        return np.asarray(np.einsum("sbh,sbhp->bhp", endings.reshape(outcomes.shape[:-1]), outcomes))

    def _after_turn(self, total: Ints, bar: Ints, holders: Ints, waiting: Sequence[int]) -> Floats:
        """The chances by place once the mover has finished on `total`. The mover keeps the place before the waiting."""
        later = self.table(waiting)
        mover = self.seats - len(waiting) - 1
        joined = later[:, 1:].copy()
        for rank in range(mover):
            joined[:, rank, [rank, mover]] = joined[:, rank, [mover, rank]]
        cases = np.concatenate([later[:, :-1], joined], axis=1)
        height = np.clip(np.maximum(total, bar) - max(waiting, default=0), 0, len(later) - 1)
        case = np.where(total > bar, 0, holders) + (total >= bar) * (mover + 1)
        return np.asarray(np.take(cases.reshape(-1, self.seats), height * cases.shape[1] + case, axis=0))


@lru_cache(maxsize=16)
def race(graph: TurnGraph, seats: int) -> Race:
    fewer = race(graph, seats - 1).tie_breaks if seats > 2 else [np.zeros(0), np.ones(1)]
    chances = remembered(graph, f"tie-break-{seats}", seats, lambda: _tie_break(graph, fewer))
    return Race(graph, [*fewer, chances])


def _tie_break(graph: TurnGraph, fewer: list[Floats]) -> Floats:
    """All may tie again, so the answer depends on itself. Each round shrinks the error by the chance of that."""
    tied = len(fewer)

    def improve(guess: Floats) -> Floats:
        return np.asarray(Race(graph, [*fewer, guess]).table([0] * tied)[0, 0])

    guess = np.full(tied, 1 / tied)
    while True:
        once = improve(guess)
        change = np.abs(once - guess).max()
        if change < TOLERANCE:
            return once
        twice = improve(once)
        # Two rounds show how fast the error shrinks, so the rest of the geometric series can be added at once.
        ratio = min(0.5, np.abs(twice - once).max() / change)
        guess = twice + (twice - once) * ratio / (1 - ratio)
