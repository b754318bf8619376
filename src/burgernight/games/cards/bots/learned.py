"""The Big Fat Burger bots that play by the network. In the app only the worker for slow bots has its NumPy."""

import time
from typing import Final

from burgernight.core.bot import BotPolicy
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.cards.rules.state import CardsSeatView

ITERATIONS: Final = 120
# A turn has about four close decisions, and may have many more.
_SHARE_OF_TIME_LEFT: Final = 0.25


class LearnedCardsBot(BotPolicy):
    """Takes the action that leads to the position which the network likes best."""

    slow = True

    def choose(self, view: SeatView) -> int:
        from burgernight.games.cards.bots.network.opinions import quick_actions

        assert isinstance(view, CardsSeatView)
        return view.legal_actions[0] if len(view.legal_actions) == 1 else quick_actions([view])[0]


class ExpertCardsBot(BotPolicy):
    """Plays its likeliest moves on, with hands that fit what it has seen. `iterations` is the most playouts for one."""

    slow = True

    def __init__(self, rng: Rng, iterations: int = ITERATIONS) -> None:
        super().__init__(rng)
        self.iterations = iterations
        self._turn = -1
        self._spent = 0.0

    def choose(self, view: SeatView) -> int:
        from burgernight.games.cards.bots.network.opinions import searched_action

        assert isinstance(view, CardsSeatView)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        if view.turn != self._turn:
            self._turn, self._spent = view.turn, 0.0
        began = time.monotonic()
        seconds = None if self.seconds is None else (self.seconds - self._spent) * _SHARE_OF_TIME_LEFT
        action = searched_action(view, self.rng, self.iterations, seconds)
        self._spent += time.monotonic() - began
        return action
