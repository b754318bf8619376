"""A Coach advises during a game and reviews it afterwards.

Its calls may block for seconds, so a server makes them in another process. They return plain JSON, with text as
phrases and chances as numbers from 0 to 1.
"""

from collections.abc import Callable
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.house_rules import Rules
from burgernight.core.match import Match
from burgernight.core.state import SeatView
from burgernight.core.text import Json, phrase

# Told now and then what share of a long job is done, from 0 to 1.
Progress = Callable[[float], None]

MAX_DECISIONS: Final = 10


def open_accounts(match: Match) -> list[Json]:
    """A review's `players`, before any luck or error. BadInput if the match is not finished."""
    if not match.state.over:
        raise BadInput(phrase("coach.not_over"))
    return [
        {"name": name, "luck": 0.0, "error": 0.0, "resigned": seat in match.resigned}
        for seat, name in enumerate(match.names)
    ]


def can_be_listed(match: Match, seat: int, played: int) -> bool:
    """Whether the decision after `played` moves is known to be the seat's own, and not a bot's after it resigned."""
    return all(each.timed and played < each.move for each in match.resignations if each.seat == seat)


def review_json(exact: bool, players: list[Json], graph: list[Json], decisions: list[Json]) -> Json:
    """It keeps each seat's costliest decisions, so that a careless bot does not crowd out a careful person."""
    kept: list[Json] = []
    for decision in sorted(decisions, key=lambda decision: -decision["cost"]):
        if sum(other["seat"] == decision["seat"] for other in kept) < MAX_DECISIONS:
            kept.append(decision)
    return {"exact": exact, "start": graph[0]["chances"], "players": players, "graph": graph, "decisions": kept}


class Coach:
    def prepare(self, rules: Rules, seats: int, progress: Progress | None = None) -> None:
        """Do any long work that hints and the expert need at such a table, and keep it for other processes."""

    def hint(self, view: SeatView) -> Json:
        """Advice for the seat that is to act. BadInput if `view` has no legal action.

        action   the best move's text
        words    a phrase that names it
        why      a phrase of one plain sentence
        exact    false if the chances are estimates
        chances  each legal action's text, with the chance of winning after it
        bust     the chance that the next roll busts, or null
        """
        raise NotImplementedError

    def review(self, match: Match, progress: Progress | None = None) -> Json:
        """Luck and skill in a finished match. BadInput if it is not finished.

        exact      false if the chances are estimates
        start      the chance of winning before the first move, by seat
        players    by seat: name, luck, error and resigned
        graph      move (how many were played), turn (from 0) and chances (by seat), from the start to the end
        decisions  the costliest first, at most MAX_DECISIONS for a seat: move (how many were played before it), turn,
                   own_turn (that seat's, from 0), seat, played and best (each also as a phrase, in played_words and
                   best_words), cost and why

        A player's `luck` is what their own rolls or draws added to their own chance, so bad luck is negative. Their
        `error` is what their own decisions took from it, and is never negative. Resigning is an error of the whole
        chance that was left. With two players and exact chances, and unless both resign, a seat's result (1 or 0) is
        its start + its luck - its error - the other's luck + the other's error.
        """
        raise NotImplementedError

    def guide(self, rules: Rules, progress: Progress | None = None) -> Json | None:
        """The data of the game's strategy page under these house rules, or None if it has no such page."""
        return None
