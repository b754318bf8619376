"""A Coach advises during a game and reviews it afterwards.

Its calls may block for seconds, so a server makes them in another process. They return plain JSON: see
shapes.py.
"""

from collections.abc import Callable, Mapping
from typing import Any, Final

from burgernight.core.errors import BadInput
from burgernight.core.history import MatchHistory
from burgernight.core.shapes import Hint, Review, ReviewedDecision, ReviewedPlayer, ReviewPoint, Rules
from burgernight.core.state import SeatView
from burgernight.core.text import phrase

# Told now and then what share of a long job is done, from 0 to 1.
Progress = Callable[[float], None]

MAX_DECISIONS: Final = 10


def open_accounts(match: MatchHistory) -> list[ReviewedPlayer]:
    """A review's `players`, before any luck or error. BadInput if the match is not finished."""
    if not match.state.over:
        raise BadInput(phrase("coach.not_over"))
    return [
        {"name": name, "luck": 0.0, "error": 0.0, "resigned": seat in match.resigned}
        for seat, name in enumerate(match.names)
    ]


def can_be_listed(match: MatchHistory, seat: int, played: int) -> bool:
    """Whether the decision after `played` moves is known to be the seat's own, and not a bot's after it resigned."""
    return all(each.timed and played < each.move for each in match.resignations if each.seat == seat)


def review_json(
    exact: bool, players: list[ReviewedPlayer], graph: list[ReviewPoint], decisions: list[ReviewedDecision]
) -> Review:
    """It keeps each seat's costliest decisions, so that a careless bot does not crowd out a careful person."""
    kept: list[ReviewedDecision] = []
    for decision in sorted(decisions, key=lambda decision: -decision["cost"]):
        if sum(other["seat"] == decision["seat"] for other in kept) < MAX_DECISIONS:
            kept.append(decision)
    return {"exact": exact, "start": graph[0]["chances"], "players": players, "graph": graph, "decisions": kept}


class Coach:
    def prepare(self, rules: Rules, seats: int, progress: Progress | None = None) -> None:
        """Do any long work that hints and the expert need at such a table, and keep it for other processes."""

    def hint(self, view: SeatView) -> Hint:
        """Advice for the seat that is to act. BadInput if `view` has no legal action."""
        raise NotImplementedError

    def review(self, match: MatchHistory, progress: Progress | None = None) -> Review:
        """Luck and skill in a finished match. BadInput if it is not finished."""
        raise NotImplementedError

    def guide(self, rules: Rules, progress: Progress | None = None) -> Mapping[str, Any] | None:
        """The data of the game's strategy page under these house rules, or None if it has no such page."""
        return None
