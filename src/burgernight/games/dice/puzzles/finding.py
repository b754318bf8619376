"""Whether a position is a puzzle: the solver is sure, and a sensible player would choose the other move."""

from collections.abc import Callable
from typing import Final

from burgernight.core.rng import Rng
from burgernight.core.shapes import PuzzleAnswer
from burgernight.games.dice.bots.simple import NormalDiceBot
from burgernight.games.dice.coach.advice import explain
from burgernight.games.dice.rules.play import STOP
from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.solution import solution

# The least by which the best move must beat the other, as a chance of winning.
MARGIN: Final = 0.025
# With less, the game is as good as lost, whatever is done.
_WORTH_PLAYING: Final = 0.15


def examine(table: DiceState, is_wanted: Callable[[str], bool]) -> PuzzleAnswer | None:
    solved, legal = solution(table.rules), table.legal_actions()
    # Where stopping wins or loses outright, the board says so.
    is_plain = len(legal) < 2 or (STOP in legal and (table.stopping_wins() or table.stopping_loses()))
    if is_plain or not solved.exact(table):
        return None
    chances = solved.action_chances(table)
    other, best = sorted(legal, key=chances.__getitem__)
    view = table.view(table.seat)
    obvious = (NormalDiceBot(Rng(0)).choose(view), solved.action_for_points(table))
    if chances[best] - chances[other] < MARGIN or chances[best] < _WORTH_PLAYING or other not in obvious:
        return None
    why, marks = explain(view, best)
    kind = why["key"].removeprefix("dice.coach.")
    if not is_wanted(kind):
        return None
    return {
        "kind": kind,
        "right": {table.action_text(best): ""},
        "obvious": table.action_text(other),
        "chances": {table.action_text(action): round(chances[action], 4) for action in legal},
        "why": why,
        "marks": marks,
    }
