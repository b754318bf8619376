"""The bots that a server's owner adds. Each thinks in a process of its own, which is ended if it hangs."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.core.text import catalogue, quote
from burgernight.games import GAMES
from burgernight.library.bots import Fault, OwnBotAdapter
from burgernight.library.loading import OwnBot, locate, plays
from burgernight.server.workers import coaching
from burgernight.server.workers.processes import ProcessDied
from burgernight.server.workers.queues import Ticket, WorkQueue
from burgernight.tables.services import Attention

SECONDS_A_MOVE: Final = 10
_SECONDS_TO_LOAD: Final = 60
_SEATS_REMEMBERED: Final = 1024
# What the set-up page calls the seats that are not bots.
_NOT_BOTS: Final = ("here", "open")


class Hosted:
    def __init__(self, own: OwnBot) -> None:
        self._own = own
        self._queue = WorkQueue(1, 10, coaching.load, kept=1)

    async def choose(
        self, game: str, sitter: str, view: SeatView, seed: int, attention: Callable[[], Attention]
    ) -> int | Fault:
        """`sitter` tells one seat of one table from all others."""
        # The time limit must run out even if the table has stopped waiting.
        return await asyncio.shield(self._choose(game, sitter, view, seed, Ticket(attention)))

    async def _choose(self, game: str, sitter: str, view: SeatView, seed: int, ticket: Ticket) -> int | Fault:
        async with self._queue.process_for(ticket) as process:
            try:
                await asyncio.wait_for(process.run(_load, self._own), _SECONDS_TO_LOAD)
                thinking = process.run(_decide, self._own, game, sitter, view, seed)
                return await asyncio.wait_for(thinking, SECONDS_A_MOVE)
            except Fault as fault:
                return fault
            except TimeoutError:
                process.end()
                problem = f"took more than {SECONDS_A_MOVE} seconds."
            except ProcessDied:
                problem = "ended its process."
            except BadInput as error:
                problem = f"could not be loaded. {error}"
            return Fault(self._own.name, problem, seed)


# By game and level.
HOSTED: Final[dict[tuple[str, str], Hosted]] = {}


def offer(names: Sequence[str]) -> list[str]:
    """Add bots to the games that they play, before the server starts. A client only ever picks one by its level."""
    levels = []
    for name in names:
        own = locate(name, ())
        level, hosted = own.label, Hosted(own)
        games = [game for game in GAMES.values() if plays(own.load(), game)]
        if not games:
            raise BadInput(f"The `game` of the bot {own.name} must be None, or one of: {', '.join(GAMES)}.")
        if level in _NOT_BOTS or any(level in game.bots for game in games):
            raise BadInput(f"The name {quote(level)} is taken. Give the bot in {name} another.")
        for game in games:
            GAMES[game.name] = replace(game, bots={**game.bots, level: own.maker(game)})
            HOSTED[game.name, level] = hosted
        catalogue()[f"bot.{level}"] = level
        levels.append(level)
    return levels


def _load(own: OwnBot) -> None:
    own.load()


def _decide(own: OwnBot, game: str, sitter: str, view: SeatView, seed: int) -> int:
    return _guest(own, game, sitter).decide(view, seed)


@lru_cache(maxsize=_SEATS_REMEMBERED)
def _guest(own: OwnBot, game: str, sitter: str) -> OwnBotAdapter:
    """It stays in its process, so it can keep anything between moves."""
    return OwnBotAdapter(GAMES[game], own.name, own.load(), Rng(sitter))
