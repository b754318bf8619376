"""The Burger Dice coach, which puts the solver's answers into words."""

from burgernight.core.coach import Coach, Progress
from burgernight.core.history import MatchHistory
from burgernight.core.house_rules import read_rules
from burgernight.core.shapes import Hint, Review, Rules
from burgernight.core.state import SeatView
from burgernight.games.dice.coach.advice import advice
from burgernight.games.dice.coach.strategy import strategy
from burgernight.games.dice.coach.verdict import verdict
from burgernight.games.dice.rules.play import HOUSE_RULES, DiceRules
from burgernight.games.dice.rules.shapes import DiceStrategy
from burgernight.games.dice.rules.state import DiceSeatView
from burgernight.games.dice.solver.solution import solution


class DiceCoach(Coach):
    def prepare(self, rules: Rules, seats: int, progress: Progress | None = None) -> None:
        solution(DiceRules(rules)).prepare(seats, progress)

    def hint(self, view: SeatView) -> Hint:
        assert isinstance(view, DiceSeatView)
        return advice(view)

    def review(self, match: MatchHistory, progress: Progress | None = None) -> Review:
        return verdict(match, progress or _ignore)

    def guide(self, rules: Rules, progress: Progress | None = None) -> DiceStrategy:
        return strategy(read_rules(HOUSE_RULES, rules), progress or _ignore)


def _ignore(share: float) -> None:
    pass
