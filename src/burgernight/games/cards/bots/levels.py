"""The eight levels of Big Fat Burger. `bench/levels.py` measures each against the one below."""

from functools import partial
from typing import Final

from burgernight.core.bot import BotPolicy, ladder
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.cards.bots.learned import ExpertCardsBot, LearnedCardsBot
from burgernight.games.cards.bots.slips import careless_action, childlike_action
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.state import CardsSeatView

# Four ways to decide, on a scale of skill. A skill of 130 is sensible in 30 of 100 decisions, and careless in the rest.
CHILDLIKE: Final = 0
CARELESS: Final = 100
SENSIBLE: Final = 200
LEARNED: Final = 300


class UnevenCardsBot(BotPolicy):
    """Has good days and bad: its skill for a game is anything from `worst` to `best`.

    Steady bots would need more than eight levels to lead from a child's play to the network in steps that can be won.
    """

    def __init__(self, rng: Rng, worst: int, best: int) -> None:
        super().__init__(rng)
        self.skill = worst + rng.below(best - worst + 1)
        self.slow = best > SENSIBLE

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, CardsSeatView)
        way = self.skill + self.rng.below(100)
        if way >= LEARNED:
            return LearnedCardsBot(self.rng).choose(view)
        if way >= SENSIBLE:
            return sensible_action(view.table, view.hand, view.legal_actions)
        slipping = careless_action if way >= CARELESS else childlike_action
        return slipping(view.table, view.hand, view.legal_actions, self.rng)


LEVELS: Final = ladder(
    partial(UnevenCardsBot, worst=0, best=110),
    partial(UnevenCardsBot, worst=65, best=157),
    partial(UnevenCardsBot, worst=112, best=180),
    partial(UnevenCardsBot, worst=152, best=200),
    partial(UnevenCardsBot, worst=174, best=268),
    partial(UnevenCardsBot, worst=238, best=300),
    LearnedCardsBot,
    ExpertCardsBot,
)
