"""What a table does by itself: bots move, the turn clock runs out, and an absent host's role passes on."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Final

from burgernight.core.text import Json
from burgernight.server.jobs import Jobs
from burgernight.server.live import LiveTable
from burgernight.server.playing import moves_entry
from burgernight.server.refusal import Refusal
from burgernight.server.table import Table
from burgernight.server.thinking import Bots

log: Final = logging.getLogger(__name__)
Duty = Callable[[], Coroutine[None, None, None]]
_RETRY_SECONDS: Final = 1.0
_SHORTEST_BEAT: Final = 0.5
_LONGEST_BEAT: Final = 4.0


class Steward:
    """Every process that has the table tends it. The first to store an entry wins, and the others catch up."""

    def __init__(self, live: LiveTable, jobs: Jobs) -> None:
        self._live = live
        self._jobs = jobs
        self._bots = Bots(live.table.game)
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._not_before = 0.0
        live.on_change = self.plan
        self.plan()

    def stop(self) -> None:
        self._live.on_change = lambda: None
        self._not_before = float("inf")
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()

    def plan(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._task or self._live.retired or self._not_before == float("inf"):
            return
        if duties := self._duties():
            due, duty = min(duties, key=lambda pair: pair[0])
            delay = max(due, self._not_before) - time.time()
            self._timer = asyncio.get_running_loop().call_later(max(0.0, delay), self._begin, duty)

    def _duties(self) -> list[tuple[float, Duty]]:
        live, table = self._live, self._live.table
        duties: list[tuple[float, Duty]] = []
        if table.actor is not None and table.seats[table.actor].played_by:
            pause = table.options["pace"] * min(max(table.beat, _SHORTEST_BEAT), _LONGEST_BEAT)
            # After a restart, too, people get a moment to see the table before the bot goes on.
            duties.append((max(table.moved_at, live.resumed_at) + pause, self._move_bot))
        if (deadline := live.deadline()) is not None:
            duties.append((deadline, self._call_time))
        if self._next_host() is not None:
            duties.append((live.host_seen_at + live.limits.away_seconds, self._pass_hosting_on))
        return duties

    def _begin(self, duty: Duty) -> None:
        self._timer = None
        self._task = asyncio.create_task(self._carry_out(duty))

    async def _carry_out(self, duty: Duty) -> None:
        try:
            await duty()
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Table %s could not go on by itself.", self._live.table.id)
            self._not_before = max(self._not_before, time.time() + _RETRY_SECONDS)
        self._task = None
        self.plan()

    async def _move_bot(self) -> None:
        table = self._live.table
        match, seat, step = table.match, table.actor, table.step
        level = None if seat is None else table.seats[seat].played_by
        if match is None or seat is None or level is None:
            return
        view = match.state.view(seat)
        if scripted := table.scripted_move():
            action = match.state.read_move(scripted)
        elif self._bots.is_slow(seat, level) and not await self._solved(table):
            return
        else:
            action = await self._bots.choose(seat, level, view, match)

        def if_still_due(table: Table) -> Json | None:
            still_due = table.step == step and table.actor == seat and table.seats[seat].played_by
            return moves_entry(table, action, bot=True) if still_due else None

        await self._live.submit(if_still_due)

    async def _solved(self, table: Table) -> bool:
        """Waits a moment for any long solve that the bot needs, and shows the table how far it has got."""
        if not table.game.has_solver:
            return True
        job = self._jobs.prepare(table.game, table.rules, len(table.seats))
        done = await job.done_within(_RETRY_SECONDS)
        self._live.show_solving(None if done else job.progress)
        return done

    async def _call_time(self) -> None:
        def if_still_due(table: Table) -> Json | None:
            deadline = self._live.deadline()
            if deadline is None or time.time() < deadline:
                return None
            return {"kind": "stand_in", "seat": table.actor, "on": True, "clock": True}

        await self._live.submit(if_still_due)

    def _next_host(self) -> int | None:
        live, table = self._live, self._live.table
        if table.closed or table.host is None or live.is_connected(table.host):
            return None
        return next((number for number in table.people() if live.is_connected(number)), None)

    async def _pass_hosting_on(self) -> None:
        def if_still_due(table: Table) -> Json | None:
            heir = self._next_host()
            if heir is None or time.time() < self._live.host_seen_at + self._live.limits.away_seconds:
                return None
            return {"kind": "host", "seat": heir}

        await self._live.submit(if_still_due)
