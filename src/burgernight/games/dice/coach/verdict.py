"""The review of a finished game: how much of it was luck, and how much was error."""

from typing import Final

from burgernight.core.coach import Progress, open_accounts, review_json
from burgernight.core.errors import BadInput
from burgernight.core.match import Match
from burgernight.core.state import CHANCE, win_shares
from burgernight.core.text import Json, phrase
from burgernight.games.dice.coach.advice import move_words, reason
from burgernight.games.dice.notation import POINTS_WORD
from burgernight.games.dice.solver.solution import Solution, solution
from burgernight.games.dice.state import DiceState

# Less than this is within the solver's own error.
_SMALLEST_COST: Final = 1e-8
_SOLVING_SHARE: Final = 0.7


def verdict(match: Match, progress: Progress) -> Json:
    """Every move shifts the mover's chance. What a decision gives up is error, and the rest is luck.

    A record does not say when a seat resigned, so the moves of the bot that finished for it count as its own, though
    none is listed. Whatever chance the seat has left at the end is forfeited, as one more error.
    """
    players = open_accounts(match)
    if any(move.startswith(POINTS_WORD) for move in match.moves):
        raise BadInput(phrase("dice.coach.points_only"))
    table = match.setup.start()
    assert isinstance(table, DiceState)
    solved = solution(table.rules)
    solved.prepare(table.seats, lambda share: progress(_SOLVING_SHARE * share))
    exact = solved.exact(table)
    graph: list[Json] = [{"move": 0, "turn": 0, "chances": solved.chances(table)}]
    decisions: list[Json] = []
    for played, text in enumerate(match.moves):
        seat, turn, move = table.seat, table.turn, table.read_move(text)
        mistake = None if table.actor == CHANCE else _mistake(solved, table, move)
        cost = mistake["cost"] if mistake else 0.0
        if mistake and seat not in match.resigned:
            decisions.append(
                {
                    "move": played,
                    "turn": turn,
                    "own_turn": sum(line[0] == seat for line in table.sheet),
                    "seat": seat,
                    **mistake,
                }
            )
        table.push(move)
        chances = solved.chances(table)
        players[seat]["error"] += cost
        players[seat]["luck"] += chances[seat] - graph[-1]["chances"][seat] + cost
        graph.append({"move": played + 1, "turn": turn, "chances": chances})
        progress(_SOLVING_SHARE + (1 - _SOLVING_SHARE) * (played + 1) / len(match.moves))
    if winners := match.winners():
        for seat in set(match.resigned):
            players[seat]["error"] += graph[-1]["chances"][seat]
        graph[-1]["chances"] = win_shares(winners, table.seats)
    return review_json(exact, players, graph, decisions)


def _mistake(solved: Solution, table: DiceState, action: int) -> Json | None:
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
