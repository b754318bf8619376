"""The eight levels of Big Fat Burger. `bench/levels.py` measures each against the one below."""

from functools import partial
from typing import Final

from burgernight.core.bot import BotPolicy, ladder
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.cards.bots.learned import ExpertCardsBot, LearnedCardsBot
from burgernight.games.cards.bots.slips import careless_action
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.state import CardsSeatView


class SlippingCardsBot(BotPolicy):
    """Plays as `normal` does, but is careless in `slips` of 100 decisions."""

    def __init__(self, rng: Rng, slips: int) -> None:
        super().__init__(rng)
        self.slips = slips

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, CardsSeatView)
        if self.rng.below(100) < self.slips:
            return careless_action(view.table, view.hand, view.legal_actions, self.rng)
        return sensible_action(view.table, view.hand, view.legal_actions)


class HalfLearnedCardsBot(LearnedCardsBot):
    """Sees what the network sees in `insight` of 100 decisions, and otherwise plays as `normal` does."""

    def __init__(self, rng: Rng, insight: int) -> None:
        super().__init__(rng)
        self.insight = insight

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, CardsSeatView)
        if self.rng.below(100) < self.insight:
            return super().choose(view)
        return sensible_action(view.table, view.hand, view.legal_actions)


LEVELS: Final = ladder(
    partial(SlippingCardsBot, slips=82),
    partial(SlippingCardsBot, slips=64),
    partial(SlippingCardsBot, slips=43),
    partial(SlippingCardsBot, slips=18),
    partial(HalfLearnedCardsBot, insight=33),
    partial(HalfLearnedCardsBot, insight=76),
    LearnedCardsBot,
    ExpertCardsBot,
)
