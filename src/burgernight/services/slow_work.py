"""Which queue each piece of slow work joins."""

import contextlib
import hashlib
import logging
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, Final, NamedTuple, TypeVar

from burgernight.core.bot import BotPolicy
from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.house_rules import read_rules
from burgernight.core.shapes import Hint, Review
from burgernight.core.solves import NotSolved
from burgernight.core.state import SeatView
from burgernight.services import coaching
from burgernight.services.jobs import Jobs
from burgernight.services.queues import Ticket, WorkQueue
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, BotAnswer, OwnBotHost

log: Final = logging.getLogger(__name__)
T = TypeVar("T")
_MOST_UNSAVED_BYTES: Final = 2_000_000
_PATIENCE_SECONDS: Final = 1.0
# A hint that needs no solve is seldom answered with "ask again".
_HINT_PATIENCE_SECONDS: Final = 10.0


class Queues(NamedTuple):
    """Several may be the same one. The spare ones are for tables at which nobody waits."""

    lookups: WorkQueue  # in a solve
    searches: WorkQueue
    hints: WorkQueue
    files: WorkQueue
    solves: WorkQueue
    reviews: WorkQueue
    strategies: WorkQueue
    spare_lookups: WorkQueue
    spare_searches: WorkQueue


class QueuedWork:
    def __init__(self, queues: Queues) -> None:
        self._queues = queues
        self._jobs = Jobs()
        self._unsaved: dict[str, bytes] = {}

    def get_ready(self, game: GameDefinition, hints: bool, bots: bool) -> None:
        # Bots first: on a device both share one worker, which should not load NumPy for a hint that nobody asks for.
        if bots:
            queue = self._queues.lookups if game.has_solver else self._queues.searches
            queue.get_ready(partial(coaching.load_coach, game.name))
        if hints:
            (self._queues.lookups if game.has_solver else self._queues.hints).get_ready()

    def own_bot(self, game: GameDefinition, level: str) -> OwnBotHost | None:
        return None

    async def bot_move(self, setup: Setup, bot: BotPolicy, view: SeatView, attention: Attention) -> BotAnswer:
        waited_for, ticket = attention == Attention.WAITING, Ticket(lambda: attention)
        if setup.game.has_solver:
            queue = self._queues.lookups if waited_for else self._queues.spare_lookups
            return await self._look_up(queue, ticket, setup, coaching.bot_move, bot, view)
        return await self._run(
            self._queues.searches if waited_for else self._queues.spare_searches, ticket, coaching.bot_move, bot, view
        )

    async def hint(self, setup: Setup, view: SeatView, position: Hashable) -> Hint:
        name = setup.game.name
        if setup.game.has_solver:
            return await self._look_up(self._queues.lookups, Ticket(), setup, coaching.hint, name, view)
        try:
            return await self._jobs.result(
                position,
                lambda ticket: self._run(self._queues.hints, ticket, coaching.hint, name, view),
                _HINT_PATIENCE_SECONDS,
            )
        finally:
            self._jobs.forget(position)

    async def review(self, record: bytes) -> Review:
        return await self._jobs.result(
            hashlib.sha256(record).digest(),
            lambda ticket: self._run(self._queues.reviews, ticket, coaching.review, record),
            _PATIENCE_SECONDS,
        )

    async def strategy(self, game: GameDefinition, house_rules: Mapping[str, object]) -> Mapping[str, object] | None:
        if not game.has_solver:
            raise Refusal(404, "no_coach", title=game.title)
        rules = read_rules(game.house_rules, house_rules)

        async def work(ticket: Ticket) -> Mapping[str, object] | None:
            with contextlib.suppress(NotSolved):
                return await self._run(self._queues.files, ticket, coaching.guide, game.name, rules, may_solve=False)
            return await self._run(self._queues.strategies, ticket, coaching.guide, game.name, rules)

        return await self._jobs.result(("strategy", game.name, *rules.values()), work, _PATIENCE_SECONDS)

    async def read_file(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._run(self._queues.files, Ticket(), work, *arguments)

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
            lambda own: self._run(self._queues.solves, own, coaching.prepare, *table),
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
            log.exception("Work in a worker failed.")
            raise Refusal(500, "work_failed") from None
        if unsaved:
            self.keep_solves(unsaved)
        return result

    def keep_solves(self, solves: dict[str, bytes]) -> None:
        """Those that a worker had no folder for. The newest are kept."""
        self._unsaved |= solves
        while sum(map(len, self._unsaved.values())) > _MOST_UNSAVED_BYTES:
            del self._unsaved[next(iter(self._unsaved))]
