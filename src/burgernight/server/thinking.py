"""Asking a bot for its move. Whatever may take seconds runs in another process, so that no table waits for it."""

import asyncio
import logging
import multiprocessing
import os
import secrets
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Final, TypeVar, TypeVarTuple

from burgernight.core.game import Game
from burgernight.core.rng import Rng
from burgernight.core.state import View

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
log: Final = logging.getLogger(__name__)
_MOST_PROCESSES: Final = 4
_pool: ProcessPoolExecutor | None = None


async def choose(game: Game, level: str, view: View) -> int:
    """A bot has a random stream of its own, so its thinking never touches the table's luck."""
    legal = list(view.legal_actions)
    try:
        bot = game.bot(level, Rng(secrets.randbits(64)))
        action = await aside(bot.choose, view) if bot.slow else bot.choose(view)
        if action in legal:
            return action
        log.error("The %s bot %r chose an illegal action.", game.name, level)
    except Exception:
        log.exception("The %s bot %r failed.", game.name, level)
    # The table must go on.
    return secrets.choice(legal)


async def aside(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Run `work` in another process, and once more if that dies. It, its arguments and its result must pickle."""
    try:
        return await _in_the_pool(work, *arguments)
    except BrokenExecutor:
        return await _in_the_pool(work, *arguments)


async def _in_the_pool(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    global _pool
    if _pool is None:
        processes = min(max((os.cpu_count() or 1) - 1, 1), _MOST_PROCESSES)
        _pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _keep_in_the_background)
    pool = _pool
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
    except BrokenExecutor:
        if _pool is pool:
            _pool = None
        raise


def stop() -> None:
    global _pool
    if _pool:
        for process in multiprocessing.active_children():
            process.kill()
        _pool.shutdown(cancel_futures=True)
        _pool = None


def _keep_in_the_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
