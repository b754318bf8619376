"""The bot that plays from the solver."""

from burgernight.core.bot import BotPolicy
from burgernight.core.state import SeatView
from burgernight.games.dice.rules.state import DiceSeatView


class ExpertDiceBot(BotPolicy):
    """Perfect with two players and in any final round. Its first move under new house rules waits for a solve."""

    slow = True

    def choose(self, view: SeatView) -> int:
        from burgernight.games.dice.solver.solution import solution

        assert isinstance(view, DiceSeatView)
        return solution(view.table.rules).best_action(view.table)
