"""A bot is one method: given its View, it picks a legal action."""

from burgernight.core.rng import Rng
from burgernight.core.state import View


class Bot:
    def __init__(self, rng: Rng) -> None:
        self.rng = rng

    def choose(self, view: View) -> int:
        raise NotImplementedError


class RandomBot(Bot):
    def choose(self, view: View) -> int:
        return self.rng.pick(view.legal_actions)
