"""The hall: the tables that this process has in memory. It loads them on demand and lets idle ones go."""

import asyncio
import re
import time
from collections.abc import Coroutine
from typing import Final

from burgernight.core.text import Json
from burgernight.server import keys, opening, playing
from burgernight.server.bus import Bus
from burgernight.server.keys import Holder
from burgernight.server.limits import Limits, RateLimit
from burgernight.server.live import LiveTable, apply_rows
from burgernight.server.refusal import Refusal
from burgernight.server.steward import Steward
from burgernight.server.storage import Storage
from burgernight.server.table import Table
from burgernight.server.watcher import Watcher

_TABLE_ID: Final = re.compile(r"[0-9a-f]{24}")
_STORED_TOKEN_HASH: Final = re.compile(r'"token_hash":"([0-9a-f]{64})"')
_CLOSING: Final = '{"kind":"close"'
_SWEEP_SECONDS: Final = 2.0
_SILENT_PROCESS_SECONDS: Final = 4 * _SWEEP_SECONDS


class Hall:
    def __init__(self, storage: Storage, limits: Limits) -> None:
        self.storage = storage
        self.limits = limits
        self.tables: dict[str, LiveTable] = {}
        self.new_tables = RateLimit(limits.new_tables_per_minute)
        self.chores = RateLimit(limits.chores_per_minute)
        self._wrong_codes = RateLimit(limits.wrong_codes_per_minute)
        self._reactions = RateLimit(limits.reactions_per_minute)
        self._stewards: dict[str, Steward] = {}
        self._heard_from: dict[str, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._bus: Bus | None = None

    def open(self) -> None:
        if self.storage.engine.dialect.name == "postgresql":
            self._bus = Bus(self.storage, self._hear)
        self._spawn(self._sweep_for_ever())

    def shut(self) -> None:
        if self._bus:
            self._bus.stop()
        for task in self._tasks:
            task.cancel()
        for table_id in list(self.tables):
            self._drop(table_id)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def create(self, first_entry: Json) -> LiveTable:
        self._make_room()
        table_id = keys.new_table_id()
        first_entry["code_expires"] = time.time() + self.limits.code_seconds
        while True:
            first_entry["code"] = keys.new_code()
            if await self.storage.create(table_id, first_entry):
                return self._admit(Table(table_id, first_entry))

    async def get(self, table_id: str) -> LiveTable:
        """The table, with everything that any process has stored."""
        if live := self.tables.get(table_id):
            live.used_at = time.time()
            await live.refresh()
            if not live.damaged:
                return live
            self._drop(table_id)
        rows = await self.storage.read(table_id) if _TABLE_ID.fullmatch(table_id) else []
        if live := self.tables.get(table_id):
            await live.refresh()
            return live
        if not rows:
            raise Refusal(404, "no_table")
        self._make_room()
        try:
            live = self._admit(apply_rows(table_id, None, rows))
        except Refusal:
            if str(rows[-1][1]).startswith(_CLOSING):
                raise Refusal(410, "status.closed") from None
            raise
        if self._bus:
            self._bus.send({"kind": "who", "table": table_id})
            await live.refresh()  # a change that was announced during the reading found no table to nudge
        return live

    async def find_by_code(self, typed: str, address: str) -> str:
        self._wrong_codes.spend(address)
        code = re.sub(r"[\s-]", "", typed).upper()
        looks_right = len(code) == keys.CODE_LENGTH and all(letter in keys.CODE_LETTERS for letter in code)
        table_id = await self.storage.table_with_code(code) if looks_right else None
        if table_id is None:
            raise Refusal(404, "no_code")
        self._wrong_codes.refund(address)
        return table_id

    async def rematch(self, live: LiveTable, holder: Holder) -> str:
        """Players who ask at the same moment all get the same table."""
        live.table.require_seats(holder)
        if live.table.rematch is None:
            new_id = (await self.create(opening.for_rematch(live.table))).table.id
            await live.submit(lambda table: None if table.rematch else {"kind": "rematch", "table": new_id})
        assert live.table.rematch is not None
        return live.table.rematch

    async def close(self, table_id: str, holder: Holder) -> None:
        try:
            live = await self.get(table_id)
        except Refusal as refusal:
            if refusal.status != 500:
                raise
            await self._close_damaged(table_id, holder)
        else:
            await live.submit(lambda table: playing.close(table, holder))

    async def _close_damaged(self, table_id: str, holder: Holder) -> None:
        """Any of its players can, and anyone with its link if even their tokens are unreadable. Nothing is deleted."""
        rows = await self.storage.read(table_id)
        hashes = {found for _, body in rows for found in _STORED_TOKEN_HASH.findall(str(body))}
        if hashes and not hashes & holder:
            raise Refusal(401, "unknown_token" if holder else "no_token")
        await self.storage.append(table_id, rows[-1][0] + 1, {"kind": "close", "at": time.time()})

    def add_watcher(self, live: LiveTable, watcher: Watcher) -> None:
        if len(live.watchers) >= self.limits.connections_per_table:
            # Spectators can never crowd a player out.
            seated = [other for other in live.watchers if other.holder & watcher.holder]
            if not live.table.seats_of(watcher.holder) or len(seated) >= self.limits.connections_per_table:
                raise Refusal(429, "crowded", limit=self.limits.connections_per_table)
        live.watchers.add(watcher)
        self._presence_changed(live)

    def remove_watcher(self, live: LiveTable, watcher: Watcher) -> None:
        live.watchers.discard(watcher)
        live.used_at = time.time()
        self._presence_changed(live)

    def _presence_changed(self, live: LiveTable) -> None:
        live.count_heads()
        if self._bus:
            self._bus.send({"kind": "here", "table": live.table.id, "holder": sorted(live.connected_here())})

    def react(self, live: LiveTable, holder: Holder, reaction: str) -> None:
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
            for live in self.tables.values():
                self._spawn(live.refresh())
                if live.watchers and self._bus:
                    self._presence_changed(live)
                    self._bus.send({"kind": "who", "table": live.table.id})
        if process is not None:
            self._heard_from[process] = time.time()
        for table_id in message.get("tables", [message.get("table")]):
            if table_id in self.tables:
                self._hear_about(self.tables[table_id], message)

    def _hear_about(self, live: LiveTable, message: Json) -> None:
        if message["kind"] == "changed":
            self._spawn(live.refresh())
        elif message["kind"] == "here":
            live.elsewhere[message["from"]] = frozenset(message["holder"])
            live.count_heads()
        elif message["kind"] == "who" and live.watchers:
            self._presence_changed(live)
        elif message["kind"] == "reaction":
            self._show_reaction(live, message)

    def _admit(self, table: Table) -> LiveTable:
        live = self.tables[table.id] = LiveTable(table, self.storage, self.limits)
        self._stewards[table.id] = Steward(live)
        return live

    def _drop(self, table_id: str) -> None:
        if self.tables.pop(table_id, None):
            self._stewards.pop(table_id).stop()

    def _make_room(self) -> None:
        if len(self.tables) >= self.limits.tables_in_memory:
            unwatched = [live for live in self.tables.values() if not live.watchers]
            if not unwatched:
                raise Refusal(503, "no_room", limit=self.limits.tables_in_memory)
            self._drop(min(unwatched, key=lambda live: live.used_at).table.id)

    async def _sweep_for_ever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self._sweep(time.time())

    def _sweep(self, now: float) -> None:
        silent = [process for process, heard in self._heard_from.items() if now - heard > _SILENT_PROCESS_SECONDS]
        for live in list(self.tables.values()):
            if not live.watchers and now - live.used_at > self.limits.idle_seconds:
                self._drop(live.table.id)
            elif live.in_doubt and not live.damaged:
                self._spawn(live.refresh())
            for process in silent:
                if live.elsewhere.pop(process, None):
                    live.count_heads()
        for process in silent:
            del self._heard_from[process]
        for rate in (self.new_tables, self.chores, self._wrong_codes, self._reactions):
            rate.forget_the_repaid()
        if self._bus:
            self._bus.send({"kind": "alive"})
