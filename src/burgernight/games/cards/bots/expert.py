"""The Big Fat Burger bot that searches."""

import time
from typing import ClassVar, Final

from burgernight.core.bot import BotPolicy
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.cards.bots.playout import playout
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.state import CardsSeatView
from burgernight.search.halving import Trials, best_action

ITERATIONS: Final = 250
# A turn has about five decisions, and may have many more.
_SHARE_OF_TIME_LEFT: Final = 0.25


def search(view: CardsSeatView, rng: Rng, iterations: int, seconds: float | None) -> tuple[int, Trials]:
    trials, usual = Trials(view, playout, rng), sensible_action(view.table, view.hand, view.legal_actions)
    return best_action(trials, usual, iterations, seconds), trials


class ExpertCardsBot(BotPolicy):
    """Tries every move on hands that fit what it has seen. `iterations` is the number of playouts for a decision."""

    slow: ClassVar[bool] = True

    def __init__(self, rng: Rng, iterations: int = ITERATIONS) -> None:
        super().__init__(rng)
        self.iterations = iterations
        self._turn = -1
        self._spent = 0.0

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, CardsSeatView)
        if view.turn != self._turn:
            self._turn, self._spent = view.turn, 0.0
        began = time.monotonic()
        seconds = None if self.seconds is None else (self.seconds - self._spent) * _SHARE_OF_TIME_LEFT
        if seconds is not None and seconds <= 0:
            return sensible_action(view.table, view.hand, view.legal_actions)
        action, _ = search(view, self.rng, self.iterations, seconds)
        self._spent += time.monotonic() - began
        return action
