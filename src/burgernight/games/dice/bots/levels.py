"""The eight levels of Burger Dice. `bench/levels.py` measures each against the one below."""

from functools import partial
from typing import Final

from burgernight.core.bot import ladder
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.dice.bots.expert import ExpertDiceBot
from burgernight.games.dice.bots.simple import NormalDiceBot
from burgernight.games.dice.rules.play import ROLL, STOP
from burgernight.games.dice.rules.state import DiceSeatView

# Not even a greedy player risks this many points against the odds.
_TOO_MUCH_TO_LOSE: Final = 13


class SlippingDiceBot(NormalDiceBot):
    """Stops in `timid` of 100 cases where `normal` would roll, and rolls in `greedy` of 100 where it would stop.

    It never stops with nothing at stake or short of the lead in its last turn, and never risks a sure win.
    """

    def __init__(self, rng: Rng, timid: int, greedy: int) -> None:
        super().__init__(rng)
        self.timid = timid
        self.greedy = greedy

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, DiceSeatView)
        table, best = view.table, super().choose(view)
        if best == STOP:
            tempted = table.at_stake() < _TOO_MUCH_TO_LOSE and not table.stopping_wins()
            return ROLL if tempted and self.rng.below(100) < self.greedy else STOP
        must_go_on = table.at_stake() == 0 or (table.chasing() and table.lead_after_stopping() <= 0)
        return STOP if best == ROLL and not must_go_on and self.rng.below(100) < self.timid else best


LEVELS: Final = ladder(
    partial(SlippingDiceBot, timid=95, greedy=40),
    partial(SlippingDiceBot, timid=70, greedy=30),
    partial(SlippingDiceBot, timid=50, greedy=40),
    partial(SlippingDiceBot, timid=35, greedy=30),
    partial(SlippingDiceBot, timid=15, greedy=40),
    partial(SlippingDiceBot, timid=8, greedy=20),
    NormalDiceBot,
    ExpertDiceBot,
)
