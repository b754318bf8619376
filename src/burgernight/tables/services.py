"""What a live table is handed, so that it does no I/O of its own: a store, a clock and a way to run slow work."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol

from burgernight.core.bot import BotPolicy
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.state import SeatView
from burgernight.core.text import Json
from burgernight.library.bots import Fault


class Store(Protocol):
    def append(self, table_id: str, number: int, entry: Json) -> Awaitable[bool]:
        """True once the entry is stored, and False if its number is taken."""

    def read(self, table_id: str, first: int = 1) -> Awaitable[list[tuple[int, str]]]:
        """Entries as (number, JSON text), in order."""


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def date(self) -> float:
        """Seconds since 1970, for what is stored. Someone may set it back or forward at any time."""

    def now(self) -> float:
        """Seconds that nobody can set, for every wait. They mean nothing to another process."""

    def call_at(self, moment: float, callback: Callable[[], object]) -> Timer:
        """`moment` is in the seconds of `now`."""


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


class Thought(NamedTuple):
    action: int
    bot: BotPolicy  # with whatever it has noted
    seconds: float


class OwnBotHost(Protocol):
    async def choose(
        self, game: str, sitter: str, view: SeatView, seed: int, attention: Callable[[], Attention]
    ) -> int | Fault: ...


class SlowWork(Protocol):
    def get_ready(self, game: GameDefinition, hints: bool, bots: bool) -> None:
        """Someone is likely to wait for these soon."""

    async def think(self, setup: Setup, bot: BotPolicy, view: SeatView, attention: Attention) -> Thought:
        """A slow bot's move. NotReady while it needs a solve."""

    def own_bot(self, game: GameDefinition, level: str) -> OwnBotHost | None:
        """A bot that the server's owner has added."""


@dataclass(frozen=True)
class Services:
    store: Store
    clock: Clock
    slow_work: SlowWork
