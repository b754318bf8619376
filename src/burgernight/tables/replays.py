"""A record that someone brings, read and shown again move by move. This can take seconds, so it is slow work."""

import json
from collections.abc import Iterator, Mapping
from typing import Final

from burgernight.core.decoding import decoded
from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.core.history import Resignation
from burgernight.core.match import Match
from burgernight.core.record import parse_record, unfenced
from burgernight.core.state import CHANCE, Note, seat_of
from burgernight.core.text import phrase
from burgernight.tables.shapes import Replay, ReplayFrame
from burgernight.tables.snapshot import result_json

# Between `easy` bots the largest deck takes some 7,500 moves, and a replay has about 2.5 KB for each.
MOST_MOVES: Final = 20_000


def read_record(text: str, games: Mapping[str, GameDefinition]) -> Match:
    if (count := _moves_in(unfenced(text))) > MOST_MOVES:
        raise BadInput(phrase("refused.long_record", count=count, limit=MOST_MOVES))
    return parse_record(text, games)


def replay(record: bytes, games: Mapping[str, GameDefinition]) -> Replay:
    saved = decoded(record)
    whole = read_record(saved.text, games)
    answer: Replay = {
        "game": whole.setup.game.name,
        "rules": whole.setup.rules,
        "rules_version": whole.setup.rules_version,
        "seats": [
            {"name": each.name, "character": each.character, "bot": each.bot, "resigned": seat in whole.resigned}
            for seat, each in enumerate(whole.players)
        ],
        "result": result_json(whole) if whole.state.over else None,
        "can_review": whole.setup.game.can_review(whole),
        "frames": list(_frames(whole)),
        "remarks": saved.remarks(),
    }
    if about_deck := whole.setup.game.about_deck:
        look = whole.setup.deck.look
        answer["deck"] = {**about_deck(whole.setup.deck), **look.to_json()}
        if len(look.images) < len(look.image_ids()):
            answer["remarks"].append(phrase("look.incomplete"))
    return answer


def _frames(whole: Match) -> Iterator[ReplayFrame]:
    """One for each decision and for the end, as the seat that is to act saw it."""
    match = Match(whole.setup, whole.players)
    notes: list[Note] = []
    for move in [*whole.history(), None]:
        if isinstance(move, Resignation):
            notes += match.resign(move.seat) if move.timed else []
            continue
        state, played = match.state, len(match.moves)
        if state.actor != CHANCE or move is None:
            seat = state.actor if state.actor >= 0 else None
            yield {
                "move": played,
                "actor": seat,
                "view": state.view(seat).to_json(),
                "events": [state.describe(note, seat_of(note)) for note in notes],
                "resigned": [each.seat for each in whole.resignations if each.move <= played or not each.timed],
            }
            notes = []
        if move is not None:
            notes += match.play(move)


def _moves_in(text: str) -> int:
    """Without playing them. Whatever else is wrong, `parse_record` names."""
    try:
        return len(json.loads(text)["moves"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return 0
