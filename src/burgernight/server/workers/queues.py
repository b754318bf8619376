"""A queue for one kind of slow work, with worker processes of its own, so that no other kind can hold it up."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Final, TypeVar, TypeVarTuple

from burgernight.server.workers.processes import ProcessDied, WorkerProcess
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, NotReady

log: Final = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass(eq=False)
class Ticket:
    """One piece of work's way through a queue. The most wanted goes first, and among equals the oldest."""

    attention: Callable[[], Attention] = lambda: Attention.WAITING
    queue: "WorkQueue | None" = None
    process: WorkerProcess | None = None

    def status(self) -> NotReady:
        if self.process:
            return NotReady(self.process.progress, queued=False)
        return NotReady(0.0, queued=self.queue is not None and self.queue.holds_back(self))


class WorkQueue:
    """Its processes start when they are first needed."""

    def __init__(
        self,
        size: int,
        niceness: int,
        warm_up: Callable[[], None],
        *,
        is_long: bool = False,
        most_waiting: int | None = None,
        kept: int = 0,
        idle_seconds: float = 60,
    ) -> None:
        """Work that `is_long` is ended when it is cancelled. Other work is over sooner than a new process starts.

        A process takes work only after `warm_up`. All but `kept` of them end once they have idled for `idle_seconds`.
        """
        self._size = size
        self._niceness = niceness
        self._warm_up = warm_up
        self._is_long = is_long
        self._most_waiting = most_waiting
        self._kept = kept
        self._idle_seconds = idle_seconds
        self._processes = 0
        self._starting: set[asyncio.Task[None]] = set()
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}
        self._waiting: dict[Ticket, asyncio.Future[None]] = {}

    def get_ready(self) -> None:
        if not self._processes:
            self._start_process()

    def holds_back(self, ticket: Ticket) -> bool:
        """Whether it waits for other work, and not just for a process to start."""
        return ticket in self._in_order()[len(self._starting) :]

    async def run(self, ticket: Ticket, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs once more if its process dies."""
        for _ in range(2):
            try:
                async with self.process_for(ticket) as process:
                    return await process.run(work, *arguments)
            except ProcessDied as error:
                log.error("A worker process died: %s", error)
        raise Refusal(503, "work_failed")

    @contextlib.asynccontextmanager
    async def process_for(self, ticket: Ticket) -> AsyncIterator[WorkerProcess]:
        if self._most_waiting is not None and len(self._waiting) >= self._most_waiting:
            raise Refusal(503, "coach_busy")
        ticket.queue = self
        served = self._waiting[ticket] = asyncio.get_running_loop().create_future()
        try:
            self._hand_out()
            await asyncio.shield(served)
            assert ticket.process is not None
            yield ticket.process
        finally:
            self._waiting.pop(ticket, None)
            process, ticket.process = ticket.process, None
            if process:
                self._take_back(process)

    def _in_order(self) -> list[Ticket]:
        return sorted(self._waiting, key=lambda ticket: -ticket.attention())

    def _hand_out(self) -> None:
        while self._waiting and self._idle:
            # The one that worked last has the most in its memory.
            process, timer = self._idle.popitem()
            timer.cancel()
            if process.alive:
                self._serve_next(process)
            else:
                self._end(process)
        while len(self._starting) < len(self._waiting) and self._processes < self._size:
            self._start_process()

    def _serve_next(self, process: WorkerProcess) -> None:
        ticket = self._in_order()[0]
        ticket.process = process
        self._waiting.pop(ticket).set_result(None)

    def _start_process(self) -> None:
        async def start() -> None:
            try:
                await process.run(self._warm_up)
            except Exception:
                process.end()
            self._starting.discard(task)
            # Even if it died, so that the work fails instead of waiting for ever.
            if self._waiting:
                self._serve_next(process)
            else:
                self._take_back(process)

        process = WorkerProcess(self._niceness)
        self._processes += 1
        self._starting.add(task := asyncio.create_task(start()))

    def _take_back(self, process: WorkerProcess) -> None:
        unfinished = process.work if process.work and not process.work.done() else None
        if not process.alive or not self._idle_seconds or (unfinished and self._is_long):
            self._end(process)
        elif unfinished:
            unfinished.add_done_callback(lambda _: self._take_back(process))
        else:
            self._idle[process] = asyncio.get_running_loop().call_later(self._idle_seconds, self._retire, process)
        self._hand_out()

    def _retire(self, process: WorkerProcess) -> None:
        if self._processes > self._kept:
            del self._idle[process]
            self._end(process)

    def _end(self, process: WorkerProcess) -> None:
        process.end()
        self._processes -= 1
