"""A Coach advises during a game and reviews it afterwards.

Its calls may block for seconds, so a server makes them in another process. They return plain JSON: see
shapes.py.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from burgernight.core.history import MatchHistory
from burgernight.core.shapes import Hint, Mark, Phrase, Review, Rules
from burgernight.core.state import SeatView

# Told now and then what share of a long job is done, from 0 to 1.
Progress = Callable[[float], None]


class Reason(NamedTuple):
    """What speaks for a move, and the things on the table that the move and the sentence name."""

    why: Phrase
    marks: list[Mark]


class Coach:
    def load(self) -> None:
        """Read whatever it and the game's slow bots would otherwise read at their first move."""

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
