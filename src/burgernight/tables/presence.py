"""Who is at a table: connected to this process or to another, or lately seen asking for something."""

import math
from collections.abc import Callable

from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import NOBODY, TokenHashes
from burgernight.tables.limits import TableLimits
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, Services
from burgernight.tables.watcher import Watcher


class Presence:
    def __init__(self, table: HostedTable, services: Services, limits: TableLimits) -> None:
        self.watchers: set[Watcher] = set()
        self.connected = NOBODY
        self.host_seen_at = services.clock.now()
        self.on_change: Callable[[], None] = lambda: None
        self._table = table
        self._clock = services.clock
        self._peers = services.peers
        self._limits = limits
        self._elsewhere: dict[str, TokenHashes] = {}  # who is connected to each other process
        self._player_seen_at = self._anyone_seen_at = -math.inf

    def is_connected(self, seat: int) -> bool:
        return self._table.require_seat_number(seat).token_hash in self.connected

    def resigned_but_here(self) -> list[int]:
        return [number for number, seat in enumerate(self._table.seats) if seat.resigned and self.is_connected(number)]

    def attention(self) -> Attention:
        lately = self._clock.now() - self._limits.away_seconds
        if self.connected or self._player_seen_at > lately:
            return Attention.WAITING
        return Attention.WATCHING if self.watchers or self._anyone_seen_at > lately else Attention.NOBODY

    def note_request(self, caller: TokenHashes) -> None:
        """Someone who uses plain HTTP has no connection to show, but is not away."""
        before = self.attention()
        self._note_seen(caller)
        if self.attention() != before:
            self.on_change()

    def _note_seen(self, caller: TokenHashes) -> None:
        self._anyone_seen_at = now = self._clock.now()
        if seats := self._table.seats_of(caller):
            self._player_seen_at = now
        if self._table.host in seats:
            self.host_seen_at = now

    def add_watcher(self, watcher: Watcher) -> None:
        most = self._limits.connections_per_table
        if len(self.watchers) >= most:
            # Spectators can never crowd a player out.
            same_player = [other for other in self.watchers if other.token_hashes & watcher.token_hashes]
            if not self._table.seats_of(watcher.token_hashes) or len(same_player) >= most:
                raise Refusal(429, "crowded", limit=most)
        self.watchers.add(watcher)
        self.note_request(watcher.token_hashes)
        self.share()

    def remove_watcher(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.share()

    def share(self) -> None:
        """Count who is connected here, and tell the other processes."""
        self._count()
        self._peers.tell_who_is_at(self._table.id, self._connected_here())

    def note_connected_to(self, process: str, connected: TokenHashes) -> None:
        self._elsewhere[process] = connected
        self._count()

    def forget_process(self, process: str) -> None:
        if self._elsewhere.pop(process, None):
            self._count()

    def _connected_here(self) -> TokenHashes:
        return NOBODY.union(*(watcher.token_hashes for watcher in self.watchers)) & self._table.token_hashes()

    def _count(self) -> None:
        connected = self._connected_here().union(*self._elsewhere.values())
        if connected != self.connected:
            self._note_seen(self.connected | connected)
            self.connected = connected
            for watcher in self.watchers:
                watcher.note_change()
            self.on_change()
