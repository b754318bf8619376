"""Other processes, for work that would hold up the tables. Long work has its own, so that it never delays a bot."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, Final, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
PROGRESS_SLOTS: Final = 32
_MOST_PROCESSES: Final = 4
_SPAWN: Final = multiprocessing.get_context("spawn")
# Shared by the server and all its workers.
_progress: Any = None
_POOLS: Final[list["Pool"]] = []


class Pool:
    """Its processes start when they are first needed."""

    def __init__(self, fewest: int, niceness: int, most: int = _MOST_PROCESSES) -> None:
        _POOLS.append(self)
        self._size = min(max((os.cpu_count() or 1) - 1, fewest), most)
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs once more if its process dies. The work, its arguments and its result must pickle."""
        try:
            return await self._run_once(work, *arguments)
        except BrokenExecutor:
            return await self._run_once(work, *arguments)

    async def _run_once(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._executor is None:
            self._executor = ProcessPoolExecutor(self._size, _SPAWN, _settle_in, (self._niceness, progress_slots()))
        executor = self._executor
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, work, *arguments)
        except BrokenExecutor:
            if self._executor is executor:
                self._executor = None
            raise

    def kill(self) -> None:
        """End all its work at once. The next work gets new processes."""
        if self._executor:
            # Before Python 3.14 there is no public way.
            for process in list(self._executor._processes.values()):
                process.kill()
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    def shut(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None


QUICK_WORK: Final = Pool(fewest=1, niceness=5)
LONG_WORK: Final = Pool(fewest=2, niceness=10)


def progress_slots() -> Any:
    global _progress
    if _progress is None:
        _progress = _SPAWN.RawArray("d", PROGRESS_SLOTS)
    return _progress


def stop() -> None:
    for process in multiprocessing.active_children():
        process.kill()
    for pool in _POOLS:
        pool.shut()


def _settle_in(niceness: int, progress: Any) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
