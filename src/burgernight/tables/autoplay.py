"""What a table does by itself: bots move, the turn clock runs out, and an absent host's role is lent."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine
from typing import Final

from burgernight.tables.bot_runner import BotRunner
from burgernight.tables.hosted import HostedTable
from burgernight.tables.live import LiveTable
from burgernight.tables.refusal import Refusal
from burgernight.tables.requests import moves_entry
from burgernight.tables.services import Attention, NotReady, Services, Timer
from burgernight.tables.shapes import HostEntry, StandInEntry

log: Final = logging.getLogger(__name__)
Duty = Callable[[], Coroutine[None, None, None]]
# The step, the seat that is to act, and the bot that plays it.
_Position = tuple[int, int | None, str | None]
_RETRY_SECONDS: Final = 1.0


class Autoplay:
    """Every process that has the table runs this for it. The first to store an entry wins, and the others catch up."""

    def __init__(self, live: LiveTable, services: Services) -> None:
        self._live = live
        self._presence = live.presence
        self._clock = services.clock
        self._slow_work = services.slow_work
        self._bots = BotRunner(live.table.game, services.slow_work, services.clock, self._presence.attention)
        self._timer: Timer | None = None
        self._task: asyncio.Task[None] | None = None
        self._not_before = -math.inf
        # What a slow bot has been asked about, and who was at the table then.
        self._question: tuple[_Position, Attention] | None = None
        self._decided: dict[int, int] = {}  # a move that waits until it is due, under the table's version
        live.on_change = live.presence.on_change = self.plan
        self.plan()

    def stop(self) -> None:
        self._live.on_change = self._presence.on_change = lambda: None
        self._not_before = math.inf
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()

    def next_due(self) -> float | None:
        """When the table next needs to be in memory, even if nobody comes."""
        return min((due for due, _ in self._duties()), default=None)

    def plan(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._task and self._question_has_changed():
            self._question = None
            self._task.cancel()
        if self._task or self._live.retired or self._not_before == math.inf:
            return
        self._get_ready()
        if duties := self._duties():
            due, duty = min(duties, key=lambda pair: pair[0])
            self._timer = self._clock.call_at(max(due, self._not_before), lambda: self._begin(duty))

    def _question_has_changed(self) -> bool:
        """The move is no longer wanted, or someone has come and it belongs in a quicker queue."""
        if self._question is None:
            return False
        position, attention = self._question
        return position != _position(self._live.table) or attention < self._presence.attention()

    def _get_ready(self) -> None:
        """Worker processes take a second to start, which is better spent before anyone waits for them."""
        table = self._live.table
        if table.status in ("lobby", "playing") and self._presence.attention() == Attention.WAITING:
            bots = any(seat.bot and self._bots.is_slow(number, seat.bot) for number, seat in enumerate(table.seats))
            self._slow_work.get_ready(table.game, table.options["hints"], bots)

    def _duties(self) -> list[tuple[float, Duty]]:
        live, table, timing = self._live, self._live.table, self._live.timing
        duties: list[tuple[float, Duty]] = []
        if self._lender() is not None:
            duties.append((-math.inf, self._give_hosting_back))
        if table.acting_bot and not self._solve_is_unwanted():
            # While a person waits, a bot thinks as the last move is shown.
            thinks_now = self._presence.attention() == Attention.WAITING and table.version not in self._decided
            duties.append((timing.moved_at if thinks_now else timing.bot_due(table), self._move_bot))
        if (deadline := live.deadline()) is not None:
            duties.append((deadline, self._stand_in_when_time_is_up))
        if self._next_host() is not None:
            duties.append((self._presence.host_seen_at + live.limits.away_seconds, self._lend_hosting))
        return duties

    def _solve_is_unwanted(self) -> bool:
        """A long solve waits for someone to come, unless a turn clock is to run after it."""
        nobody_is_here = self._presence.attention() == Attention.NOBODY
        return bool(self._live.solving) and nobody_is_here and not self._live.table.options["turn_clock"]

    def _begin(self, duty: Duty) -> None:
        self._timer = None
        self._task = asyncio.create_task(self._carry_out(duty))
        self._task.add_done_callback(self._finish)

    def _finish(self, _: object) -> None:
        self._task = None
        self.plan()

    async def _carry_out(self, duty: Duty) -> None:
        try:
            await duty()
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Table %s could not go on by itself.", self._live.table.id)
            self._not_before = max(self._not_before, self._clock.now() + _RETRY_SECONDS)

    async def _move_bot(self) -> None:
        live, table = self._live, self._live.table
        _, seat, level = position = _position(table)
        if table.match is None or seat is None or level is None:
            return
        if (version := table.version) in self._decided:
            action = self._decided[version]
        elif scripted := table.scripted_move():
            action = table.match.state.read_move(scripted)
        else:
            self._question = (position, self._presence.attention()) if self._bots.is_slow(seat, level) else None
            solving = None
            try:
                action = await self._bots.choose(seat, level, table.match)
            except NotReady as waiting:
                solving = waiting
                return
            finally:
                self._question = None
                live.show_solving(solving)
        if version not in self._decided and self._clock.now() < live.timing.bot_due(table):
            self._decided = {version: action}
            return
        await live.submit(lambda table: moves_entry(table, action, bot=True) if _position(table) == position else None)

    async def _stand_in_when_time_is_up(self) -> None:
        def if_still_due(table: HostedTable) -> StandInEntry | None:
            deadline = self._live.deadline()
            if deadline is None or table.actor is None or self._clock.now() < deadline:
                return None
            return {"kind": "stand_in", "seat": table.actor, "on": True, "clock": True}

        await self._live.submit(if_still_due)

    def _next_host(self) -> int | None:
        table = self._live.table
        if table.closed or table.host is None or self._presence.is_connected(table.host):
            return None
        return next((number for number in table.people() if self._presence.is_connected(number)), None)

    async def _lend_hosting(self) -> None:
        def if_still_due(table: HostedTable) -> HostEntry | None:
            next_host = self._next_host()
            if next_host is None or self._clock.now() < self._presence.host_seen_at + self._live.limits.away_seconds:
                return None
            return {"kind": "host", "seat": next_host, "lent": True}

        await self._live.submit(if_still_due)

    def _lender(self) -> int | None:
        """The host who was away, if they are back."""
        table = self._live.table
        seat = table.absent_host
        is_back = seat in table.people() and seat is not None and self._presence.is_connected(seat)
        return seat if is_back and seat != table.host and not table.closed else None

    async def _give_hosting_back(self) -> None:
        await self._live.submit(lambda _: None if (seat := self._lender()) is None else {"kind": "host", "seat": seat})


def _position(table: HostedTable) -> _Position:
    return table.step, table.actor, table.acting_bot
