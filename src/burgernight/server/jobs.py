"""Long work that many may wait for, such as a solve or a review. It is done once, and shows its progress."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, Final

from burgernight.core.errors import BadInput
from burgernight.core.game import Game
from burgernight.core.house_rules import Rules
from burgernight.server import coaching
from burgernight.server.processes import LONG_WORK, PROGRESS_SLOTS, progress_slots
from burgernight.server.refusal import Refusal

_RESULTS_KEPT: Final = 64


class Job:
    def __init__(self, slot: int, work: Callable[..., Any], arguments: tuple[object, ...]) -> None:
        self.slot = slot
        progress_slots()[slot] = 0.0
        self.task = asyncio.create_task(LONG_WORK.run(_report_on, slot, work, arguments))
        # Whoever asked may have gone, and an exception that nobody looks at is logged as a bug.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())

    @property
    def progress(self) -> float:
        return 1.0 if self.task.done() else round(float(progress_slots()[self.slot]), 3)

    @property
    def broke(self) -> bool:
        """It failed for a reason that may pass."""
        return self.task.done() and not isinstance(self.task.exception(), BadInput | None)

    async def done_within(self, seconds: float) -> bool:
        await asyncio.wait([self.task], timeout=seconds)
        return self.task.done()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}

    def start(self, key: Hashable, work: Callable[..., Any], *arguments: object) -> Job:
        """The job with this key, begun now if need be. `work` gets a Progress after its arguments."""
        job = self._jobs.pop(key, None)
        if job is None or job.broke:
            taken = {other.slot for other in self._jobs.values() if not other.task.done()}
            if len(taken) == PROGRESS_SLOTS:
                raise Refusal(503, "coach_busy")
            job = Job(min(set(range(PROGRESS_SLOTS)) - taken), work, arguments)
        self._jobs[key] = job
        if len(self._jobs) > _RESULTS_KEPT:
            del self._jobs[next(old for old, other in self._jobs.items() if other.task.done())]
        return job

    def prepare(self, game: Game, rules: Rules, seats: int) -> Job:
        """Get the coach and the expert ready for such a table."""
        return self.start((game.name, *rules.values(), seats), coaching.prepare, game.name, rules, seats)


def _report_on(slot: int, work: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
    return work(*arguments, lambda share: progress_slots().__setitem__(slot, share))
