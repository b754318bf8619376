"""Playing many games in batches. A game depends only on its number, so it does not matter who plays it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Final, Protocol

from burgernight.lab.tally import Tally

_GROWTH: Final = 4
_POLL_SECONDS: Final = 0.5


@dataclass
class Batch:
    tally: Tally = field(default_factory=Tally)
    steps: int = 0
    seconds: float = 0.0
    records: dict[int, str] = field(default_factory=dict)


# Plays the games with these numbers. It must pickle.
BatchJob = Callable[[range], Batch]


class BatchExecutor(Protocol):
    """Whatever runs jobs: this process, local processes or a cluster."""

    # Long enough to outweigh the cost of sending a batch, and short enough that Ctrl-C loses little.
    batch_seconds: float

    def capacity(self) -> int:
        """How many batches should be under way at once."""

    def submit(self, job: BatchJob, numbers: range) -> "Future[Batch]": ...

    def result(self, future: "Future[Batch]") -> Batch: ...


def play_batches(job: BatchJob, games: int, executor: BatchExecutor) -> Iterator[Batch]:
    """In the order in which they finish. Only a few are ever held, however many games there are."""
    begun, size = 0, 1
    running: set[Future[Batch]] = set()
    while running or begun < games:
        capacity = executor.capacity()
        while begun < games and len(running) < capacity:
            # The last batches are smaller, so that the workers finish together.
            count = max(1, min(size, (games - begun) // capacity))
            running.add(executor.submit(job, range(begun, begun + count)))
            begun += count
        # With a time limit, Ctrl-C gets through on Windows too.
        done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
        for future in done:
            batch = executor.result(future)
            played = batch.tally.games
            size = max(1, int(min(_GROWTH * played, executor.batch_seconds * played / max(batch.seconds, 1e-9))))
            yield batch


@dataclass(frozen=True)
class RunningTotal:
    """It is replaced whole for each batch, so Ctrl-C never finds it half updated."""

    tally: Tally = field(default_factory=Tally)
    steps: int = 0
    began: float = float("inf")
    seconds: float = 0.0  # on the clock, from the first game's start: starting the workers is no part of it

    def plus(self, batch: Batch) -> "RunningTotal":
        now = time.perf_counter()
        began = min(self.began, now - batch.seconds)
        return RunningTotal(self.tally + batch.tally, self.steps + batch.steps, began, now - began)
