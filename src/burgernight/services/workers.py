"""A worker does one thing at a time, apart from the tables: a process on a server, and a web worker on a device."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WorkerDied(Exception):
    pass


class Worker(Protocol):
    work: asyncio.Future[Any] | None  # the latest

    @property
    def alive(self) -> bool: ...

    @property
    def progress(self) -> float: ...

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The work, its arguments and its result must pickle. If this is cancelled, the work goes on until `end`."""

    def end(self) -> None: ...


# In a worker: how its progress reaches whoever waits for it.
progress_listeners: list[Callable[[float], None]] = []


def report_progress(share: float) -> None:
    for listener in progress_listeners:
        listener(share)
