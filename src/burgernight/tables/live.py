"""A table in memory. A change is stored, then applied, then sent to whoever watches."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping

from burgernight.core.errors import BadInput
from burgernight.tables.applying import apply
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.limits import TableLimits
from burgernight.tables.loading import apply_row, as_damage
from burgernight.tables.presence import Presence
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import NotReady, Services
from burgernight.tables.shapes import Entry, Reaction, Snapshot
from burgernight.tables.snapshot import RightNow, snapshot
from burgernight.tables.timing import Timing
from burgernight.tables.watcher import Watcher

Decide = Callable[[HostedTable], Entry | None]


class LiveTable:
    def __init__(self, table: HostedTable, services: Services, limits: TableLimits, timing: Timing) -> None:
        self.table = table
        self.timing = timing
        self.limits = limits
        self.presence = Presence(table, services, limits)
        self.watchers = self.presence.watchers
        self.used_at = services.clock.now()
        self.in_doubt = False  # a commit failed in a way that may have stored it
        self.retired: Refusal | None = None  # why this copy no longer matches what is stored
        self.solving: NotReady | None = None  # the solve that a bot waits for
        self.on_change: Callable[[], None] = lambda: None
        self.on_stored: Callable[[], None] = lambda: None  # by this process
        self._store = services.store
        self._clock = services.clock
        self._peers = services.peers
        self._lock = asyncio.Lock()
        timing.follow(table)

    @property
    def in_use(self) -> bool:
        return bool(self.watchers) or self._lock.locked()

    def is_full(self) -> bool:
        return self.table.version >= self.limits.entries_per_table

    async def submit(self, decide: Decide) -> None:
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

    def remove_watcher(self, watcher: Watcher) -> None:
        self.used_at = self._clock.now()
        self.presence.remove_watcher(watcher)

    def is_away(self, number: int) -> bool:
        """Not connected, or connected and keeping everyone waiting."""
        stalling = number == self.table.actor and self._clock.now() - self.timing.moved_at >= self.limits.away_seconds
        return stalling or not self.presence.is_connected(number)

    def deadline(self) -> float | None:
        return self.timing.deadline(self.table)

    def snapshot(self, caller: TokenHashes, since: int | None) -> Snapshot:
        deadline = self.deadline()
        left = None if deadline is None else max(0.0, round(deadline - self._clock.now(), 1))
        answer = snapshot(
            self.table, caller, since, RightNow(self._clock.date(), self.presence.connected, *self._shown_solve(), left)
        )
        if answer["events"] and self.timing.pacing.haste > 1:
            answer["haste"] = round(self.timing.pacing.haste, 2)
        return answer

    def next_snapshot_for(self, watcher: Watcher) -> Snapshot:
        """With the events that it has not had yet."""
        update = self.snapshot(watcher.caller, watcher.since)
        watcher.table_changed, watcher.since = False, update["last_event"]
        return update

    async def messages_for(self, watcher: Watcher) -> AsyncIterator[Mapping[str, object]]:
        """All that a live connection is sent, until it must connect again."""
        while not watcher.dismissed:
            if watcher.table_changed:
                yield {**self.next_snapshot_for(watcher), "type": "table"}
            elif watcher.messages:
                yield watcher.messages.pop(0)
            else:
                await watcher.news()
