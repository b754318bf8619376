"""What has happened at a table, as numbered events. None is ever changed: an undo or a correction is one more."""

from dataclasses import dataclass, field

from burgernight.core.state import Note, State
from burgernight.core.text import Phrase


@dataclass(slots=True)
class Event:
    words: Note | Phrase
    at_move: int | None = None  # the move that caused it, so that a reader knows whether it still stands
    replayed: "list[Event]" = field(default_factory=list)  # what a correction put in place of the moves it changed

    def describe(self, state: State, reader: int | None) -> Phrase:
        told = dict(self.words) if isinstance(self.words, dict) else state.describe(self.words, reader)
        if self.at_move is not None:
            told["at_move"] = self.at_move
        if self.replayed:
            told["replayed"] = [event.describe(state, reader) for event in self.replayed]
        return told
