"""A Companion keeps score for people who play with real pieces, and tell it what happened.

An entry is one word of theirs: what chance gave, a choice, or a whole turn's result. Its calls change nothing. They
return moves, as a record holds them, or raise BadInput.
"""

from burgernight.core.match import Match
from burgernight.core.state import GameState
from burgernight.core.text import Json


class Companion:
    def moves_for(self, state: GameState, entry: str) -> list[str]:
        """If chance is still pending after these moves, the entry is void: it is shown, and changes nothing."""
        raise NotImplementedError

    def turns(self, match: Match) -> list[Json]:
        """Each turn that has begun: its `seat`, its `entries`, and whether it is `finished`."""
        raise NotImplementedError

    def corrected(self, match: Match, turn: int, entries: list[str]) -> tuple[list[str], int]:
        """All the moves with one turn entered anew, and the number of later turns that no longer fit the game."""
        raise NotImplementedError

    def without_last_entry(self, match: Match) -> list[str]:
        """All the moves before the last one that a person entered."""
        raise NotImplementedError

    def can_review(self, match: Match) -> bool:
        """Whether people entered enough for a coach to judge their play."""
        return True
