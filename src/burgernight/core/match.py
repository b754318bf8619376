"""A Match is one game being played: its players, the moves that stand, and the state they lead to."""

import copy
from collections.abc import Sequence

from burgernight.core.errors import IllegalMove
from burgernight.core.game import Setup
from burgernight.core.luck import Luck
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, Note, State
from burgernight.core.text import phrase


class Match:
    def __init__(self, setup: Setup, players: Sequence[Player], luck: Luck | None = None) -> None:
        self.setup = setup
        self.players = list(players)
        self.luck = luck
        self.moves: list[str] = []
        self.resigned: list[int] = []
        self.drawn = 0
        self.state: State = setup.start()
        # The lengths of `moves` that an undo may go back to, latest last.
        self._undo_points: list[int] = []

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def copy(self) -> "Match":
        twin = copy.copy(self)
        twin.state, twin.players, twin.resigned = self.state.copy(), self.players.copy(), self.resigned.copy()
        twin.moves, twin._undo_points = self.moves.copy(), self._undo_points.copy()
        return twin

    def play(self, text: str) -> list[Note]:
        """Check and make one move, an action or a chance outcome. Returns what happened."""
        return self.push(self.state.read_move(text))

    def push(self, move: int) -> list[Note]:
        """Make one move that is known to be legal."""
        state = self.state
        turn, by_chance = state.turn, state.actor == CHANCE
        if not by_chance and not state.mid_gesture():
            self._undo_points.append(len(self.moves))
        self.moves.append(state.move_text(move))
        notes: list[Note] = []
        state.notes = notes
        state.push(move)
        state.notes = None
        self.drawn += by_chance
        if by_chance or state.turn != turn or state.over:
            self._undo_points.clear()
        return notes

    def settle(self, rng: Rng) -> list[Note]:
        """Let `rng` decide all pending chance."""
        notes: list[Note] = []
        while self.state.actor == CHANCE:
            notes += self.push(self.state.outcome_at(rng.below(self.state.ticket_count())))
        return notes

    def can_undo(self) -> bool:
        """Whether the acting seat has a move of this turn to take back, with no roll or newly seen card since."""
        return bool(self._undo_points)

    def undo(self) -> None:
        if not self.can_undo():
            raise IllegalMove(phrase("move.no_undo"))
        del self.moves[self._undo_points.pop() :]
        self.state = self.state_after(len(self.moves))

    def state_after(self, move_count: int) -> State:
        state = self.setup.start()
        for text in self.moves[:move_count]:
            state.push(state.read_move(text))
        return state

    def winners(self) -> list[int]:
        return self.state.winners([seat for seat in range(self.setup.seats) if seat not in self.resigned])
