"""Keeping this process's tables in step with other processes that use the same database."""

import asyncio
import contextlib
import time
from typing import Final

from burgernight.server.db.clocked_tables import clocked_tables
from burgernight.server.db.notify import Notice, Notifier
from burgernight.server.db.storage import Storage
from burgernight.tables.keys import TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.registry import SWEEP_SECONDS, Registry
from burgernight.tables.services import Peers
from burgernight.tables.shapes import Reaction
from burgernight.tables.tasks import Tasks

_LEAST_PATIENCE_SECONDS: Final = 3 * SWEEP_SECONDS


class OtherServers(Peers):
    _registry: Registry

    def __init__(self, storage: Storage, silence_seconds: float) -> None:
        self._storage = storage
        self._patience = max(silence_seconds / 2, _LEAST_PATIENCE_SECONDS)
        self._heard_from: dict[str, float] = {}
        self._notifier: Notifier | None = None
        self._finding_clocks: asyncio.Task[None] | None = None
        self._tasks = Tasks()

    def start(self, registry: Registry) -> None:
        self._registry = registry
        if self._storage.is_postgres:
            self._notifier = Notifier(self._storage, self._hear)
        else:
            self._tasks.start(self._watch_the_file())
        self._take_over_running_clocks()

    def stop(self) -> None:
        if self._notifier:
            self._notifier.stop()
        self._tasks.cancel()

    def ask_who_is_at(self, table_id: str) -> None:
        self._send({"kind": "who", "table": table_id})

    def tell_who_is_at(self, table_id: str, connected: TokenHashes) -> None:
        self._send({"kind": "here", "table": table_id, "token_hashes": sorted(connected)})

    def tell_reaction(self, table_id: str, seat: int, reaction: Reaction) -> None:
        self._send({"kind": "reaction", "table": table_id, "seat": seat, "reaction": reaction})

    def exchange_signs_of_life(self) -> None:
        """A process that has given none for too long has gone, and so have those who were connected to it."""
        now = time.monotonic()
        silent = [process for process, heard in self._heard_from.items() if now - heard > self._patience]
        for process in silent:
            del self._heard_from[process]
            for live in self._registry.tables.values():
                live.presence.forget_process(process)
        if silent:
            self._take_over_running_clocks()
        self._send({"kind": "alive"})

    def _send(self, notice: Notice) -> None:
        if self._notifier:
            self._notifier.send(notice)

    def _hear(self, process: str | None, notice: Notice) -> None:
        if process not in self._heard_from:
            self._make_up_for_missed_notices()
        if process is None:
            return
        self.exist = True
        self._heard_from[process] = time.monotonic()
        if notice["kind"] == "alive" or not (live := self._registry.tables.get(notice["table"])):
            return
        match notice["kind"]:
            case "changed":
                self._registry.refresh_soon(live)
            case "who" if live.watchers:
                live.presence.share()
            case "here":
                live.presence.note_connected_to(process, frozenset(notice["token_hashes"]))
            case "reaction":
                live.show_reaction(notice["seat"], notice["reaction"])

    def _make_up_for_missed_notices(self) -> None:
        """In either direction."""
        self._refresh_the_watched()
        for live in self._registry.tables.values():
            self.ask_who_is_at(live.table.id)
            if live.watchers:
                live.presence.share()

    def _refresh_the_watched(self) -> None:
        """The others are refreshed when they are next asked for."""
        for live in self._registry.tables.values():
            if live.watchers:
                self._registry.refresh_soon(live)

    async def _watch_the_file(self) -> None:
        """SQLite has no NOTIFY, but a second server or an upkeep command can still write to it."""
        asked_before = False
        while True:
            with contextlib.suppress(Refusal):
                if await self._storage.written_by_others():
                    self.exist |= asked_before
                    self._refresh_the_watched()
                asked_before = True
            await asyncio.sleep(SWEEP_SECONDS)

    def _take_over_running_clocks(self) -> None:
        """Those of a process that has gone, whether it was this one's forerunner or ran beside it."""

        async def find() -> None:
            async for table_id in clocked_tables(self._storage, time.time()):
                await self._registry.resume(table_id)

        if self._finding_clocks:
            self._finding_clocks.cancel()
        self._finding_clocks = self._tasks.start(find())
