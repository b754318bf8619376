"""The bots that a server's owner adds. Each runs in a process of its own, which is ended if it hangs."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.core.text import quote
from burgernight.games import GAMES
from burgernight.library.bots import BotFault, OwnBotAdapter
from burgernight.library.loading import OwnBot, locate, plays
from burgernight.server.workers.processes import WorkerProcess
from burgernight.services import coaching
from burgernight.services.queues import Ticket, WorkQueue
from burgernight.services.workers import WorkerDied
from burgernight.tables.services import Attention

SECONDS_A_MOVE: Final = 10
_SECONDS_TO_LOAD: Final = 60
_SEATS_REMEMBERED: Final = 1024
# What the set-up page calls the seats that are not bots.
_NOT_BOTS: Final = ("here", "open")


class OwnBotProcess:
    def __init__(self, own: OwnBot) -> None:
        self._own = own
        self._queue = WorkQueue(1, lambda: WorkerProcess(niceness=10), coaching.load, kept=1)

    async def choose(
        self, game: str, seat_key: str, view: SeatView, seed: int, attention: Callable[[], Attention]
    ) -> int | BotFault:
        # The time limit must run out even if the table has stopped waiting.
        return await asyncio.shield(self._choose(game, seat_key, view, seed, Ticket(attention)))

    async def _choose(self, game: str, seat_key: str, view: SeatView, seed: int, ticket: Ticket) -> int | BotFault:
        async with self._queue.worker_for(ticket) as process:
            try:
                await asyncio.wait_for(process.run(_load, self._own), _SECONDS_TO_LOAD)
                deciding = process.run(_decide, self._own, game, seat_key, view, seed)
                return await asyncio.wait_for(deciding, SECONDS_A_MOVE)
            except BotFault as fault:
                return fault
            except TimeoutError:
                process.end()
                problem = f"took more than {SECONDS_A_MOVE} seconds."
            except WorkerDied:
                problem = "ended its process."
            except BadInput as error:
                problem = f"could not be loaded. {error}"
            return BotFault(self._own.name, problem, seed)


class OwnBots:
    def __init__(self, names: Sequence[str] = ()) -> None:
        """`names` are files or entry points. A client only ever picks a bot by its level."""
        self.games = dict(GAMES)  # each with the bots that play it among its levels
        self.levels: list[str] = []
        self.processes: dict[tuple[str, str], OwnBotProcess] = {}  # by game and level
        for name in names:
            self._add(name)

    def _add(self, name: str) -> None:
        own = locate(name, ())
        level, process = own.label, OwnBotProcess(own)
        games = [game for game in self.games.values() if plays(own.load(), game)]
        if not games:
            raise BadInput(f"The `game` of the bot {own.name} must be None, or one of: {', '.join(GAMES)}.")
        if level in _NOT_BOTS or any(level in game.bots for game in games):
            raise BadInput(f"The name {quote(level)} is taken. Give the bot in {name} another.")
        for game in games:
            self.games[game.name] = replace(game, bots={**game.bots, level: own.maker(game)})
            self.processes[game.name, level] = process
        self.levels.append(level)

    def phrases(self) -> dict[str, str]:
        """The pages call each by its level, in every language."""
        return {f"bot.{level}": level for level in self.levels}


def _load(own: OwnBot) -> None:
    own.load()


def _decide(own: OwnBot, game: str, seat_key: str, view: SeatView, seed: int) -> int:
    return _adapter(own, game, seat_key).decide(view, seed)


@lru_cache(maxsize=_SEATS_REMEMBERED)
def _adapter(own: OwnBot, game: str, seat_key: str) -> OwnBotAdapter:
    """It stays in its process, so it can keep anything between moves."""
    return OwnBotAdapter(GAMES[game], own.name, own.load(), Rng(seat_key))
