"""Worker processes, for work that would hold up the tables. Each does one thing at a time, and can be ended alone."""

import asyncio
import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, Final, TypeVar, TypeVarTuple

import psutil
from pebble import ProcessExpired, ProcessPool

from burgernight.services.workers import WorkerDied, progress_listeners

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_SPAWN: Final = multiprocessing.get_context("spawn")
_LOWEST_PRIORITY: Final = 19
_POOLS: Final[dict["WorkerProcess", ProcessPool]] = {}  # of those that have not been ended
_ENDING: Final = "ending a worker"


class WorkerProcess:
    def __init__(self, niceness: int) -> None:
        self._progress = _SPAWN.RawValue("d")
        _POOLS[self] = ProcessPool(1, initializer=_settle_in, initargs=(niceness, self._progress), context=_SPAWN)
        self.work: asyncio.Future[Any] | None = None  # the latest

    @property
    def alive(self) -> bool:
        return self in _POOLS and _POOLS[self].active

    @property
    def progress(self) -> float:
        return round(float(self._progress.value), 3)

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        self._progress.value = 0.0
        try:
            if not self.alive:
                raise BrokenExecutor
            self.work = asyncio.wrap_future(_POOLS[self].schedule(work, arguments))
            result: T = await asyncio.shield(self.work)
        except (ProcessExpired, BrokenExecutor) as error:
            self.end()
            raise WorkerDied(str(error)) from None
        return result

    def end(self) -> None:
        if pool := _POOLS.pop(self, None):
            pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=pool.join, name=_ENDING).start()


def stop() -> None:
    for process in list(_POOLS):
        process.end()
    for child in multiprocessing.active_children():
        child.kill()
    for thread in threading.enumerate():
        if thread.name == _ENDING:
            thread.join()
    # After SIGTERM Python does not tidy up, and would warn of the pools' semaphores.
    gc.collect()


def _settle_in(niceness: int, progress: Any) -> None:
    progress_listeners.append(lambda share: setattr(progress, "value", share))
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        lowest = niceness == _LOWEST_PRIORITY
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if lowest else psutil.BELOW_NORMAL_PRIORITY_CLASS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
