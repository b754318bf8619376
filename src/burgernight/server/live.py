"""A table in memory. It saves, then tells: a change is stored, then applied, then sent to whoever watches."""

import asyncio
import time
from collections.abc import Callable
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import Json
from burgernight.server.keys import Holder
from burgernight.server.limits import Limits
from burgernight.server.loading import apply_row, as_damage
from burgernight.server.refusal import Refusal
from burgernight.server.snapshot import snapshot
from burgernight.server.storage import Storage
from burgernight.server.table import Table
from burgernight.server.watcher import Watcher

Decision = Callable[[Table], Json | None]

# After a restart or an outage, players get this long to come back before a turn clock can run out.
_CLOCK_GRACE_SECONDS: Final = 30


class LiveTable:
    def __init__(self, table: Table, storage: Storage, limits: Limits) -> None:
        self.table = table
        self.limits = limits
        self.watchers: set[Watcher] = set()
        self.elsewhere: dict[str, Holder] = {}  # who is connected to each other process
        self.present: Holder = frozenset()
        self.resumed_at = self.used_at = self.host_seen_at = time.time()
        self.in_doubt = False  # a commit failed in a way that may have stored it
        self.retired: Refusal | None = None  # why this copy no longer matches what is stored
        self.solving: float | None = None  # how far the solve that a bot waits for has got
        self.on_change: Callable[[], None] = lambda: None
        self._storage = storage
        self._lock = asyncio.Lock()

    @property
    def in_use(self) -> bool:
        return bool(self.watchers) or self._lock.locked()

    def is_full(self) -> bool:
        return self.table.version >= self.limits.entries_per_table

    async def submit(self, decide: Decision) -> None:
        """Store and apply the entry that `decide` makes of the table. It is asked again if another process got in."""
        async with self._lock:
            while not self.retired:
                try:
                    entry = decide(self.table)
                except BadInput:
                    if await self._catch_up_if_possible():
                        continue
                    raise
                if entry is None or await self._store(entry):
                    return
                await self._catch_up()
            raise self.retired

    async def _store(self, entry: Json) -> bool:
        table = self.table
        if self.is_full() and entry["kind"] != "close":
            raise Refusal(429, "too_long", limit=self.limits.entries_per_table)
        entry["at"] = self.used_at = time.time()
        try:
            if not await self._storage.append(table.id, table.version + 1, entry):
                return False
        except Refusal:
            self.in_doubt = True
            self.resumed_at = time.time()
            self.on_change()
            raise
        try:
            with as_damage(table.id, table.version + 1):
                table.apply(entry)
        except Refusal as refusal:
            self._retire(refusal)
            raise
        self._changed()
        return True

    async def refresh(self) -> None:
        """Take in what other processes have stored. Without the database, the table stays as it was."""
        async with self._lock:
            if not self.retired:
                await self._catch_up_if_possible()

    async def _catch_up_if_possible(self) -> bool:
        try:
            return await self._catch_up()
        except Refusal:
            self.in_doubt = True
            return False

    async def _catch_up(self) -> bool:
        """Whether there was news."""
        table = self.table
        rows = await self._storage.read(table.id, first=table.version)
        self.in_doubt = False
        if not rows or rows[0][0] != table.version:
            # It was deleted, or the database came back from an older copy.
            self._retire(Refusal(409, "replaced"))
            return True
        if len(rows) == 1:
            return False
        try:
            for number, body in rows[1:]:
                apply_row(table, number, body)
        except Refusal as refusal:
            self._retire(refusal)
        else:
            self._changed()
        return True

    def _retire(self, why: Refusal) -> None:
        """Those who watch connect again, and so get the table as it is stored."""
        self.retired = why
        for watcher in self.watchers:
            watcher.dismiss()
        self.on_change()

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher.note_change()
        self.on_change()

    def show_solving(self, progress: float | None) -> None:
        if progress != self.solving:
            self.solving = progress
            self._changed()

    def connected_here(self) -> Holder:
        return frozenset().union(*(watcher.holder for watcher in self.watchers)) & self._token_hashes()

    def _token_hashes(self) -> set[str]:
        return {seat.token_hash for seat in self.table.seats if seat.token_hash}

    def count_heads(self) -> None:
        present = self.connected_here().union(*self.elsewhere.values())
        if present != self.present:
            self.note_request(self.present | present)
            self.present = present
            self._changed()

    def note_request(self, holder: Holder) -> None:
        """A host who uses plain HTTP has no connection to show, but is not away."""
        if self.table.host in self.table.seats_of(holder):
            self.host_seen_at = time.time()

    def is_connected(self, number: int) -> bool:
        return self.table.require_seat_number(number).token_hash in self.present

    def resigned_but_here(self) -> list[int]:
        return [number for number, seat in enumerate(self.table.seats) if seat.resigned and self.is_connected(number)]

    def is_away(self, number: int) -> bool:
        """Not connected, or connected and keeping everyone waiting."""
        stalling = number == self.table.actor and time.time() - self.table.moved_at >= self.limits.away_seconds
        return stalling or not self.is_connected(number)

    def deadline(self) -> float | None:
        """When the turn clock runs out. It never takes the seat of the last person who is still playing."""
        table = self.table
        seconds, actor = table.options["turn_clock"], table.actor
        if seconds is None or actor is None or table.seats[actor].played_by:
            return None
        if sum(seat.played_by is None for seat in table.seats) < 2:
            return None
        return float(max(table.clock_started_at + seconds, self.resumed_at + min(seconds, _CLOCK_GRACE_SECONDS)))

    def snapshot(self, holder: Holder, since: int | None) -> Json:
        return snapshot(self.table, holder, since, self.present, self.deadline()) | {"solving": self.solving}
