"""Where games are played: in this process, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.extras import require_extra
from burgernight.lab.batches import Batch, Crew, Job

_MOST_ON_WINDOWS: Final = 61
_WORKER_LOST: Final = "A worker process died. If memory ran out, try fewer --workers."


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def open_crew(workers: int | None, scheduler: str | None, tell: Callable[[str], None]) -> Iterator[Crew]:
    """With no number of workers, one for each core. Leaving the block ends all play at once."""
    if scheduler is not None:
        if workers is not None:
            raise BadInput("--workers is for local processes. With --scheduler, all of the cluster's workers play.")
        require_extra("cluster", "--scheduler")
        from burgernight.lab.cluster import connect

        with connect(scheduler, tell) as cluster:
            yield cluster
    elif (count := workers or usable_cores()) == 1:
        yield _Alone()
    else:
        others = set(multiprocessing.active_children())
        crew = _Processes(min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count)
        try:
            yield crew
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            raise
        finally:
            crew.pool.shutdown(cancel_futures=True)


class _Alone:
    batch_seconds = 0.1

    def room(self) -> int:
        return 1

    def submit(self, job: Job, numbers: range) -> "Future[Batch]":
        future: Future[Batch] = Future()
        future.set_result(job(numbers))
        return future

    def result(self, future: "Future[Batch]") -> Batch:
        return future.result()


class _Processes:
    batch_seconds = 0.2

    def __init__(self, count: int) -> None:
        self._count = count
        self.pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)

    def room(self) -> int:
        return 2 * self._count

    def submit(self, job: Job, numbers: range) -> "Future[Batch]":
        with _reporting_a_loss(), _holding_back_ctrl_c():
            return self.pool.submit(job, numbers)

    def result(self, future: "Future[Batch]") -> Batch:
        with _reporting_a_loss():
            return future.result()


@contextmanager
def _reporting_a_loss() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise BadInput(_WORKER_LOST) from None


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A worker that starts in this block inherits the mask, so Ctrl-C cannot hit it while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
