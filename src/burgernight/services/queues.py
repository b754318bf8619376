"""A queue for one kind of slow work, with workers of its own, so that no other kind can hold it up."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any, Final, TypeVar, TypeVarTuple

from burgernight.services.workers import Worker, WorkerDied
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import Attention, NotReady

log: Final = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@dataclass(eq=False)
class Ticket:
    """One piece of work's way through a queue. The most wanted goes first, and among equals the oldest."""

    attention: Callable[[], Attention] = lambda: Attention.WAITING
    # Long work is ended when it is cancelled. Other work is over sooner than a new worker starts.
    is_long: bool = False
    queue: "WorkQueue | None" = None
    worker: Worker | None = None

    def status(self) -> NotReady:
        if self.worker:
            return NotReady(self.worker.progress, queued=False)
        return NotReady(0.0, queued=self.queue is not None and self.queue.holds_back(self))


class WorkQueue:
    """Its workers start when they are first needed."""

    def __init__(
        self,
        size: int,
        new_worker: Callable[[], Worker],
        warm_up: Callable[[], None],
        *,
        most_waiting: int | None = None,
        kept: int = 0,
        idle_seconds: float = 60,
    ) -> None:
        """A worker takes work only after `warm_up`. All but `kept` end once they have idled for `idle_seconds`."""
        self._size = size
        self._new_worker = new_worker
        self._warm_up = warm_up
        self._most_waiting = most_waiting
        self._kept = kept
        self._idle_seconds = idle_seconds
        self._workers = 0
        self._starting: set[asyncio.Task[None]] = set()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._waiting: dict[Ticket, asyncio.Future[None]] = {}

    def get_ready(self, warm_up: Callable[[], None] | None = None) -> None:
        """With another `warm_up` than the queue's own, where it is known what work will come."""
        if not self._workers:
            self._start_worker(warm_up or self._warm_up)

    def holds_back(self, ticket: Ticket) -> bool:
        """Whether it waits for other work, and not just for a worker to start."""
        return ticket in self._in_order()[len(self._starting) :]

    async def run(self, ticket: Ticket, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs once more if its worker dies."""
        for _ in range(2):
            try:
                async with self.worker_for(ticket) as worker:
                    return await worker.run(work, *arguments)
            except WorkerDied as error:
                log.error("A worker died: %s", error)
        raise Refusal(503, "work_failed")

    @contextlib.asynccontextmanager
    async def worker_for(self, ticket: Ticket) -> AsyncIterator[Worker]:
        if self._most_waiting is not None and len(self._waiting) >= self._most_waiting:
            raise Refusal(503, "coach_busy")
        ticket.queue = self
        served = self._waiting[ticket] = asyncio.get_running_loop().create_future()
        try:
            self._hand_out()
            await asyncio.shield(served)
            assert ticket.worker is not None
            yield ticket.worker
        finally:
            self._waiting.pop(ticket, None)
            worker, ticket.worker = ticket.worker, None
            if worker:
                if ticket.is_long and _unfinished(worker):
                    worker.end()
                self._take_back(worker)

    def _in_order(self) -> list[Ticket]:
        return sorted(self._waiting, key=lambda ticket: -ticket.attention())

    def _hand_out(self) -> None:
        while self._waiting and self._idle:
            # The one that worked last has the most in its memory.
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.alive:
                self._serve_next(worker)
            else:
                self._end(worker)
        while len(self._starting) < len(self._waiting) and self._workers < self._size:
            self._start_worker(self._warm_up)

    def _serve_next(self, worker: Worker) -> None:
        ticket = self._in_order()[0]
        ticket.worker = worker
        self._waiting.pop(ticket).set_result(None)

    def _start_worker(self, warm_up: Callable[[], None]) -> None:
        async def start() -> None:
            try:
                await worker.run(warm_up)
            except Exception:
                worker.end()
            self._starting.discard(task)
            # Even if it died, so that the work fails instead of waiting for ever.
            if self._waiting:
                self._serve_next(worker)
            else:
                self._take_back(worker)

        worker = self._new_worker()
        self._workers += 1
        self._starting.add(task := asyncio.create_task(start()))

    def _take_back(self, worker: Worker) -> None:
        if not worker.alive or not self._idle_seconds:
            self._end(worker)
        elif unfinished := _unfinished(worker):
            unfinished.add_done_callback(lambda _: self._take_back(worker))
        else:
            self._idle[worker] = asyncio.get_running_loop().call_later(self._idle_seconds, self._retire, worker)
        self._hand_out()

    def _retire(self, worker: Worker) -> None:
        if self._workers > self._kept:
            del self._idle[worker]
            self._end(worker)

    def _end(self, worker: Worker) -> None:
        worker.end()
        self._workers -= 1


def _unfinished(worker: Worker) -> asyncio.Future[Any] | None:
    return worker.work if worker.work and not worker.work.done() else None
