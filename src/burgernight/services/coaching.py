"""What runs in a worker: the coach, slow bots, and the reading of uploads."""

import json
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from burgernight.core.bot import BotPolicy
from burgernight.core.coach import Coach
from burgernight.core.decoding import decoded
from burgernight.core.errors import BadInput
from burgernight.core.shapes import Hint, Review, Rules
from burgernight.core.solves import SOLVES, Solves
from burgernight.core.state import SeatView
from burgernight.core.text import phrase
from burgernight.games import GAMES
from burgernight.services.workers import report_progress
from burgernight.tables import replays, retries
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import BotAnswer

T = TypeVar("T")


def load() -> None:
    """Being called is enough to have this module and the games imported."""


def load_coach(game: str) -> None:
    if GAMES[game].coach:
        coach_of(game).load()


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


def bot_move(bot: BotPolicy, view: SeatView) -> BotAnswer:
    began = time.monotonic()
    return BotAnswer(bot.choose(view), bot, time.monotonic() - began)


def hint(game: str, view: SeatView) -> Hint:
    return coach_of(game).hint(view)


def guide(game: str, rules: Rules) -> Mapping[str, object] | None:
    found = coach_of(game).guide(rules, report_progress)
    return None if found is None else dict(found)


def review(record: bytes) -> Review:
    match = replays.read_record(decoded(record).text, GAMES)
    return coach_of(match.setup.game.name).review(match, report_progress)


def read_deck(game: str, file: bytes, encoding: str | None, with_remarks: bool) -> Mapping[str, object]:
    reader = GAMES[game].read_deck_file
    if reader is None:
        raise BadInput(phrase("setup.no_deck", title=GAMES[game].title))
    deck = reader(file, encoding)
    return deck if with_remarks else {key: deck[key] for key in deck if key not in ("remarks", "oddities")}


def bundled_sheet(name: str) -> bytes:
    game = GAMES[name]
    if game.write_deck_file is None:
        raise Refusal(404, "no_deck", title=game.title)
    return game.write_deck_file(game.setup(game.seats[0]).deck)


def game_so_far(record: bytes, move: int) -> retries.GameSoFar:
    return retries.game_so_far(record, move, GAMES)


def replay(record: bytes) -> bytes:
    """As JSON, since a long game's frames would take the tables a second to unpickle and write out."""
    return json.dumps(replays.replay(record, GAMES), separators=(",", ":")).encode()
