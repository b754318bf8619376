"""What of a game's moves is secret, and how a program at another machine gets a seat's View from the rest."""

from burgernight.core.shapes import Json
from burgernight.core.state import GameState, SeatView


class Secrecy:
    """As it stands, for a game in which nothing is secret."""

    def public(self, move: str) -> str:
        """The move as a spectator saw it."""
        return move

    def follow(self, state: GameState, move: str) -> None:
        """Make a public move. From then on, only the state's public part is true."""
        state.push(state.read_move(move))

    def view(self, state: GameState, seat: int, shown: Json) -> SeatView:
        """From a state that has followed every move, and the View's JSON, which has the seat's own secrets."""
        return state.view(seat)
