"""Slow work on a device. A phone has memory for one more Python, so all of it shares one queue and one worker."""

import asyncio
import contextlib
import pickle
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, cast

from burgernight.core.game import GameDefinition
from burgernight.core.shapes import Json
from burgernight.device import decks
from burgernight.device.browser import Browser, Helper, for_javascript
from burgernight.device.store import BrowserStore
from burgernight.services import coaching
from burgernight.services.queues import Ticket, WorkQueue
from burgernight.services.slow_work import QueuedWork, Queues
from burgernight.services.workers import WorkerDied, progress_listeners
from burgernight.tables.refusal import Refusal
from burgernight.tables.tasks import Tasks

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class DeviceWork(QueuedWork):
    def __init__(self, browser: Browser, store: BrowserStore) -> None:
        queue = WorkQueue(1, lambda: WebWorker(browser.startHelper()), coaching.load, kept=1)
        super().__init__(Queues(*[queue] * len(Queues._fields)))
        # Until then, the network and the processor are all the first move's.
        self.someone_has_moved = False
        self._store = store
        self._tasks = Tasks()
        self._tasks.start(self._recall_solves())

    def get_ready(self, game: GameDefinition, hints: bool, bots: bool) -> None:
        if self.someone_has_moved:
            super().get_ready(game, hints, bots)

    async def read_deck(self, file: bytes, encoding: str | None) -> Json:
        # The worker awaits it, so what comes back is no coroutine.
        return cast(Json, await self._queues.files.run(Ticket(), decks.read_deck, file, encoding))

    def keep_solves(self, solves: dict[str, bytes]) -> None:
        super().keep_solves(solves)
        self._tasks.start(self._save_solves())

    async def _recall_solves(self) -> None:
        with contextlib.suppress(Refusal):
            super().keep_solves(await self._store.solves())

    async def _save_solves(self) -> None:
        """A failure only costs the time to solve again."""
        with contextlib.suppress(Refusal):
            await self._store.keep_solves(self._unsaved)


class WebWorker:
    def __init__(self, helper: Helper) -> None:
        self._helper = helper
        self.alive = True
        self._failure: Exception = WorkerDied("It was ended.")
        self.work: asyncio.Future[Any] | None = None

    @property
    def progress(self) -> float:
        return round(self._helper.progress, 3)

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        self.work = asyncio.ensure_future(self._ask(pickle.dumps((work, arguments))))
        self.work.add_done_callback(lambda work: work.cancelled() or work.exception())
        result: T = await asyncio.shield(self.work)
        return result

    async def _ask(self, question: bytes) -> Any:
        # One that failed to start is still handed the work that waited for it, and would never answer.
        if not self.alive:
            raise self._failure
        try:
            answer = await self._helper.run(for_javascript(question))
        except Exception as error:
            self.end()
            lacks_files = getattr(error, "name", "") == "DownloadError"
            self._failure = Refusal(503, "not_downloaded") if lacks_files else WorkerDied(str(error))
            raise self._failure from None
        result, failure = pickle.loads(answer.to_bytes())
        if failure:
            raise failure
        return result

    def end(self) -> None:
        self.alive = False
        self._helper.end()


async def carry_out(question: Any, report: Callable[[float], None]) -> Any:
    """In the worker: the pickled answer, or None if NumPy must be fetched first. Work may wait for the browser."""
    progress_listeners[:] = [report]
    outcome: tuple[object, Exception | None]
    try:
        work, arguments = pickle.loads(question.to_bytes())
        result = work(*arguments)
        outcome = (await result if asyncio.iscoroutine(result) else result, None)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "numpy":
            return None
        outcome = (None, error)
    return for_javascript(pickle.dumps(outcome))
