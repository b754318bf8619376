"""The review of a finished game: how much of it was luck, and how much was error."""

from typing import Final

from burgernight.core.coach import Progress, can_be_listed, open_accounts, review_json
from burgernight.core.errors import BadInput
from burgernight.core.history import MatchHistory, Resignation
from burgernight.core.shapes import Mistake, Review, ReviewedDecision, ReviewPoint
from burgernight.core.state import CHANCE, win_shares
from burgernight.core.text import phrase
from burgernight.games.dice.coach.advice import move_words, reason
from burgernight.games.dice.rules.companion import DiceCompanion
from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.solution import Solution, solution

# Less than this is within the solver's own error.
_SMALLEST_COST: Final = 1e-8
_SOLVING_SHARE: Final = 0.7


def verdict(match: MatchHistory, progress: Progress) -> Review:
    """Every move shifts the mover's chance. What a decision gives up is error, and the rest is luck."""
    players = open_accounts(match)
    if not DiceCompanion().can_review(match):
        raise BadInput(phrase("dice.coach.points_only"))
    table = match.start()
    assert isinstance(table, DiceState)
    solved = solution(table.rules)
    solved.prepare(table.seats, lambda share: progress(_SOLVING_SHARE * share))
    exact, chances = solved.exact(table), solved.chances(table)
    graph: list[ReviewPoint] = [{"move": 0, "turn": 0, "chances": chances}]
    decisions: list[ReviewedDecision] = []
    for step in match.history():
        if isinstance(step, Resignation):
            players[step.seat]["error"] += chances[step.seat]
            table.resign(step.seat)
            exact, chances = exact and (table.over or solved.exact(table)), solved.chances(table)
            continue
        played, seat, turn, move = len(graph) - 1, table.seat, table.turn, table.read_move(step)
        mistake = None if table.actor == CHANCE or table.already_won() else _mistake(solved, table, move)
        cost = mistake["cost"] if mistake else 0.0
        if mistake and can_be_listed(match, seat, played):
            own_turn = sum(line[0] == seat for line in table.sheet)
            decisions.append({"move": played, "turn": turn, "own_turn": own_turn, "seat": seat, **mistake})
        table.push(move)
        before, chances = chances, solved.chances(table)
        players[seat]["error"] += cost
        players[seat]["luck"] += chances[seat] - before[seat] + cost
        graph.append({"move": played + 1, "turn": turn, "chances": chances})
        progress(_SOLVING_SHARE + (1 - _SOLVING_SHARE) * (played + 1) / len(match.moves))
    graph[-1]["chances"] = win_shares(match.winners(), table.seats)
    return review_json(exact, players, graph, decisions)


def _mistake(solved: Solution, table: DiceState, action: int) -> Mistake | None:
    best, chances = solved.best_action(table), solved.action_chances(table)
    cost = chances[best] - chances[action]
    if cost < _SMALLEST_COST:
        return None
    return {
        "played": table.action_text(action),
        "played_words": move_words(action),
        "best": table.action_text(best),
        "best_words": move_words(best),
        "cost": cost,
        "why": reason(solved, table, best),
    }
