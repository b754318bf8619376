"""The data of the strategy page."""

from typing import Final

import numpy as np

from burgernight.core.coach import Progress
from burgernight.core.shapes import Phrase, Rules
from burgernight.core.text import phrase
from burgernight.games.dice.coach.rules_of_thumb import best_card, card_lines, mean_points
from burgernight.games.dice.rules.placing import FILLINGS
from burgernight.games.dice.rules.play import DICE_COUNT, DiceRules
from burgernight.games.dice.rules.shapes import DiceStrategy, StopChart
from burgernight.games.dice.solver.duel import Duel
from burgernight.games.dice.solver.graph import TurnGraph
from burgernight.games.dice.solver.solution import EQUAL, solution
from burgernight.games.dice.solver.turn import Turn

OPEN_SIZES: Final = range(2 + len(FILLINGS))
_GRID_LINES: Final = 10
_PAST_THE_TARGET: Final = 30
_SOLVING_SHARE: Final = 0.6


def strategy(rules: Rules, progress: Progress) -> DiceStrategy:
    solved = solution(DiceRules(rules))
    duel = solved.duel(lambda share: progress(_SOLVING_SHARE * share))
    card, chance = best_card(duel, lambda share: progress(_SOLVING_SHARE + (1 - _SOLVING_SHARE) * share))
    target = duel.rules.target
    # A total of 1 or 2 cannot come up.
    totals = list(range(0, target, max(3, -(-target // _GRID_LINES))))
    charts = [stop_charts(duel, own, totals) for own in totals]
    progress(1)
    return {
        "rules": rules,
        "first_player": duel.first_player,
        "best_mean_points": solved.best_mean_points(),
        "bust": bust_chart(solved.graph),
        "open_labels": [open_label(size) for size in OPEN_SIZES],
        "stop_at": charts[0][0],
        "totals": totals,
        "stop_at_by_totals": charts,
        "before_dice_run_out": duel.rules.noted_safe,
        "card": {
            "lines": card_lines(card, duel.rules.bust_at, duel.rules.noted_safe),
            "chance": chance,
            "loss": 0.5 - chance,
            "mean_points": mean_points(duel.turn, card),
        },
    }


def open_label(size: int) -> Phrase:
    return phrase(("dice.open.none", "dice.open.bun", "dice.open.filled")[min(size, 2)], count=max(0, size - 1))


def bust_chart(graph: TurnGraph) -> list[list[float]]:
    chances = {(s.waste, s.open): float(graph.bust[number]) for s, number in graph.shapes.items() if not s.first_roll}
    return [[chances[waste, size] for size in OPEN_SIZES] for waste in range(graph.bust_at)]


def stop_charts(duel: Duel, own: int, others: list[int]) -> list[StopChart]:
    """For each total of the other player, the fewest points with which stopping is best."""
    graph = duel.turn.graph
    most_rolls = (DICE_COUNT if graph.noted_safe else duel.rules.target + _PAST_THE_TARGET) // 3
    turn = Turn(graph, graph.depth + most_rolls)
    payoff = 1 - duel.begins(np.array(others), own + turn.scores[:, None])
    plan = turn.best(payoff, every_roll=True)
    charts: list[StopChart] = [[[None for _ in OPEN_SIZES] for _ in range(graph.bust_at)] for _ in others]
    for rolls in range(most_rolls, 0, -1):
        stops = payoff[turn.stop_rows(rolls)] > plan.rolling[rolls] + EQUAL
        for shape in graph.reachable(rolls):
            for case in np.flatnonzero(stops[graph.shapes[shape]]):
                charts[case][shape.waste][shape.open] = 3 * rolls - shape.open - shape.waste
    return charts
