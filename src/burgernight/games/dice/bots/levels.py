"""The eight levels of Burger Dice. `bench/levels.py` measures each against the one below."""

from functools import partial
from typing import Final

from burgernight.core.bot import ladder
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.dice.bots.expert import ExpertDiceBot
from burgernight.games.dice.bots.simple import NormalDiceBot
from burgernight.games.dice.rules.play import STOP
from burgernight.games.dice.rules.state import DiceSeatView


class SlippingDiceBot(NormalDiceBot):
    def __init__(self, rng: Rng, timid: int) -> None:
        super().__init__(rng)
        self.timid = timid

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, DiceSeatView)
        table = view.table
        may_stop = STOP in view.legal_actions and table.at_stake() and not table.stopping_loses()
        return STOP if may_stop and self.rng.below(100) < self.timid else super().choose(view)


LEVELS: Final = ladder(
    *(partial(SlippingDiceBot, timid=timid) for timid in (100, 80, 60, 43, 27, 13)), NormalDiceBot, ExpertDiceBot
)
