"""A server's queues. docs/hosting.md has the same as a table."""

import os
from collections.abc import Callable
from functools import partial
from typing import Final

from burgernight.core.game import GameDefinition
from burgernight.server.workers.own_bots import OwnBotProcess, OwnBots
from burgernight.server.workers.processes import WorkerProcess
from burgernight.services import coaching
from burgernight.services.queues import WorkQueue
from burgernight.services.slow_work import QueuedWork, Queues

_CORES: Final = min(max(os.cpu_count() or 1, 2), 4)
_MOST_WAITING: Final = 32


def _at(niceness: int) -> Callable[[], WorkerProcess]:
    return partial(WorkerProcess, niceness)


class WorkerQueues(QueuedWork):
    """Quick work never shares a queue with long work, nor a person's with nobody's. The system shares out the cores."""

    def __init__(self, own_bots: OwnBots) -> None:
        solvers, plain = coaching.load_solvers, coaching.load
        queues = Queues(
            lookups=WorkQueue(_CORES, _at(0), solvers, kept=1),
            searches=WorkQueue(_CORES, _at(0), plain, kept=1),
            hints=WorkQueue(_CORES, _at(0), plain, kept=1, most_waiting=_MOST_WAITING),
            files=WorkQueue(_CORES, _at(5), plain, most_waiting=_MOST_WAITING),
            # Always a new process: one that remembers a solve would not write it to the cache again.
            solves=WorkQueue(4, _at(5), plain, idle_seconds=0),
            reviews=WorkQueue(_CORES, _at(10), plain, most_waiting=_MOST_WAITING),
            strategies=WorkQueue(_CORES, _at(10), plain, most_waiting=_MOST_WAITING, idle_seconds=0),
            spare_lookups=WorkQueue(1, _at(19), solvers),
            spare_searches=WorkQueue(_CORES, _at(19), plain),
        )
        super().__init__(queues)
        self._own_bots = own_bots

    def own_bot(self, game: GameDefinition, level: str) -> OwnBotProcess | None:
        return self._own_bots.processes.get((game.name, level))
