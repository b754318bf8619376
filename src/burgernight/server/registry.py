"""The tables that this process has in memory. It loads them when asked for or due, and lets idle ones go."""

import asyncio
import contextlib
import logging
import math
import re
from collections.abc import Coroutine
from typing import Final

from burgernight.core.text import Json
from burgernight.server.clock import SystemClock
from burgernight.server.db.clocked_tables import clocked_tables
from burgernight.server.db.notify import Notifier
from burgernight.server.db.storage import Storage
from burgernight.server.limits import Limits, RateLimit
from burgernight.server.workers.slow_work import WorkerQueues
from burgernight.tables import evening, keys, requests
from burgernight.tables.autoplay import Autoplay
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.live import LiveTable
from burgernight.tables.loading import load_table
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Services, Timer
from burgernight.tables.timing import Timing
from burgernight.tables.watcher import Watcher

log: Final = logging.getLogger(__name__)
_TABLE_ID: Final = re.compile(r"[0-9a-f]{24}")
_STORED_TOKEN_HASH: Final = re.compile(r'"token_hash":"([0-9a-f]{64})"')
_SWEEP_SECONDS: Final = 1.0


class Registry:
    def __init__(self, storage: Storage, limits: Limits) -> None:
        self.storage = storage
        self.limits = limits
        self.tables: dict[str, LiveTable] = {}
        self.new_tables = RateLimit(limits.new_tables_per_minute)
        self.chores = RateLimit(limits.chores_per_minute)
        self.coaching = RateLimit(limits.coaching_per_minute)
        self.slow_work = WorkerQueues()
        self._clock = SystemClock()
        self._services = Services(storage, self._clock, self.slow_work)
        self._resumed_at = self._clock.now()  # the start, or the last time that the database was found missing
        self._is_shared = False  # whether another process has been seen to use the database
        self._alarms: dict[str, tuple[Timer, Timing]] = {}  # of tables that are not in memory, but have a duty ahead
        self._finding_clocks: asyncio.Task[None] | None = None
        self._wrong_codes = RateLimit(limits.wrong_codes_per_minute)
        self._reactions = RateLimit(limits.reactions_per_minute)
        self._stewards: dict[str, Autoplay] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._heard_from: dict[str, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._bus: Notifier | None = None

    def open(self) -> None:
        if self.storage.is_postgres:
            self._bus = Notifier(self.storage, self._hear)
        else:
            self._spawn(self._watch_the_file())
        self._resumed_at = self._clock.now()
        self._spawn(self._sweep_for_ever())
        self._find_running_clocks()

    def shut(self) -> None:
        if self._bus:
            self._bus.stop()
        for task in self._tasks:
            task.cancel()
        for table_id in list(self.tables):
            self._drop(table_id)
        for timer, _ in self._alarms.values():
            timer.cancel()

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def create(self, first_entry: Json) -> LiveTable:
        self._make_room()
        first_entry["code_expires"] = self._clock.date() + self.limits.code_seconds
        while True:
            table_id, first_entry["code"] = keys.new_table_id(), keys.new_code()
            if await self.storage.create(table_id, first_entry):
                live = self._admit(HostedTable(table_id, first_entry))
                live.note_request(frozenset(seat.token_hash for seat in live.table.seats if seat.token_hash))
                return live

    async def get(self, table_id: str, refresh: bool = True) -> LiveTable:
        """The table, with everything that any process has stored."""
        while True:
            live = self.tables.get(table_id)
            if live is None:
                await self._loading_of(table_id)
                refresh = True  # a change that was announced meanwhile found no table to nudge
                continue
            live.used_at = self._clock.now()
            if refresh:
                await live.refresh()
            if self.tables.get(table_id) is live:
                if not live.retired:
                    return live
                self._drop(table_id)

    async def _load(self, table_id: str) -> None:
        try:
            rows = await self.storage.read(table_id) if _TABLE_ID.fullmatch(table_id) else []
            table = await load_table(table_id, rows)
            self._make_room()
            self._admit(table)
            if self._bus:
                self._bus.send({"kind": "who", "table": table_id})
        except Refusal as refusal:
            if refusal.reason["key"] == "refused.no_database":
                self._resumed_at = self._clock.now()
            raise
        finally:
            del self._loading[table_id]

    def _find_running_clocks(self) -> None:
        """Those of a process that has gone, whether it was this one's forerunner or ran beside it."""

        async def find() -> None:
            async for table_id in clocked_tables(self.storage, self._clock.date()):
                if table_id not in self._alarms:
                    await self._wake(table_id)

        if self._finding_clocks:
            self._finding_clocks.cancel()
        self._finding_clocks = self._spawn(find())

    async def _wake(self, table_id: str) -> None:
        """Load a table for its steward's sake. Unless something is stored or someone comes, it is soon let go."""
        while table_id not in self.tables:
            try:
                await self._loading_of(table_id)
            except Refusal as refusal:
                if refusal.status != 503:
                    self._alarms.pop(table_id, None)
                    return
                await asyncio.sleep(_SWEEP_SECONDS)
            else:
                if live := self.tables.get(table_id):
                    live.used_at = -math.inf
                    await self._refresh(live)
                return

    def _loading_of(self, table_id: str) -> asyncio.Future[None]:
        """Everyone who comes back after a restart shares one loading."""
        if table_id not in self._loading:
            self._loading[table_id] = self._spawn(self._load(table_id))
        return asyncio.shield(self._loading[table_id])

    async def _refresh(self, live: LiveTable) -> None:
        with contextlib.suppress(Refusal):
            await live.refresh()

    async def find_by_code(self, typed: str, address: str) -> str:
        self._wrong_codes.spend(address)
        code = re.sub(r"[\s-]", "", typed).upper()
        looks_right = len(code) == keys.CODE_LENGTH and all(letter in keys.CODE_LETTERS for letter in code)
        table_id = await self.storage.table_with_code(code) if looks_right else None
        if table_id is None:
            raise Refusal(404, "no_code")
        self._wrong_codes.refund(address)
        return table_id

    async def close(self, table_id: str, holder: TokenHashes) -> None:
        try:
            live = await self.get(table_id)
        except Refusal as refusal:
            if refusal.status == 500:
                await self._close_damaged(table_id, holder)
            elif refusal.status != 410:
                raise
        else:
            await live.submit(lambda table: requests.close(table, holder, stuck=live.is_full()))

    async def _close_damaged(self, table_id: str, holder: TokenHashes) -> None:
        """Any of its players can, and anyone with its link if even their tokens are unreadable. Nothing is deleted."""
        rows = await self.storage.read(table_id)
        if not rows:
            raise Refusal(404, "no_table")
        hashes = {found for _, body in rows for found in _STORED_TOKEN_HASH.findall(str(body))}
        if hashes and not hashes & holder:
            raise Refusal(401, "unknown_token" if holder else "no_token")
        await self.storage.append(table_id, rows[-1][0] + 1, {"kind": "close", "at": self._clock.date()})

    def add_watcher(self, live: LiveTable, watcher: Watcher) -> None:
        if len(live.watchers) >= self.limits.connections_per_table:
            # Spectators can never crowd a player out.
            seated = [other for other in live.watchers if other.holder & watcher.holder]
            if not live.table.seats_of(watcher.holder) or len(seated) >= self.limits.connections_per_table:
                raise Refusal(429, "crowded", limit=self.limits.connections_per_table)
        live.watchers.add(watcher)
        live.note_request(watcher.holder)
        self._presence_changed(live)

    def remove_watcher(self, live: LiveTable, watcher: Watcher) -> None:
        live.watchers.discard(watcher)
        live.used_at = self._clock.now()
        self._presence_changed(live)

    def _presence_changed(self, live: LiveTable) -> None:
        live.count_heads()
        if self._bus:
            self._bus.send({"kind": "here", "table": live.table.id, "holder": sorted(live.connected_here())})

    def react(self, live: LiveTable, holder: TokenHashes, reaction: str) -> None:
        mine = live.table.require_seats(holder)
        seat = live.table.actor if live.table.actor in mine else mine[0]
        self._reactions.spend((live.table.id, seat))
        message = {"kind": "reaction", "table": live.table.id, "seat": seat, "reaction": reaction}
        self._show_reaction(live, message)
        if self._bus:
            self._bus.send(message)

    def _show_reaction(self, live: LiveTable, message: Json) -> None:
        for watcher in live.watchers:
            watcher.tell({"type": "reaction", "seat": message["seat"], "reaction": message["reaction"]})

    def _hear(self, message: Json) -> None:
        kind, process = message["kind"], message["from"]
        if kind == "listening" or process not in self._heard_from:
            # Messages may have been missed, in either direction.
            self._refresh_the_watched()
            for live in self.tables.values():
                if self._bus:
                    self._bus.send({"kind": "who", "table": live.table.id})
                if live.watchers:
                    self._presence_changed(live)
        if process is not None:
            self._is_shared = True
            self._heard_from[process] = self._clock.now()
        if message.get("table") in self.tables:
            self._hear_about(self.tables[message["table"]], message)

    def _hear_about(self, live: LiveTable, message: Json) -> None:
        if message["kind"] == "changed":
            self._spawn(self._refresh(live))
        elif message["kind"] == "here":
            live.elsewhere[message["from"]] = frozenset(message["holder"])
            live.count_heads()
        elif message["kind"] == "who" and live.watchers:
            self._presence_changed(live)
        elif message["kind"] == "reaction":
            self._show_reaction(live, message)

    def _refresh_the_watched(self) -> None:
        """The others are refreshed when they are next asked for."""
        for live in self.tables.values():
            if live.watchers:
                self._spawn(self._refresh(live))

    async def _watch_the_file(self) -> None:
        """SQLite has no NOTIFY, but a second server or an upkeep command can still write to it."""
        asked_before = False
        while True:
            with contextlib.suppress(Refusal):
                if await self.storage.written_by_others():
                    self._is_shared |= asked_before
                    self._refresh_the_watched()
                asked_before = True
            await asyncio.sleep(_SWEEP_SECONDS)

    def _admit(self, table: HostedTable) -> LiveTable:
        timing = Timing(self._clock, self._resumed_at)
        if table.id in self._alarms:
            timer, timing = self._alarms.pop(table.id)
            timer.cancel()
            timing.resumed_at = max(timing.resumed_at, self._resumed_at)
        live = LiveTable(table, self._services, self.limits, timing, lambda: self._is_shared)
        live.on_stored = lambda: self._note_stored(table)
        self._stewards[table.id] = Autoplay(live, self._services)
        self.tables[table.id] = live
        return live

    def _note_stored(self, table: HostedTable) -> None:
        async def carry_wins_forward() -> None:
            try:
                await evening.carry_wins_forward(self.get, table)
            except Refusal as refusal:
                log.warning("The wins of table %s did not reach its rematch: %s", table.id, refusal)

        if table.rematch:
            self._spawn(carry_wins_forward())

    def _drop(self, table_id: str) -> None:
        if live := self.tables.pop(table_id, None):
            steward = self._stewards.pop(table_id)
            steward.stop()
            if not live.retired and (due := steward.next_due()) is not None:
                # Not at once, or two tables that are due could push each other out of a full registry for ever.
                due = max(due, self._clock.now() + _SWEEP_SECONDS)
                timer = self._clock.call_at(due, lambda: self._spawn(self._wake(table_id)))
                self._alarms[table_id] = (timer, live.timing)

    def _is_idle(self, live: LiveTable, now: float) -> bool:
        if now - live.used_at <= self.limits.idle_seconds or live.in_use:
            return False
        due = self._stewards[live.table.id].next_due()
        return bool(live.retired) or due is None or due > now + _SWEEP_SECONDS

    def _make_room(self) -> None:
        if len(self.tables) >= self.limits.tables_in_memory:
            unwatched = [live for live in self.tables.values() if not live.in_use]
            if not unwatched:
                raise Refusal(503, "no_room", limit=self.limits.tables_in_memory)
            self._drop(min(unwatched, key=lambda live: live.used_at).table.id)

    async def _sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            try:
                self._sweep(self._clock.now())
            except Exception:
                log.exception("Tidying up failed.")

    def _sweep(self, now: float) -> None:
        self.storage.worker.give_up_if_stuck()
        patience = max(self.limits.silence_seconds / 2, 3 * _SWEEP_SECONDS)
        silent = [process for process, heard in self._heard_from.items() if now - heard > patience]
        for live in list(self.tables.values()):
            if self._is_idle(live, now):
                self._drop(live.table.id)
            elif live.in_doubt and live.watchers:
                self._spawn(self._refresh(live))
            for process in silent:
                if live.elsewhere.pop(process, None):
                    live.count_heads()
        for process in silent:
            del self._heard_from[process]
        if silent:
            self._find_running_clocks()
        for rate in (self.new_tables, self.chores, self.coaching, self._wrong_codes, self._reactions):
            rate.forget_the_repaid()
        if self._bus:
            self._bus.send({"kind": "alive"})
