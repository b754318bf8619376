"""Batches that must come in order."""

from concurrent.futures import Future

from burgernight.lab import batches
from burgernight.lab.batches import Batch, play_batches


class FirstBatchLate:
    """It finishes the first batch only once nothing more is being submitted."""

    batch_seconds = 0.0

    def __init__(self):
        self.submitted = self.submitted_before = self.held = 0

    def capacity(self):
        if self.submitted and self.submitted == self.submitted_before and not self.held:
            self.held = self.submitted - 1
            self.first.set_result(self.first_batch)
        self.submitted_before = self.submitted
        return 2

    def submit(self, job, numbers):
        future, self.submitted = Future(), self.submitted + 1
        if numbers.start:
            future.set_result(job(numbers))
        else:
            self.first, self.first_batch = future, job(numbers)
        return future

    def result(self, future):
        return future.result()


def test_only_so_many_wait_for_a_slow_one(monkeypatch):
    monkeypatch.setattr(batches, "_POLL_SECONDS", 0)
    executor = FirstBatchLate()
    played = play_batches(lambda numbers: Batch(records=dict.fromkeys(numbers, "")), 1000, executor, in_order=True)
    assert [number for batch in played for number in batch.records] == list(range(1000))
    assert executor.held == 32
