"""What has happened in one game. It is all that a coach or a companion needs, and they change none of it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from burgernight.core.players import Player
from burgernight.core.state import GameState


class Resignation(NamedTuple):
    seat: int
    move: int  # how many moves came before it
    turn: int
    # False if a record of the first rules gave no moment, which is then `move` at the latest.
    timed: bool = True


class MatchHistory:
    def __init__(self, start: Callable[[], GameState], players: Sequence[Player]) -> None:
        self.start = start
        self.players = list(players)
        self.moves: list[str] = []
        self.resignations: list[Resignation] = []
        self.state = start()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def resigned(self) -> list[int]:
        return [each.seat for each in self.resignations]

    def history(self) -> list[str | Resignation]:
        """The moves and the resignations, in the order in which they happened."""
        steps: list[str | Resignation] = list(self.moves)
        for resignation in reversed(self.resignations):
            steps.insert(resignation.move, resignation)
        return steps

    def positions(self) -> Iterator[GameState]:
        """The state before each move, and then the present one. It is one object, which changes."""
        state = self.start()
        for step in self.history():
            if isinstance(step, Resignation):
                state.resign(step.seat)
            else:
                yield state
                state.push(state.read_move(step))
        yield state

    def state_after(self, move_count: int) -> GameState:
        return next(islice(self.positions(), min(move_count, len(self.moves)), None))

    def winners(self) -> list[int]:
        return self.state.winners([seat for seat in range(self.state.seats) if seat not in self.resigned])
