"""What tables are handed, so that they do no I/O of their own: a store, a clock and a way to run slow work."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, Protocol

from burgernight.core.bot import BotPolicy
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.shapes import Hint
from burgernight.core.state import SeatView
from burgernight.library.bots import BotFault
from burgernight.tables.keys import TokenHashes
from burgernight.tables.shapes import Entry, OpenEntry, Reaction

# An entry's number, from 1, and its JSON text.
NumberedText = tuple[int, str]


class Store(Protocol):
    """One that cannot do what is asked raises a Refusal with the status 503."""

    async def create(self, table_id: str, opening: OpenEntry, images: Mapping[str, bytes]) -> bool:
        """False if the id or the short code is in use. The `images` of its deck are stored with it, or neither is.

        An image is kept once, by its id, for as long as any table's deck names it. A rematch brings none.
        """

    async def read_images(self, ids: Sequence[str]) -> dict[str, bytes]:
        """Those of them that it has."""

    def append(self, table_id: str, number: int, entry: Entry) -> Awaitable[bool]:
        """True once the entry is stored. False if its number is taken, or the entry before it has gone."""

    async def read(self, table_id: str, first: int = 1) -> list[NumberedText]:
        """In order, from that number on."""

    async def table_with_code(self, code: str) -> str | None:
        """None once the code has expired."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def date(self) -> float:
        """Seconds since 1970, for what is stored. Someone may set it back or forward at any time."""

    def now(self) -> float:
        """Seconds that nobody can set, for every wait. They mean nothing to another process."""

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        """`moment` is in the seconds of `now`."""


async def sleep(clock: Clock, seconds: float) -> None:
    over = asyncio.Event()
    timer = clock.call_at(clock.now() + seconds, over.set)
    try:
        await over.wait()
    finally:
        timer.cancel()


@asynccontextmanager
async def time_limit(clock: Clock, seconds: float) -> AsyncIterator[None]:
    """`asyncio.timeout`, by this clock."""
    async with asyncio.timeout(None) as limit:
        timer = clock.call_at(clock.now() + seconds, lambda: limit.reschedule(0))
        try:
            yield
        finally:
            timer.cancel()


class Attention(IntEnum):
    """Who is at a table."""

    NOBODY = 0
    WATCHING = 1  # only spectators
    WAITING = 2  # someone with a seat


class NotReady(Exception):
    """Long work has been begun, and goes on for as long as someone keeps asking."""

    def __init__(self, progress: float, queued: bool) -> None:
        self.progress = progress
        self.queued = queued


class BotAnswer(NamedTuple):
    action: int
    bot: BotPolicy  # with whatever it has noted
    seconds: float  # that it took, without any wait in a queue


class OwnBotHost(Protocol):
    async def choose(
        self, game: str, seat_key: str, view: SeatView, seed: int, attention: Callable[[], Attention]
    ) -> int | BotFault:
        """`seat_key` tells one seat of one table from all others."""


class SlowWork(Protocol):
    def get_ready(self, game: GameDefinition, hints: bool, bots: bool) -> None:
        """Someone is likely to wait for these soon."""

    async def bot_move(self, setup: Setup, bot: BotPolicy, view: SeatView, attention: Attention) -> BotAnswer:
        """NotReady while the bot needs a solve."""

    async def hint(self, setup: Setup, view: SeatView, position: Hashable) -> Hint:
        """NotReady if it takes long. Those who name the same `position` may get the same answer."""

    def own_bot(self, game: GameDefinition, level: str) -> OwnBotHost | None:
        """A bot that a server's owner has added."""


class Peers:
    """The other processes that use the same store. This stands for none."""

    exist = False

    def ask_who_is_at(self, table_id: str) -> None:
        pass

    def tell_who_is_at(self, table_id: str, connected: TokenHashes) -> None:
        pass

    def tell_reaction(self, table_id: str, seat: int, reaction: Reaction) -> None:
        pass


@dataclass(frozen=True)
class Services:
    games: Mapping[str, GameDefinition]
    store: Store
    clock: Clock
    slow_work: SlowWork
    peers: Peers = field(default_factory=Peers)
