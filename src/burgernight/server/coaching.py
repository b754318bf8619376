"""The coach's work, and the reading of uploads, as functions that run in another process."""

from typing import Final

import orjson

from burgernight.core.coach import Coach, Progress
from burgernight.core.errors import BadInput
from burgernight.core.files import decode
from burgernight.core.house_rules import Rules
from burgernight.core.match import Match
from burgernight.core.record import parse_record
from burgernight.core.state import CHANCE, Note, View
from burgernight.core.text import Json, phrase
from burgernight.games import GAMES
from burgernight.server.snapshot import result_json

MOST_MOVES: Final = 3000


def coach_of(name: str) -> Coach:
    game = GAMES[name]
    if game.coach is None:
        raise BadInput(phrase("refused.no_coach", title=game.title))
    return game.coach()


def prepare(game: str, rules: Rules, seats: int, progress: Progress) -> None:
    coach_of(game).prepare(rules, seats, progress)


def hint(game: str, view: View) -> Json:
    return coach_of(game).hint(view)


def guide(game: str, rules: Rules, progress: Progress) -> Json | None:
    return coach_of(game).guide(rules, progress)


def review(record: bytes, progress: Progress) -> Json:
    match = _read(record)
    return coach_of(match.setup.game.name).review(match, progress)


def read_deck(game: str, file: bytes) -> Json:
    reader = GAMES[game].read_deck_file
    if reader is None:
        raise BadInput(phrase("setup.no_deck", title=GAMES[game].title))
    return reader(file)


def replay(record: bytes) -> Json:
    """A frame for each decision and for the end, as the seat that is to act saw it."""
    whole = _read(record)
    match = Match(whole.setup, whole.players)
    frames: list[Json] = []
    notes: list[Note] = []
    for move in [*whole.moves, None]:
        state = match.state
        if state.actor != CHANCE or move is None:
            seat = state.actor if state.actor >= 0 else None
            events = [state.describe(note, note[1]) for note in notes]
            frames.append(
                {"move": len(match.moves), "actor": seat, "view": state.view(seat).to_json(), "events": events}
            )
            notes = []
        if move is not None:
            notes += match.play(move)
    return {
        "game": whole.setup.game.name,
        "rules": whole.setup.rules,
        "seats": [
            {"name": each.name, "character": each.character, "bot": each.bot, "resigned": seat in whole.resigned}
            for seat, each in enumerate(whole.players)
        ],
        "result": result_json(whole) if whole.state.over else None,
        "frames": frames,
    }


def _read(record: bytes) -> Match:
    text = decode(record)
    if (count := _moves_in(text)) > MOST_MOVES:
        raise BadInput(phrase("refused.long_record", count=count, limit=MOST_MOVES))
    return parse_record(text, GAMES)


def _moves_in(text: str) -> int:
    """Without playing them. Whatever else is wrong, `parse_record` names."""
    try:
        return len(orjson.loads(text)["moves"])
    except (ValueError, LookupError, TypeError):
        return 0
