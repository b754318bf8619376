"""What has happened at a table, as numbered events. None is ever changed: an undo or a correction is one more."""

from dataclasses import dataclass, field

from burgernight.core.match import Match
from burgernight.core.state import GameState, Note
from burgernight.core.text import Phrase


@dataclass(slots=True)
class Event:
    words: Note | Phrase
    at_move: int | None = None  # the move that caused it, so that a reader knows whether it still stands
    replayed: "list[Event]" = field(default_factory=list)  # what a correction put in place of the moves it changed

    def describe(self, state: GameState, reader: int | None) -> Phrase:
        told = dict(self.words) if isinstance(self.words, dict) else state.describe(self.words, reader)
        if self.at_move is not None:
            told["at_move"] = self.at_move
        if self.replayed:
            told["replayed"] = [event.describe(state, reader) for event in self.replayed]
        return told


def play_moves(match: Match, moves: list[str]) -> list[Event]:
    return [Event(note, number) for number, move in enumerate(moves, len(match.moves)) for note in match.play(move)]


def events_since(match: Match, first_move: int) -> list[Event]:
    """What the moves from that one on caused, told anew."""
    events: list[Event] = []
    for number, position in enumerate(match.positions()):
        if first_move <= number < len(match.moves):
            state = position.copy()
            notes = state.notes = list[Note]()
            state.push(state.read_move(match.moves[number]))
            events += [Event(note, number) for note in notes]
    return events
