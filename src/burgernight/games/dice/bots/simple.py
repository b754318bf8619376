"""Burger Dice bots that play by rules of thumb."""

from functools import cache
from typing import Final

from burgernight.core.bot import BotPolicy
from burgernight.core.state import SeatView
from burgernight.games.dice.rules.placing import ROLL_COUNT, open_dice, placements
from burgernight.games.dice.rules.play import FILL_THIS, NO_ROLL, ROLL, STOP
from burgernight.games.dice.rules.state import DiceSeatView

# What a die on the open burger is worth to a player who might still close it.
_OPEN_DIE_WORTH: Final = 0.25
# The lead to aim for in the final round, when others are still to play.
_CUSHION: Final = 5


class EasyDiceBot(BotPolicy):
    """Happy with one burger, and never looks at the score."""

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, DiceSeatView)
        table = view.table
        if STOP not in view.legal_actions:
            return self.rng.pick(view.legal_actions)
        if table.points() == 0:
            return ROLL
        feels_lucky = table.points() < 8 and self.rng.below(4) == 0
        return ROLL if feels_lucky else STOP


class NormalDiceBot(BotPolicy):
    """Weighs the next roll's gain against its risk, and chases the leader at the end."""

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, DiceSeatView)
        table = view.table
        if table.unplaced != NO_ROLL:
            return FILL_THIS
        if table.first_roll:
            return ROLL
        risk, gain = _next_roll(table.open, table.rules.bust_at - len(table.waste))
        if table.chasing():
            to_spare = table.points() - table.points_to_lead()
            if to_spare < 0:
                return ROLL
            if table.has_last_word():
                return STOP
            if to_spare < _CUSHION and risk < 0.15:
                return ROLL
        return ROLL if gain >= risk * table.at_stake() else STOP


@cache
def _next_roll(burger: int, room_in_bin: int) -> tuple[float, float]:
    """The chance that the next roll busts, and the points that it adds on average."""
    ways = [placements(burger, roll)[0] for roll in range(ROLL_COUNT)]
    safe = [way for way in ways if len(way.wasted) < room_in_bin]
    gain = sum(way.points + _OPEN_DIE_WORTH * open_dice(way.open) for way in safe)
    return 1 - len(safe) / ROLL_COUNT, gain / ROLL_COUNT
