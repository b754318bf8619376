"""Playing many games in batches. A game depends only on its number, so it does not matter who plays it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Final, Protocol

from burgernight.lab.tally import Tally
from burgernight.lab.waiting import Wait

_GROWTH: Final = 4
_POLL_SECONDS: Final = 0.5
# How many finished batches may wait for an earlier one, for each that can be under way.
_HELD_BACK: Final = 16


@dataclass
class Batch:
    tally: Tally = field(default_factory=Tally)
    steps: int = 0
    seconds: float = 0.0
    records: dict[int, str] = field(default_factory=dict)
    # Lines of CSV.
    game_rows: str = ""
    decision_rows: str = ""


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

    def waits(self) -> list[Wait]:
        """The bots that its workers are waiting for."""


def play_batches(
    job: BatchJob, games: int, executor: BatchExecutor, in_order: bool = False, fixed_size: int | None = None
) -> Iterator[Batch]:
    """As they finish, or `in_order` of their games. Only a few are ever held, however many games there are."""
    begun, given, size = 0, 0, 1
    running: dict[Future[Batch], range] = {}
    finished: dict[int, tuple[range, Batch]] = {}
    while running or begun < games:
        capacity = executor.capacity()
        while begun < games and len(running) < capacity and len(finished) < _HELD_BACK * capacity:
            # The last batches are smaller, so that the workers finish together.
            numbers = range(begun, min(games, begun + (fixed_size or max(1, min(size, (games - begun) // capacity)))))
            running[executor.submit(job, numbers)] = numbers
            begun = numbers.stop
        # With a time limit, Ctrl-C gets through on Windows too.
        for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
            numbers, batch = running.pop(future), executor.result(future)
            played = batch.tally.games
            size = max(1, int(min(_GROWTH * played, executor.batch_seconds * played / max(batch.seconds, 1e-9))))
            if in_order:
                finished[numbers.start] = numbers, batch
            else:
                yield batch
            while given in finished:
                numbers, batch = finished.pop(given)
                given = numbers.stop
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
