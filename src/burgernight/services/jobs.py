"""Long work that people ask for again and again until it is done. It is done once, and dropped if they stop asking."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Final, TypeVar

from burgernight.services.queues import Ticket
from burgernight.tables.services import Attention

T = TypeVar("T")
_JOBS_KEPT: Final = 64
_UNASKED_SECONDS: Final = 5.0
_MOST_UNASKED_SECONDS: Final = 600.0


class _Job:
    def __init__(self, ticket: Ticket, work: Coroutine[None, None, Any], unasked_seconds: float) -> None:
        self.ticket = ticket
        self.task = asyncio.create_task(work)
        # Whoever asked may have gone, and an exception that nobody looks at is logged as a bug.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())
        self.asked_at = time.monotonic()
        self.dropped = False
        self._unasked_seconds = unasked_seconds
        self._askers = 0
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self, seconds: float) -> None:
        self._askers += 1
        if self._timer:
            self._timer.cancel()
        try:
            await asyncio.wait([self.task], timeout=seconds)
        finally:
            self._askers -= 1
            self.asked_at = time.monotonic()
            if not self._askers and not self.task.done():
                self._timer = asyncio.get_running_loop().call_later(self._unasked_seconds, self._drop)

    def _drop(self) -> None:
        self.dropped = self.task.cancel()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, _Job] = {}

    def is_running(self, key: Hashable) -> bool:
        return key in self._jobs and not self._jobs[key].task.done()

    def forget(self, key: Hashable) -> None:
        if not self.is_running(key):
            self._jobs.pop(key, None)

    async def result(
        self,
        key: Hashable,
        work: Callable[[Ticket], Coroutine[None, None, T]],
        seconds: float,
        attention: Attention = Attention.WAITING,
    ) -> T:
        """Of the job with this key, begun now if need be. NotReady if it takes more than `seconds` longer."""
        job = self._jobs.pop(key, None)
        if job is None or job.dropped:
            # A script that asks only now and then must get its answer too, so the second try waits for it.
            gap = 2 * (time.monotonic() - job.asked_at) if job else 0.0
            ticket = Ticket(lambda: attention, is_long=True)
            job = _Job(ticket, work(ticket), min(max(gap, _UNASKED_SECONDS), _MOST_UNASKED_SECONDS))
        elif attention > job.ticket.attention():
            job.ticket.attention = lambda: attention
        self._jobs[key] = job
        for old in [old for old, other in self._jobs.items() if other.task.done()][:-_JOBS_KEPT]:
            del self._jobs[old]
        await job.wait(seconds)
        if not job.task.done():
            raise job.ticket.status()
        if job.task.exception():
            self.forget(key)  # the cause may pass
        result: T = job.task.result()
        return result
