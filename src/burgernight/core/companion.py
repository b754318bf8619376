"""A Companion keeps score for people who play with real pieces, and tell it what happened.

An entry is one word of theirs: what chance gave, a choice, or a whole turn's result. Its calls change nothing. They
return moves, as a record holds them, or raise BadInput.
"""

from burgernight.core.history import MatchHistory
from burgernight.core.shapes import EnteredTurn
from burgernight.core.state import GameState


class Companion:
    def moves_for(self, state: GameState, entry: str) -> list[str]:
        """If chance is still pending after these moves, the entry is void: it is shown, and changes nothing."""
        raise NotImplementedError

    def turns(self, match: MatchHistory) -> list[EnteredTurn]:
        """Each turn that has begun."""
        raise NotImplementedError

    def corrected(self, match: MatchHistory, turn: int, entries: list[str]) -> tuple[list[str], int]:
        """All the moves with one turn entered anew, and the number of later turns that no longer fit the game."""
        raise NotImplementedError

    def without_last_entry(self, match: MatchHistory) -> list[str]:
        """All the moves before the last one that a person entered."""
        raise NotImplementedError

    def can_review(self, match: MatchHistory) -> bool:
        """Whether people entered enough for a coach to judge their play."""
        return True
