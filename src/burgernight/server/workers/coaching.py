"""What runs in a worker process: the coach, slow bots, and the reading of uploads."""

import time
from collections.abc import Callable
from typing import Final, TypeVar

import orjson

from burgernight.core.bot import BotPolicy
from burgernight.core.coach import Coach
from burgernight.core.decoding import decoded
from burgernight.core.errors import BadInput
from burgernight.core.house_rules import Rules
from burgernight.core.match import Match, Resignation
from burgernight.core.record import parse_record, unfenced
from burgernight.core.solves import SOLVES, Solves
from burgernight.core.state import CHANCE, Note, SeatView
from burgernight.core.text import Json, phrase
from burgernight.games import GAMES
from burgernight.server.workers.processes import report_progress
from burgernight.tables.services import Thought
from burgernight.tables.snapshot import result_json

T = TypeVar("T")
# Between `easy` bots the largest deck takes some 7,500 moves, and a replay has about 2.5 KB for each.
MOST_MOVES: Final = 20_000


def load() -> None:
    """Being called is enough to have this module and the games imported."""


def load_solvers() -> None:
    for game in GAMES.values():
        if game.has_solver:
            coach_of(game.name)


def with_solves(
    allowed: bool, known: dict[str, bytes], work: Callable[..., T], arguments: tuple[object, ...]
) -> tuple[T, dict[str, bytes]]:
    """The work's result, and its new solves that the cache folder would not take."""
    SOLVES.set(solves := Solves(allowed, dict(known)))
    return work(*arguments), {name: solved for name, solved in solves.unsaved.items() if name not in known}


def coach_of(name: str) -> Coach:
    game = GAMES[name]
    if game.coach is None:
        raise BadInput(phrase("refused.no_coach", title=game.title))
    return game.coach()


def prepare(game: str, rules: Rules, seats: int) -> None:
    coach_of(game).prepare(rules, seats, report_progress)


def when_prepared(game: str, rules: Rules, seats: int, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """A missing solve is noticed at a game's first move, and not in its final round."""
    prepare(game, rules, seats)
    return work(*arguments)


def think(bot: BotPolicy, view: SeatView) -> Thought:
    began = time.monotonic()
    return Thought(bot.choose(view), bot, time.monotonic() - began)


def hint(game: str, view: SeatView) -> Json:
    return coach_of(game).hint(view)


def guide(game: str, rules: Rules) -> Json | None:
    return coach_of(game).guide(rules, report_progress)


def review(record: bytes) -> Json:
    match = _read(decoded(record).text)
    return coach_of(match.setup.game.name).review(match, report_progress)


def read_deck(game: str, file: bytes, encoding: str | None, with_remarks: bool) -> Json:
    reader = GAMES[game].read_deck_file
    if reader is None:
        raise BadInput(phrase("setup.no_deck", title=GAMES[game].title))
    deck = reader(file, encoding)
    return deck if with_remarks else {key: deck[key] for key in deck if key not in ("remarks", "oddities")}


def replay(record: bytes) -> bytes:
    """As JSON, since a long game's frames would take the server a second to unpickle and write out."""
    return orjson.dumps(_replay(record))


def _replay(record: bytes) -> Json:
    """A frame for each decision and for the end, as the seat that is to act saw it."""
    saved = decoded(record)
    whole = _read(saved.text)
    match = Match(whole.setup, whole.players)
    frames: list[Json] = []
    notes: list[Note] = []
    for move in [*whole.history(), None]:
        if isinstance(move, Resignation):
            notes += match.resign(move.seat) if move.timed else []
            continue
        state = match.state
        if state.actor != CHANCE or move is None:
            seat = state.actor if state.actor >= 0 else None
            events = [state.describe(note, note[1]) for note in notes]
            resigned = [each.seat for each in whole.resignations if each.move <= len(match.moves) or not each.timed]
            view = state.view(seat).to_json()
            frames.append(
                {"move": len(match.moves), "actor": seat, "view": view, "events": events, "resigned": resigned}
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
        "can_review": whole.setup.game.can_review(whole),
        "frames": frames,
        "remarks": saved.remarks(),
    }


def _read(text: str) -> Match:
    if (count := _moves_in(unfenced(text))) > MOST_MOVES:
        raise BadInput(phrase("refused.long_record", count=count, limit=MOST_MOVES))
    return parse_record(text, GAMES)


def _moves_in(text: str) -> int:
    """Without playing them. Whatever else is wrong, `parse_record` names."""
    try:
        return len(orjson.loads(text)["moves"])
    except (ValueError, LookupError, TypeError):
        return 0
