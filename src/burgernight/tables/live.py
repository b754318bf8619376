"""A table in memory. It saves, then tells: a change is stored, then applied, then sent to whoever watches."""

import asyncio
import math
from collections.abc import Callable

from burgernight.core.errors import BadInput
from burgernight.tables.applying import apply
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import NOBODY, TokenHashes
from burgernight.tables.limits import TableLimits
from burgernight.tables.loading import apply_row, as_damage
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, NotReady, Services
from burgernight.tables.shapes import Entry, Reaction, Snapshot
from burgernight.tables.snapshot import RightNow, snapshot
from burgernight.tables.timing import Timing
from burgernight.tables.watcher import Watcher

Decision = Callable[[HostedTable], Entry | None]


class LiveTable:
    def __init__(self, table: HostedTable, services: Services, limits: TableLimits, timing: Timing) -> None:
        self.table = table
        self.timing = timing
        self.limits = limits
        self.watchers: set[Watcher] = set()
        self._elsewhere: dict[str, TokenHashes] = {}  # who is connected to each other process
        self.present = NOBODY
        self.used_at = self.host_seen_at = services.clock.now()
        self.in_doubt = False  # a commit failed in a way that may have stored it
        self.retired: Refusal | None = None  # why this copy no longer matches what is stored
        self.solving: NotReady | None = None  # the solve that a bot waits for
        self.on_change: Callable[[], None] = lambda: None
        self.on_stored: Callable[[], None] = lambda: None  # by this process
        self._store = services.store
        self._clock = services.clock
        self._peers = services.peers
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

    async def _append(self, entry: Entry) -> bool:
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
                apply(table, entry)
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
        """Without the store this copy stands, unless another process may have shown someone a later step."""
        try:
            return await self._catch_up()
        except Refusal:
            self.in_doubt = True
            if self._peers.exist:
                raise
            return False

    async def _catch_up(self) -> bool:
        """Whether there was news."""
        table = self.table
        rows = await self._store.read(table.id, first=table.version)
        self.in_doubt = False
        if not rows or rows[0][0] != table.version:
            # It was deleted, or the store came back from an older copy.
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
        before, self.solving = self._shown_solve(), solving
        if self._shown_solve() != before:
            self._changed()

    def _shown_solve(self) -> tuple[float | None, bool]:
        """Its progress, and whether it is queued."""
        return (self.solving.progress, self.solving.queued) if self.solving and self.table.acting_bot else (None, False)

    def show_reaction(self, seat: int, reaction: Reaction) -> None:
        for watcher in self.watchers:
            watcher.tell({"type": "reaction", "seat": seat, "reaction": reaction})

    def add_watcher(self, watcher: Watcher) -> None:
        most = self.limits.connections_per_table
        if len(self.watchers) >= most:
            # Spectators can never crowd a player out.
            same_player = [other for other in self.watchers if other.token_hashes & watcher.token_hashes]
            if not self.table.seats_of(watcher.token_hashes) or len(same_player) >= most:
                raise Refusal(429, "crowded", limit=most)
        self.watchers.add(watcher)
        self.note_request(watcher.token_hashes)
        self.share_presence()

    def remove_watcher(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.used_at = self._clock.now()
        self.share_presence()

    def share_presence(self) -> None:
        self._update_presence()
        self._peers.tell_who_is_at(self.table.id, self._connected_here())

    def note_connected_to(self, process: str, connected: TokenHashes) -> None:
        self._elsewhere[process] = connected
        self._update_presence()

    def forget_process(self, process: str) -> None:
        if self._elsewhere.pop(process, None):
            self._update_presence()

    def _connected_here(self) -> TokenHashes:
        return NOBODY.union(*(watcher.token_hashes for watcher in self.watchers)) & self.table.token_hashes()

    def _update_presence(self) -> None:
        present = self._connected_here().union(*self._elsewhere.values())
        if present != self.present:
            self._note_seen(self.present | present)
            self.present = present
            self._changed()

    def note_request(self, caller: TokenHashes) -> None:
        """Someone who uses plain HTTP has no connection to show, but is not away."""
        before = self.attention()
        self._note_seen(caller)
        if self.attention() != before:
            self.on_change()

    def _note_seen(self, caller: TokenHashes) -> None:
        self._anyone_seen_at = now = self._clock.now()
        if seats := self.table.seats_of(caller):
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

    def snapshot(self, caller: TokenHashes, since: int | None) -> Snapshot:
        deadline = self.deadline()
        left = None if deadline is None else max(0.0, round(deadline - self._clock.now(), 1))
        return snapshot(
            self.table, caller, since, RightNow(self._clock.date(), self.present, *self._shown_solve(), left)
        )

    def next_snapshot_for(self, watcher: Watcher) -> Snapshot:
        """With the events that it has not had yet."""
        update = self.snapshot(watcher.caller, watcher.since)
        watcher.table_changed, watcher.since = False, update["last_event"]
        return update
