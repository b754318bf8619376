"""Where games are played: in this process, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, Final

from pebble import ProcessExpired, ProcessPool

from burgernight.core.errors import BadInput
from burgernight.lab import waiting
from burgernight.lab.batches import Batch, BatchExecutor, BatchJob
from burgernight.library.extras import require_extra

_WORKER_LOST: Final = "A worker process died. If memory ran out, try fewer --workers."


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def open_executor(workers: int | None, scheduler: str | None, tell: Callable[[str], None]) -> Iterator[BatchExecutor]:
    """With no number of workers, one for each core. Leaving the block ends all play at once."""
    if scheduler is not None:
        if workers is not None:
            raise BadInput("--workers is for local processes. With --scheduler, all of the cluster's workers play.")
        require_extra("cluster", "--scheduler")
        from burgernight.lab.cluster import connect

        with connect(scheduler, tell) as cluster:
            yield cluster
    elif (count := workers or usable_cores()) == 1:
        yield _ThisProcess()
    else:
        executor = _LocalProcesses(count)
        try:
            yield executor
        finally:
            executor.pool.stop()  # type: ignore[no-untyped-call]
            executor.pool.join()


class _ThisProcess:
    batch_seconds = 0.1

    def capacity(self) -> int:
        return 1

    def submit(self, job: BatchJob, numbers: range) -> "Future[Batch]":
        future: Future[Batch] = Future()
        future.set_result(job(numbers))
        return future

    def result(self, future: "Future[Batch]") -> Batch:
        return future.result()

    def waits(self) -> list[waiting.Wait]:
        return waiting.waits_here()


class _LocalProcesses:
    batch_seconds = 0.2

    def __init__(self, count: int) -> None:
        self._count = count
        spawn = multiprocessing.get_context("spawn")
        # Shared, so that it can be read while a worker is stuck.
        self._board = spawn.RawArray("d", count * waiting.NUMBERS)
        started = spawn.Value("i")
        self.pool = ProcessPool(count, initializer=_start_worker, initargs=(self._board, started), context=spawn)

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, job: BatchJob, numbers: range) -> "Future[Batch]":
        with _reporting_a_loss(), _holding_back_ctrl_c():
            return self.pool.schedule(job, [numbers])

    def result(self, future: "Future[Batch]") -> Batch:
        with _reporting_a_loss():
            return future.result()

    def waits(self) -> list[waiting.Wait]:
        return waiting.waits_on(self._board)


@contextmanager
def _reporting_a_loss() -> Iterator[None]:
    try:
        yield
    except (BrokenExecutor, ProcessExpired):
        raise BadInput(_WORKER_LOST) from None


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A worker that starts in this block inherits the mask, so Ctrl-C cannot hit it while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Or it would start in the block, and lift the mask as it does so.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(board: Any, started: Any) -> None:
    with started.get_lock():
        waiting.write_on(board, started.value)
        started.value += 1
    # Pebble's own handler would have to wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
