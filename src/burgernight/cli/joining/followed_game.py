"""A served game, followed from its public moves, so that a bot gets the View that the library would give it."""

from burgernight.core.game import GameDefinition
from burgernight.core.shapes import Json
from burgernight.core.state import SeatView
from burgernight.tables.public_moves import PublicMoves


class FollowedGame:
    def __init__(self, game: GameDefinition, seats: int, first: PublicMoves) -> None:
        assert game.secrecy
        self._secrecy = game.secrecy
        self._setup = game.setup(seats, first["rules"], first.get("deck"), rules_version=first["rules_version"])
        self._state = self._setup.start()
        self._followed: list[str | int] = []  # moves, and seats that resigned

    def view(self, public: PublicMoves, seat: int, shown: Json) -> SeatView:
        """`shown` is the View's JSON at the same step."""
        history: list[str | int] = list(public["moves"])
        for resignation in reversed(public["resignations"]):
            history.insert(resignation["move"], resignation["seat"])
        # Someone may have taken a move back.
        if history[: len(self._followed)] != self._followed:
            self._state, self._followed = self._setup.start(), []
        for step in history[len(self._followed) :]:
            if isinstance(step, int):
                self._state.resign(step)
            else:
                self._secrecy.follow(self._state, step)
        self._followed = history
        return self._secrecy.view(self._state, seat, shown)

    def text_of(self, action: int) -> str:
        return self._state.action_text(action)
