"""A table in memory. It saves, then tells: a change is stored, then applied, then sent to whoever watches."""

import asyncio
import math
from collections.abc import Callable

from burgernight.core.errors import BadInput
from burgernight.core.text import Json
from burgernight.server.limits import Limits
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.loading import apply_row, as_damage
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, NotReady, Services
from burgernight.tables.snapshot import snapshot
from burgernight.tables.timing import Timing
from burgernight.tables.watcher import Watcher

Decision = Callable[[HostedTable], Json | None]


class LiveTable:
    def __init__(
        self, table: HostedTable, services: Services, limits: Limits, timing: Timing, is_shared: Callable[[], bool]
    ) -> None:
        """`is_shared` tells whether other processes write to the store too."""
        self.table = table
        self.timing = timing
        self.limits = limits
        self.watchers: set[Watcher] = set()
        self.elsewhere: dict[str, TokenHashes] = {}  # who is connected to each other process
        self.present: TokenHashes = frozenset()
        self.used_at = self.host_seen_at = services.clock.now()
        self.in_doubt = False  # a commit failed in a way that may have stored it
        self.retired: Refusal | None = None  # why this copy no longer matches what is stored
        self.solving: NotReady | None = None  # the solve that a bot waits for
        self.on_change: Callable[[], None] = lambda: None
        self.on_stored: Callable[[], None] = lambda: None  # by this process
        self._store = services.store
        self._clock = services.clock
        self._is_shared = is_shared
        self._lock = asyncio.Lock()
        self._player_seen_at = self._anyone_seen_at = -math.inf
        timing.follow(table)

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
                if entry is None or await self._append(entry):
                    return
                await self._catch_up()
            raise self.retired

    async def _append(self, entry: Json) -> bool:
        table = self.table
        if self.is_full() and entry["kind"] != "close":
            raise Refusal(429, "too_long", limit=self.limits.entries_per_table)
        entry["at"], self.used_at = self._clock.date(), self._clock.now()
        try:
            if not await self._store.append(table.id, table.version + 1, entry):
                return False
        except Refusal:
            self.in_doubt = True
            self.timing.resumed_at = self._clock.now()
            self.on_change()
            raise
        try:
            with as_damage(table.id, table.version + 1):
                table.apply(entry)
        except Refusal as refusal:
            self._retire(refusal)
            raise
        self._changed()
        self.on_stored()
        return True

    async def refresh(self) -> None:
        """Take in what other processes have stored."""
        async with self._lock:
            if not self.retired:
                await self._catch_up_if_possible()

    async def _catch_up_if_possible(self) -> bool:
        """Without the database this copy stands, unless another process may have shown someone a later step."""
        try:
            return await self._catch_up()
        except Refusal:
            self.in_doubt = True
            if self._is_shared():
                raise
            return False

    async def _catch_up(self) -> bool:
        """Whether there was news."""
        table = self.table
        rows = await self._store.read(table.id, first=table.version)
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
        self.timing.follow(self.table)
        for watcher in self.watchers:
            watcher.note_change()
        self.on_change()

    def show_solving(self, solving: NotReady | None) -> None:
        before, self.solving = self._solving_json(), solving
        if self._solving_json() != before:
            self._changed()

    def _solving_json(self) -> Json:
        actor = self.table.actor
        solving = self.solving if actor is not None and self.table.seats[actor].played_by else None
        return {"solving": solving.progress if solving else None, "queued": bool(solving and solving.queued)}

    def connected_here(self) -> TokenHashes:
        return frozenset().union(*(watcher.holder for watcher in self.watchers)) & self._token_hashes()

    def _token_hashes(self) -> set[str]:
        return {seat.token_hash for seat in self.table.seats if seat.token_hash}

    def count_heads(self) -> None:
        present = self.connected_here().union(*self.elsewhere.values())
        if present != self.present:
            self._note_seen(self.present | present)
            self.present = present
            self._changed()

    def note_request(self, holder: TokenHashes) -> None:
        """Someone who uses plain HTTP has no connection to show, but is not away."""
        before = self.attention()
        self._note_seen(holder)
        if self.attention() != before:
            self.on_change()

    def _note_seen(self, holder: TokenHashes) -> None:
        self._anyone_seen_at = now = self._clock.now()
        if seats := self.table.seats_of(holder):
            self._player_seen_at = now
        if self.table.host in seats:
            self.host_seen_at = now

    def attention(self) -> Attention:
        lately = self._clock.now() - self.limits.away_seconds
        if self.present or self._player_seen_at > lately:
            return Attention.WAITING
        return Attention.WATCHING if self.watchers or self._anyone_seen_at > lately else Attention.NOBODY

    def is_connected(self, number: int) -> bool:
        return self.table.require_seat_number(number).token_hash in self.present

    def resigned_but_here(self) -> list[int]:
        return [number for number, seat in enumerate(self.table.seats) if seat.resigned and self.is_connected(number)]

    def is_away(self, number: int) -> bool:
        """Not connected, or connected and keeping everyone waiting."""
        stalling = number == self.table.actor and self._clock.now() - self.timing.moved_at >= self.limits.away_seconds
        return stalling or not self.is_connected(number)

    def deadline(self) -> float | None:
        return self.timing.deadline(self.table)

    def snapshot(self, holder: TokenHashes, since: int | None) -> Json:
        deadline = self.deadline()
        left = None if deadline is None else max(0.0, round(deadline - self._clock.now(), 1))
        return snapshot(self.table, holder, since, self.present) | self._solving_json() | {"seconds_left": left}
