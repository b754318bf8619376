"""Which queue each piece of slow work joins. docs/hosting.md has the same as a table."""

import contextlib
import hashlib
import logging
import os
from collections.abc import Callable, Hashable, Mapping
from typing import Any, Final, TypeVar

from burgernight.core.bot import BotPolicy
from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.shapes import Hint, Review, Rules
from burgernight.core.solves import NotSolved
from burgernight.core.state import SeatView
from burgernight.server.workers import coaching
from burgernight.server.workers.jobs import Jobs
from burgernight.server.workers.own_bots import OwnBotProcess, OwnBots
from burgernight.server.workers.queues import Ticket, WorkQueue
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, BotAnswer

log: Final = logging.getLogger(__name__)
T = TypeVar("T")
_CORES: Final = min(max(os.cpu_count() or 1, 2), 4)
_MOST_WAITING: Final = 32
_MOST_UNSAVED_BYTES: Final = 2_000_000
_PATIENCE_SECONDS: Final = 1.0
# A hint that needs no solve is seldom answered with "ask again".
_HINT_PATIENCE_SECONDS: Final = 10.0


class WorkerQueues:
    """Quick work never shares a queue with long work, nor a person's with nobody's. The system shares out the cores."""

    def __init__(self, own_bots: OwnBots) -> None:
        self._own_bots = own_bots
        solvers, plain = coaching.load_solvers, coaching.load
        self._lookups = WorkQueue(_CORES, 0, solvers, kept=1)
        self._searches = WorkQueue(_CORES, 0, plain, kept=1)
        self._hints = WorkQueue(_CORES, 0, plain, kept=1, most_waiting=_MOST_WAITING)
        self._files = WorkQueue(_CORES, 5, plain, most_waiting=_MOST_WAITING)
        # Always a new process: one that remembers a solve would not write it to the cache again.
        self._solves = WorkQueue(4, 5, plain, is_long=True, idle_seconds=0)
        self._reviews = WorkQueue(_CORES, 10, plain, is_long=True, most_waiting=_MOST_WAITING)
        self._strategies = WorkQueue(_CORES, 10, plain, is_long=True, most_waiting=_MOST_WAITING, idle_seconds=0)
        self._spare_lookups = WorkQueue(1, 19, solvers)
        self._spare_searches = WorkQueue(_CORES, 19, plain)
        self._jobs = Jobs()
        self._unsaved: dict[str, bytes] = {}

    def get_ready(self, game: GameDefinition, hints: bool, bots: bool) -> None:
        if hints:
            (self._lookups if game.has_solver else self._hints).get_ready()
        if bots:
            (self._lookups if game.has_solver else self._searches).get_ready()

    def own_bot(self, game: GameDefinition, level: str) -> OwnBotProcess | None:
        return self._own_bots.processes.get((game.name, level))

    async def bot_move(self, setup: Setup, bot: BotPolicy, view: SeatView, attention: Attention) -> BotAnswer:
        waited_for, ticket = attention == Attention.WAITING, Ticket(lambda: attention)
        if setup.game.has_solver:
            queue = self._lookups if waited_for else self._spare_lookups
            return await self._look_up(queue, ticket, setup, coaching.bot_move, bot, view)
        return await self._run(
            self._searches if waited_for else self._spare_searches, ticket, coaching.bot_move, bot, view
        )

    async def hint(self, setup: Setup, view: SeatView, position: Hashable) -> Hint:
        name = setup.game.name
        if setup.game.has_solver:
            return await self._look_up(self._lookups, Ticket(), setup, coaching.hint, name, view)
        try:
            return await self._jobs.result(
                position,
                lambda ticket: self._run(self._hints, ticket, coaching.hint, name, view),
                _HINT_PATIENCE_SECONDS,
            )
        finally:
            self._jobs.forget(position)

    async def review(self, record: bytes) -> Review:
        return await self._jobs.result(
            hashlib.sha256(record).digest(),
            lambda ticket: self._run(self._reviews, ticket, coaching.review, record),
            _PATIENCE_SECONDS,
        )

    async def strategy(self, game: GameDefinition, rules: Rules) -> Mapping[str, object] | None:
        async def work(ticket: Ticket) -> Mapping[str, object] | None:
            with contextlib.suppress(NotSolved):
                return await self._run(self._files, ticket, coaching.guide, game.name, rules, may_solve=False)
            return await self._run(self._strategies, ticket, coaching.guide, game.name, rules)

        return await self._jobs.result(("strategy", game.name, *rules.values()), work, _PATIENCE_SECONDS)

    async def read_file(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._run(self._files, Ticket(), work, *arguments)

    async def _look_up(
        self, queue: WorkQueue, ticket: Ticket, setup: Setup, work: Callable[..., T], *arguments: object
    ) -> T:
        """Work that is quick once the table's rules are solved. Only if they are not does it wait for a solve."""
        table = (setup.game.name, setup.rules, setup.seats)
        key = ("solve", setup.game.name, *setup.rules.values(), setup.seats)
        if not self._jobs.is_running(key):
            with contextlib.suppress(NotSolved):
                return await self._run(queue, ticket, coaching.when_prepared, *table, work, arguments, may_solve=False)
            self._jobs.forget(key)
        await self._jobs.result(
            key,
            lambda own: self._run(self._solves, own, coaching.prepare, *table),
            _PATIENCE_SECONDS,
            ticket.attention(),
        )
        return await self._run(queue, ticket, work, *arguments)

    async def _run(
        self, queue: WorkQueue, ticket: Ticket, work: Callable[..., T], *arguments: Any, may_solve: bool = True
    ) -> T:
        try:
            result, unsaved = await queue.run(
                ticket, coaching.with_solves, may_solve, dict(self._unsaved), work, arguments
            )
        except (BadInput, NotSolved):
            raise
        except Exception:
            log.exception("Work in another process failed.")
            raise Refusal(500, "work_failed") from None
        self._unsaved |= unsaved
        while sum(map(len, self._unsaved.values())) > _MOST_UNSAVED_BYTES:
            del self._unsaved[next(iter(self._unsaved))]
        return result
