"""The tables that are in memory. They are loaded when asked for or due, and let go when idle."""

import asyncio
import contextlib
import logging
import math
from collections.abc import Mapping
from typing import Final

from burgernight.tables import keys, rematches
from burgernight.tables.applying import open_table
from burgernight.tables.autoplay import Autoplay
from burgernight.tables.hosted import HostedTable
from burgernight.tables.limits import TableLimits
from burgernight.tables.live import LiveTable
from burgernight.tables.loading import load_table
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Services, Timer, sleep
from burgernight.tables.shapes import OpenEntry, Opening
from burgernight.tables.tasks import Tasks
from burgernight.tables.timing import Timing

log: Final = logging.getLogger(__name__)
SWEEP_SECONDS: Final = 1.0


class Registry:
    def __init__(self, services: Services, limits: TableLimits) -> None:
        self.services = services
        self.limits = limits
        self.tables: dict[str, LiveTable] = {}
        self._clock = services.clock
        self._resumed_at = self._clock.now()  # the start, or the last time that the store was found missing
        self._autoplay: dict[str, Autoplay] = {}
        self._alarms: dict[str, tuple[Timer, Timing]] = {}  # of tables that are not in memory, but have a duty ahead
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._tasks = Tasks()

    def start(self) -> None:
        self._resumed_at = self._clock.now()
        self._tasks.start(self._sweep_for_ever())

    def stop(self) -> None:
        self._tasks.cancel()
        for table_id in list(self.tables):
            self._drop(table_id)
        for timer, _ in self._alarms.values():
            timer.cancel()

    async def create(self, opening: Opening, images: Mapping[str, bytes]) -> LiveTable:
        self._make_room()
        date = self._clock.date()
        expires = date + self.limits.code_seconds
        while True:
            table_id = keys.new_table_id()
            entry: OpenEntry = {**opening, "at": date, "code": keys.new_code(), "code_expires": expires}
            if await self.services.store.create(table_id, entry, images):
                live = self._admit(open_table(table_id, entry, self.services.games))
                live.presence.note_request(live.table.token_hashes())
                return live

    async def get(self, table_id: str, refresh: bool = True) -> LiveTable:
        """The table, with everything that any process has stored."""
        while True:
            live = self.tables.get(table_id)
            if live is None:
                await self._loading_of(table_id)
                refresh = True  # a change that was announced meanwhile found no table to refresh
                continue
            live.used_at = self._clock.now()
            if refresh:
                await live.refresh()
            if self.tables.get(table_id) is live:
                if not live.retired:
                    return live
                self._drop(table_id)

    def refresh_soon(self, live: LiveTable) -> None:
        self._tasks.start(_refresh_if_possible(live))

    async def resume(self, table_id: str) -> None:
        """See to it that a stored table's turn clock runs, even if nobody comes."""
        if table_id not in self._alarms:
            await self._wake(table_id)

    def _loading_of(self, table_id: str) -> asyncio.Future[None]:
        """Everyone who comes back after a restart shares one loading."""
        if table_id not in self._loading:
            self._loading[table_id] = self._tasks.start(self._load(table_id))
        return asyncio.shield(self._loading[table_id])

    async def _load(self, table_id: str) -> None:
        try:
            rows = await self.services.store.read(table_id) if keys.is_table_id(table_id) else []
            table = await load_table(table_id, rows, self.services.games, self._clock.now)
            self._make_room()
            self._admit(table)
            self.services.peers.ask_who_is_at(table_id)
        except Refusal as refusal:
            if refusal.reason["key"] == "refused.no_database":
                self._resumed_at = self._clock.now()
            raise
        finally:
            del self._loading[table_id]

    async def _wake(self, table_id: str) -> None:
        """Load a table for what it does by itself. Unless something is stored or someone comes, it is soon let go."""
        while table_id not in self.tables:
            try:
                await self._loading_of(table_id)
            except Refusal as refusal:
                if refusal.status != 503:
                    self._alarms.pop(table_id, None)
                    return
                await sleep(self._clock, SWEEP_SECONDS)
            else:
                if live := self.tables.get(table_id):
                    live.used_at = -math.inf
                    await _refresh_if_possible(live)
                return

    def _admit(self, table: HostedTable) -> LiveTable:
        timing = Timing(self._clock, self._resumed_at)
        if table.id in self._alarms:
            timer, timing = self._alarms.pop(table.id)
            timer.cancel()
            timing.resumed_at = max(timing.resumed_at, self._resumed_at)
        live = self.tables[table.id] = LiveTable(table, self.services, self.limits, timing)
        live.on_stored = lambda: self._note_stored(table)
        self._autoplay[table.id] = Autoplay(live, self.services)
        return live

    def _note_stored(self, table: HostedTable) -> None:
        if table.rematch:
            self._tasks.start(rematches.carry_wins_forward(self.get, table))

    def _drop(self, table_id: str) -> None:
        if live := self.tables.pop(table_id, None):
            autoplay = self._autoplay.pop(table_id)
            autoplay.stop()
            if not live.retired and (due := autoplay.next_due()) is not None:
                # Not at once, or two tables that are due could push each other out of a full registry for ever.
                due = max(due, self._clock.now() + SWEEP_SECONDS)
                timer = self._clock.call_at(due, lambda: self._tasks.start(self._wake(table_id)))
                self._alarms[table_id] = (timer, live.timing)

    def _make_room(self) -> None:
        if len(self.tables) >= self.limits.tables_in_memory:
            unwatched = [live for live in self.tables.values() if not live.in_use]
            if not unwatched:
                raise Refusal(503, "no_room", limit=self.limits.tables_in_memory)
            self._drop(min(unwatched, key=lambda live: live.used_at).table.id)

    async def _sweep_for_ever(self) -> None:
        while True:
            await sleep(self._clock, SWEEP_SECONDS)
            try:
                self._sweep(self._clock.now())
            except Exception:
                log.exception("Letting idle tables go failed.")

    def _sweep(self, now: float) -> None:
        for live in list(self.tables.values()):
            if self._is_idle(live, now):
                self._drop(live.table.id)
            elif live.in_doubt and live.watchers:
                self.refresh_soon(live)

    def _is_idle(self, live: LiveTable, now: float) -> bool:
        if now - live.used_at <= self.limits.idle_seconds or live.in_use:
            return False
        due = self._autoplay[live.table.id].next_due()
        return bool(live.retired) or due is None or due > now + SWEEP_SECONDS


async def _refresh_if_possible(live: LiveTable) -> None:
    with contextlib.suppress(Refusal):
        await live.refresh()
