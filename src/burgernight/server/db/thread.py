"""The one thread that talks to the database, so that the event loop never waits for a disk or a network."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, Final, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from burgernight.server.db.database import RESCUE, cause_of, file_of, is_damage, trouble_of
from burgernight.tables.refusal import Refusal

T = TypeVar("T")
log: Final = logging.getLogger(__name__)
_COMPLAIN_EVERY_SECONDS: Final = 60


class DatabaseThread:
    def __init__(self, engine: Engine, patience: float) -> None:
        self._connection = engine.connect()
        self._file = file_of(engine.url)
        self._file_id = self._identify_file()
        self._patience = patience
        self._jobs: SimpleQueue[tuple[Callable[[Connection], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self._unanswered: set[asyncio.Future[Any]] = set()
        self._answered_at = 0.0
        self._stuck = False
        self._complained_at: dict[str, float] = {}
        self._thread = threading.Thread(target=self._work, name="storage", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(self._patience)

    def run(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """`work` runs again if its connection turns out to be dead, so it must be safe to repeat."""
        if self._stuck:
            raise Refusal(503, "no_database")
        if not self._unanswered:
            self._answered_at = time.monotonic()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._unanswered.add(answer)
        self._jobs.put((work, answer))
        return answer

    def give_up_if_stuck(self) -> None:
        """A database that hangs gets the same refusal as one that is gone, until it answers again."""
        if self._unanswered and time.monotonic() - self._answered_at > self._patience:
            self._stuck = True
            for answer in list(self._unanswered):
                self._fail(answer, TimeoutError("it does not answer"))

    def _work(self) -> None:
        while job := self._jobs.get():
            work, answer = job
            outcome = error = None
            try:
                outcome = None if answer.done() else self._attempt(work)
            except Exception as raised:
                error = raised
            with contextlib.suppress(RuntimeError):  # the loop has closed
                answer.get_loop().call_soon_threadsafe(self._finish, answer, outcome, error)
        with contextlib.suppress(SQLAlchemyError):
            self._connection.close()

    def _attempt(self, work: Callable[[Connection], T]) -> T:
        # SQLite would go on writing to a file that has been deleted or replaced.
        if (file_id := self._identify_file()) != self._file_id:
            self._connection.invalidate()
            self._connection.rollback()
            self._file_id = file_id
        try:
            return work(self._connection)
        except DBAPIError as error:
            self._connection.rollback()
            if not error.connection_invalidated:
                raise
        try:
            return work(self._connection)
        finally:
            self._connection.rollback()

    def _identify_file(self) -> int | None:
        return self._file.stat().st_ino if self._file else None

    def _finish(self, answer: asyncio.Future[T], outcome: T, error: Exception | None) -> None:
        self._answered_at = time.monotonic()
        self._stuck = False
        if error:
            self._fail(answer, error)
            return
        self._unanswered.discard(answer)
        if not answer.done():
            answer.set_result(outcome)

    def _fail(self, answer: asyncio.Future[Any], error: Exception) -> None:
        self._unanswered.discard(answer)
        if isinstance(error, SQLAlchemyError | OSError):
            self._complain(error)
            error = Refusal(503, trouble_of(error))
        if not answer.done():
            answer.set_exception(error)

    def _complain(self, error: Exception) -> None:
        cause = f"{cause_of(error)}. {RESCUE}" if is_damage(error) else cause_of(error)
        now = time.monotonic()
        self._complained_at = {
            known: moment for known, moment in self._complained_at.items() if now - moment < _COMPLAIN_EVERY_SECONDS
        }
        if cause not in self._complained_at:
            self._complained_at[cause] = now
            log.error("The database failed: %s", cause)
