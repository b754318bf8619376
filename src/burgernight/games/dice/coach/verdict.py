"""The review of a finished game: how much of it was luck, and how much was error."""

from typing import Final

from burgernight.core.coach import Progress
from burgernight.core.errors import BadInput
from burgernight.core.history import MatchHistory, Resignation
from burgernight.core.reviewing import ReviewedTurn, ReviewSheet
from burgernight.core.shapes import Phrase, Review, ReviewedDecision, ReviewPoint
from burgernight.core.state import CHANCE, win_shares
from burgernight.core.text import phrase
from burgernight.games.dice.coach.advice import explain, move_words
from burgernight.games.dice.rules.companion import DiceCompanion
from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.solution import Solution, solution

# Less than this is within the solver's own error.
_SMALLEST_COST: Final = 1e-8
_LESSON_COST: Final = 0.005
_SOLVING_SHARE: Final = 0.7

# By turn and better move.
_Slips = dict[tuple[int, int], str]


def verdict(match: MatchHistory, progress: Progress) -> Review:
    """Every move shifts the mover's chance. What a decision gives up is error, and the rest is luck."""
    sheet = ReviewSheet(match)
    if not DiceCompanion().can_review(match):
        raise BadInput(phrase("dice.coach.points_only"))
    table = match.start()
    assert isinstance(table, DiceState)
    solved = solution(table.rules)
    solved.prepare(table.seats, lambda share: progress(_SOLVING_SHARE * share))
    exact, chances = solved.exact(table), solved.chances(table)
    graph: list[ReviewPoint] = [{"move": 0, "turn": 0, "chances": chances}]
    began = graph[0]
    slips: _Slips = {}
    for step in match.history():
        if isinstance(step, Resignation):
            sheet.add_error(step.seat, chances[step.seat])
            table.resign(step.seat)
            exact, chances = exact and (table.over or solved.exact(table)), solved.chances(table)
            continue
        played, seat, turn, move = len(graph) - 1, table.seat, table.turn, table.read_move(step)
        chosen = table.actor != CHANCE and not table.already_won()
        cost = _judge(sheet, solved, table, move, played, slips) if chosen else 0.0
        table.push(move)
        before, chances = chances, solved.chances(table)
        sheet.add_error(seat, cost)
        sheet.add_luck(seat, chances[seat] - before[seat] + cost)
        graph.append({"move": played + 1, "turn": turn, "chances": chances})
        if table.turn != turn:
            sheet.add_turn(ReviewedTurn({**began, "turn": turn}, graph[-1], seat, _last_turn_words(table)))
            began = graph[-1]
        progress(_SOLVING_SHARE + (1 - _SOLVING_SHARE) * (played + 1) / len(match.moves))
    graph[-1]["chances"] = win_shares(match.winners(), table.seats)
    return sheet.review(exact, graph)


def _judge(sheet: ReviewSheet, solved: Solution, table: DiceState, action: int, played: int, slips: _Slips) -> float:
    """Enters a decision, and gives its cost against the move that a hint names."""
    seat, best, chances = table.seat, solved.best_action(table), solved.action_chances(table)
    at_stake, cost = chances[best] - min(chances.values()), chances[best] - chances[action]
    if at_stake < _SMALLEST_COST:
        return 0.0
    sheet.add_choice(seat, played, table.turn, at_stake, cost)
    if action != best:
        why, marks = explain(table.view(seat), best)
        decision: ReviewedDecision = {
            "move": played,
            "turn": table.turn,
            "own_turn": sum(line[0] == seat for line in table.sheet),
            "seat": seat,
            "times": 1,
            "played": table.action_text(action),
            "played_words": move_words(action),
            "best": table.action_text(best),
            "best_words": move_words(best),
            "cost": cost,
            "why": why,
            "marks": marks,
        }
        # It is one slip to roll on and on in a turn, or to go against the very same advice in several.
        slip = slips.setdefault((table.turn, best), str(why))
        sheet.add_slip(decision, slip, why["key"] if cost >= _LESSON_COST else None)
    return cost


def _last_turn_words(table: DiceState) -> Phrase:
    seat, points, bust, _ = table.sheet[-1]
    return phrase("dice.turn.bust", seat=seat) if bust else phrase("dice.turn.banked", seat=seat, count=points)
