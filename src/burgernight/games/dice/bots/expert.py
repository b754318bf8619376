"""The bot that plays from the solver."""

from typing import ClassVar

from burgernight.core.bot import Bot
from burgernight.core.state import View
from burgernight.games.dice.rules.state import DiceView


class ExpertBot(Bot):
    """Perfect with two players and in any final round. Its first move under new house rules waits for a solve."""

    slow: ClassVar[bool] = True

    def choose(self, view: View) -> int:
        from burgernight.games.dice.solver.solution import solution

        assert isinstance(view, DiceView)
        return solution(view.table.rules).best_action(view.table)
