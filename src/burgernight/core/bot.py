"""A bot is one method: given its View, it picks a legal action."""

from collections.abc import Callable
from typing import Final

from burgernight.core.rng import Rng
from burgernight.core.state import SeatView

# What `BotPolicy.seconds` is set to where people wait.
SECONDS_A_TURN: Final = 0.9


class BotPolicy:
    # A slow bot may think for seconds, so a server runs it in another process.
    slow: bool = False
    # The most that a slow bot should think in one turn, where people wait. With a limit, its games may not repeat.
    seconds: float | None = None
    # How many playouts a bot that searches makes for a decision.
    iterations: int = 0

    def __init__(self, rng: Rng) -> None:
        self.rng = rng

    def choose(self, view: SeatView) -> int:
        raise NotImplementedError


class RandomBot(BotPolicy):
    def choose(self, view: SeatView) -> int:
        return self.rng.pick(view.legal_actions)


def ladder(*makers: Callable[[Rng], BotPolicy]) -> dict[str, Callable[[Rng], BotPolicy]]:
    """Names a game's levels, which come weakest first."""
    return {f"level{number}": make for number, make in enumerate(makers, 1)}
