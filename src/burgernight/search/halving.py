"""Choosing an action by trying each on states sampled from a View, and dropping the worse half round by round.

Every action is tried on the same samples with the same luck, so that differences show after few trials.
"""

import time
from collections.abc import Callable
from typing import Final

from burgernight.core.rng import Rng
from burgernight.core.state import GameState, SeatView

# Plays on from a state with the luck that a number stands for, and gives a seat's chance of winning.
Playout = Callable[[GameState, int, int], float]

_LUCKS: Final = 1 << 30
# In standard errors: the lead that it takes to overrule the rule of thumb.
_CAUTION: Final = 0.5


class Trials:
    """The results of trying actions of the seat that is to act."""

    def __init__(self, view: SeatView, playout: Playout, rng: Rng) -> None:
        self.view = view
        self.playout = playout
        self.rng = rng
        self.results: dict[int, list[float]] = {action: [] for action in view.legal_actions}

    def add(self, actions: list[int]) -> None:
        """Try each action once more. An action that is left out must stay out, or the trials no longer pair up."""
        sample, luck = self.view.sample(self.rng), self.rng.below(_LUCKS)
        for action in actions:
            state = sample.copy()
            state.push(action)
            self.results[action].append(self.playout(state, sample.actor, luck))

    def mean(self, action: int) -> float:
        return sum(self.results[action]) / len(self.results[action])

    def lead(self, action: int, other: int) -> tuple[float, float]:
        """By how much `action` beats `other` in the trials that they share, and the standard error of that."""
        gaps = [one - two for one, two in zip(self.results[action], self.results[other], strict=False)]
        if len(gaps) < 2:
            return sum(gaps), 1.0
        mean = sum(gaps) / len(gaps)
        return mean, (sum([(gap - mean) * (gap - mean) for gap in gaps]) / len(gaps) / (len(gaps) - 1)) ** 0.5


def best_action(trials: Trials, usual: int, iterations: int, seconds: float | None = None) -> int:
    """`usual` is the choice of a rule of thumb. It stays in to the end, and another action must clearly beat it.

    An iteration is one playout. With `seconds` the search may stop earlier, and so may not repeat.
    """
    rivals = [action for action in trials.view.legal_actions if action != usual]
    rounds = len(rivals).bit_length()
    began = time.monotonic()
    for finished in range(1, rounds + 1):
        for _ in range(max(1, iterations // rounds // (len(rivals) + 1))):
            trials.add([usual, *rivals])
            if seconds is not None and time.monotonic() - began > seconds * finished / rounds:
                break
        rivals = sorted(rivals, key=trials.mean, reverse=True)[: max(1, len(rivals) // 2)]
    if not rivals:
        return usual
    lead, error = trials.lead(rivals[0], usual)
    return rivals[0] if lead > _CAUTION * error else usual
