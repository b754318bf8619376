"""One server process, put together: tables, with its database, workers and limits behind them."""

import asyncio
import logging
from typing import Final

from burgernight.server.db.other_servers import OtherServers
from burgernight.server.db.storage import Storage
from burgernight.server.limits import AddressAllowance, Limits, Rates
from burgernight.server.workers import processes
from burgernight.server.workers.own_bots import OwnBots
from burgernight.server.workers.worker_queues import WorkerQueues
from burgernight.services.clock import SystemClock
from burgernight.tables.interface import Tables
from burgernight.tables.registry import SWEEP_SECONDS, Registry
from burgernight.tables.services import Services
from burgernight.tables.tasks import Tasks

log: Final = logging.getLogger(__name__)


class TableServer:
    def __init__(self, storage: Storage, limits: Limits, own_bots: OwnBots) -> None:
        self.storage = storage
        self.limits = limits
        self.own_bots = own_bots
        self.games = own_bots.games
        self.rates = Rates(limits)
        self.slow_work = WorkerQueues(own_bots)
        self._others = OtherServers(storage, limits.silence_seconds)
        self.registry = Registry(Services(self.games, storage, SystemClock(), self.slow_work, self._others), limits)
        self._tasks = Tasks()

    def tables_for(self, address: str) -> Tables:
        return Tables(self.registry, AddressAllowance(self.rates, address))

    def start(self) -> None:
        self.registry.start()
        self._others.start(self.registry)
        self._tasks.start(self._tidy_for_ever())

    def stop(self) -> None:
        self._tasks.cancel()
        self._others.stop()
        self.registry.stop()
        processes.stop()

    async def _tidy_for_ever(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            try:
                self.storage.worker.give_up_if_stuck()
                self.rates.forget_the_repaid()
                self._others.exchange_signs_of_life()
            except Exception:
                log.exception("Tidying up failed.")
