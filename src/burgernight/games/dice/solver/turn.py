"""Playing one turn as well as possible, given what each score would be worth. Many cases are solved side by side."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from burgernight.games.dice.rules.play import DICE_COUNT
from burgernight.games.dice.solver.graph import START, Flags, Floats, Ints, TurnGraph
from burgernight.games.threads import one_thread

# A turn that has rolled n dice ends with 0 points, or with n - DICE_COUNT to n.
_WINDOW: Final = DICE_COUNT + 1


@dataclass(frozen=True)
class Policy:
    """A way to play. Each list has an entry for each number of rolls made, with a column for each case."""

    stops: list[Flags]  # by shape
    fills_this: list[Flags]  # by choice, for the roll that follows


@dataclass(frozen=True)
class Plan(Policy):
    rolling: list[Floats]  # by shape: the worth of rolling on

    @property
    def worth(self) -> Floats:
        """Of a whole turn, by case."""
        return np.asarray(self.rolling[0][START])


class Turn:
    """The rest of a turn that has rolled `rolled` dice. After `depth` more rolls it is made to stop."""

    def __init__(self, graph: TurnGraph, depth: int, rolled: int = 0) -> None:
        self.graph = graph
        self.depth = depth
        # The scores that it can end with. Payoffs and endings have a row for each. The first is a bust that keeps none.
        self.scores: Ints = np.maximum(0, np.r_[0, rolled + np.arange(-DICE_COUNT, 3 * depth + 1)])

    def stop_rows(self, rolls: int) -> Ints:
        """By shape, the row of `scores` that a stop banks."""
        return _WINDOW + 3 * rolls - self.graph.unscored

    @one_thread()
    def best(self, payoff: Floats, every_roll: bool = False) -> Plan:
        """Backward induction. Without `every_roll`, the worth of rolling on is kept for the first roll only."""
        graph = self.graph
        plan = Plan([], [], [])
        worth = payoff[self.stop_rows(self.depth)]
        bust = graph.bust[:, None]
        for rolls in reversed(range(self.depth)):
            this, following = worth[graph.this], worth[graph.next]
            rolling = graph.moves @ worth
            rolling += graph.choices @ np.maximum(this, following)
            rolling += bust * payoff[_WINDOW + 3 * rolls - graph.unnoted if graph.noted_safe else 0]
            stopping = payoff[self.stop_rows(rolls)]
            worth = np.maximum(rolling, stopping)
            plan.stops.append(stopping >= rolling)
            plan.fills_this.append(this >= following)
            if every_roll or rolls == 0:
                plan.rolling.append(rolling)
        return Plan(plan.stops[::-1], plan.fills_this[::-1], plan.rolling[::-1])

    @one_thread()
    def endings(self, policy: Policy, made: int = 0, shape: int = START) -> Floats:
        """The chance of each of `scores`, by case, for a player who rolls from `shape` after `made` rolls."""
        graph = self.graph
        onto_stop, onto_bust, onto_this, onto_next = _scatterers(graph)
        cases = policy.stops[0].shape[1]
        endings = np.zeros((len(self.scores), cases))
        rolling = np.zeros((graph.size, cases))
        rolling[shape] = 1
        for rolls in range(made, self.depth):
            if graph.noted_safe:
                endings[1 + 3 * rolls :][:_WINDOW] += onto_bust @ rolling
            else:
                endings[0] += graph.bust @ rolling
            choosing = graph.choices.T @ rolling
            this = choosing * policy.fills_this[rolls]
            landed = graph.moves.T @ rolling + onto_this @ this + onto_next @ (choosing - this)
            stopping = landed * policy.stops[rolls + 1] if rolls + 1 < self.depth else landed
            endings[4 + 3 * rolls :][:_WINDOW] += onto_stop @ stopping
            rolling = landed - stopping
        return endings


@cache
def _scatterers(graph: TurnGraph) -> tuple[Floats, Floats, Floats, Floats]:
    """Matrices that add up chances by where they go, which is much quicker than `np.add.at`."""
    window, shapes = np.eye(_WINDOW)[::-1], np.eye(graph.size)
    return (
        window[:, graph.unscored],
        window[:, graph.unnoted] * graph.bust,
        shapes[:, graph.this],
        shapes[:, graph.next],
    )
