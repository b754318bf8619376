"""What has happened at a table, as numbered events. None is ever changed: an undo or a correction is one more."""

from dataclasses import dataclass, field
from typing import cast

from burgernight.core.game import GameDefinition
from burgernight.core.match import Match
from burgernight.core.state import GameState, Note
from burgernight.tables.shapes import TableEvent, ToldEvent


@dataclass(slots=True)
class Event:
    what: Note | TableEvent
    at_move: int | None = None
    replayed: "list[Event]" = field(default_factory=list)

    def describe(self, state: GameState, reader: int | None) -> ToldEvent:
        told = cast(ToldEvent, dict(state.describe(self.what, reader) if isinstance(self.what, tuple) else self.what))
        if self.at_move is not None:
            told["at_move"] = self.at_move
        if self.replayed:
            told["replayed"] = [event.describe(state, reader) for event in self.replayed]
        return told


def play_moves(match: Match, moves: list[str]) -> list[Event]:
    return [Event(note, number) for number, move in enumerate(moves, len(match.moves)) for note in match.play(move)]


def void_moves(match: Match, moves: list[str]) -> list[Event]:
    """They are told, and not played."""
    return [Event(note, len(match.moves)) for note in _notes_of(moves, match.state)]


def events_since(match: Match, first_move: int) -> list[Event]:
    """What the moves from that one on caused, told anew."""
    return [
        Event(note, number)
        for number, position in enumerate(match.positions())
        if first_move <= number < len(match.moves)
        for note in _notes_of([match.moves[number]], position)
    ]


def any_result(match: Match) -> list[Event]:
    if not match.state.over:
        return []
    winners = match.winners()
    result: TableEvent = {"key": "table.won" if winners else "table.over", "seats": winners, "count": len(winners)}
    return [Event(result, len(match.moves))]


def seconds_to_follow(game: GameDefinition, events: list[Event]) -> float:
    return sum(game.beats.get(event.what[0], 0.0) for event in events if isinstance(event.what, tuple))


def _notes_of(moves: list[str], position: GameState) -> list[Note]:
    state = position.copy()
    notes = state.notes = list[Note]()
    for move in moves:
        state.push(state.read_move(move))
    return notes
