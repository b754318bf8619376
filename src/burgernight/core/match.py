"""A Match is one game being played: its players, the moves that stand, and the state they lead to."""

import copy
from collections.abc import Sequence

from burgernight.core.errors import IllegalMove
from burgernight.core.game import Setup
from burgernight.core.history import MatchHistory, Resignation
from burgernight.core.luck import Luck
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, GameState, Note, push_with_notes
from burgernight.core.text import phrase


class Match(MatchHistory):
    def __init__(self, setup: Setup, players: Sequence[Player], luck: Luck | None = None) -> None:
        super().__init__(setup.start, players)
        self.setup = setup
        self.luck = luck
        self.drawn = 0
        # The lengths of `moves` that an undo may go back to, latest last.
        self._undo_points: list[int] = []

    def copy(self) -> "Match":
        twin = copy.copy(self)
        twin.state, twin.players, twin.resignations = self.state.copy(), self.players.copy(), self.resignations.copy()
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
        notes = push_with_notes(state, move)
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

    def resign(self, seat: int, timed: bool = True) -> list[Note]:
        """Any seat can, once, whoever is to act. No undo or correction takes it back."""
        if seat in self.resigned:
            return []
        self.resignations.append(Resignation(seat, len(self.moves), self.state.turn, timed))
        notes: list[Note] = []
        self.state.notes = notes
        self.state.resign(seat)
        self.state.notes = None
        return notes

    def can_undo(self) -> bool:
        """Whether the acting seat has a move of this turn to take back, with no roll or newly seen card since."""
        return bool(self._undo_points)

    def forbid_undo(self) -> None:
        """The moves so far stand."""
        self._undo_points.clear()

    def undo(self) -> None:
        if not self.can_undo():
            raise IllegalMove(phrase("move.no_undo"))
        del self.moves[self._undo_points.pop() :]
        self.resignations = [each._replace(move=min(each.move, len(self.moves))) for each in self.resignations]
        self.state = self.state_after(len(self.moves))

    def rewritten(self, moves: Sequence[str]) -> "Match":
        """This match with other moves, and so with no luck to check.

        A resignation keeps its turn, and its place in it as far as the turn is long enough. If that turn is gone, it
        comes as late as it can while the game still goes on.
        """
        turns = [state.turn for state in self.positions()] if self.resignations else []
        due = [(each, each.move - turns.index(each.turn)) for each in self.resignations]
        match, turn_began = Match(self.setup, self.players), 0
        for text in moves:
            turn = match.state.turn
            while due and _comes_before(due[0][0].turn, due[0][1], match.state, len(match.moves) - turn_began, text):
                resignation, _ = due.pop(0)
                match.resign(resignation.seat, resignation.timed)
            match.play(text)
            if match.state.turn != turn:
                turn_began = len(match.moves)
        for resignation, _ in due:
            match.resign(resignation.seat, resignation.timed)
        return match


def _comes_before(turn: int, place: int, state: GameState, played_this_turn: int, move: str) -> bool:
    """Whether what happened after `place` moves of `turn` must come before this move."""
    if (turn, place) <= (state.turn, played_this_turn):
        return True
    after = state.copy()
    after.push(after.read_move(move))
    return after.over or after.turn > turn
