"""Reading and appending entries. One thread does all database work, and entries that arrive together share a commit."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

import orjson
from sqlalchemy import URL, Connection, delete, func, insert, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from burgernight.core.text import Json
from burgernight.server.database import cause_of, open_database
from burgernight.server.refusal import Refusal
from burgernight.server.schema import codes, entries

T = TypeVar("T")
log: Final = logging.getLogger(__name__)
_INSERT_ENTRY: Final = insert(entries)


class Storage:
    def __init__(self, url: URL) -> None:
        self._thread = ThreadPoolExecutor(1, "storage")
        self.engine = self._thread.submit(open_database, url).result()
        # Called with the ids of changed tables, inside the transaction that changes them.
        self.on_change: Callable[[Connection, list[str]], None] | None = None
        self._waiting: list[tuple[Json, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._failing = False

    def close(self) -> None:
        self._thread.submit(self.engine.dispose)
        self._thread.shutdown()

    async def transact(self, work: Callable[[Connection], T]) -> T:
        def in_a_transaction() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await self._run(in_a_transaction)

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except IntegrityError:
            raise
        except SQLAlchemyError as error:
            cause = cause_of(error)
            if not self._failing:
                log.error("The database failed: %s", cause)
            self._failing = True
            raise Refusal(503, "disk_full" if "full" in cause or "No space" in cause else "no_database") from None
        self._failing = False
        return result

    async def create(self, table_id: str, opening: Json) -> bool:
        """False if the short code is in use."""

        def work(connection: Connection) -> None:
            connection.execute(delete(codes).where(codes.c.expires_at < time.time()))
            code = {"code": opening["code"], "table_id": table_id, "expires_at": opening["code_expires"]}
            connection.execute(insert(codes), code)
            connection.execute(_INSERT_ENTRY, _row(table_id, 1, opening))

        try:
            await self.transact(work)
        except IntegrityError:
            return False
        return True

    async def table_with_code(self, code: str) -> str | None:
        query = select(codes.c.table_id).where(codes.c.code == code, codes.c.expires_at > time.time())
        table_id: str | None = await self.transact(lambda connection: connection.scalar(query))
        return table_id

    async def read(self, table_id: str, after: int = 0) -> list[tuple[int, str]]:
        """Entries as (number, JSON text), in order."""
        query = (
            select(entries.c.number, entries.c.body)
            .where(entries.c.table_id == table_id, entries.c.number > after)
            .order_by(entries.c.number)
        )
        return await self.transact(lambda connection: [(row[0], row[1]) for row in connection.execute(query)])

    async def check(self) -> None:
        await self.transact(lambda connection: connection.scalar(select(func.min(codes.c.code))))

    def append(self, table_id: str, number: int, entry: Json) -> asyncio.Future[bool]:
        """True once the entry is committed, or False if the table already has an entry with that number."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((_row(table_id, number, entry), stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_while_any_wait())
        return stored

    async def _write_while_any_wait(self) -> None:
        try:
            while self._waiting:
                # One order of locking for every process, so that PostgreSQL cannot deadlock.
                batch, self._waiting = sorted(self._waiting, key=lambda item: item[0]["table_id"]), []
                await self._write(batch)
        finally:
            self._writer = None

    async def _write(self, batch: list[tuple[Json, asyncio.Future[bool]]]) -> None:
        outcome: bool | Exception = True
        try:
            await self.transact(lambda connection: self._insert(connection, [row for row, _ in batch]))
        except IntegrityError:
            if len(batch) > 1:
                for item in batch:
                    await self._write([item])
                return
            outcome = False
        except Exception as error:
            outcome = error
        for _, stored in batch:
            if stored.cancelled():
                continue
            if isinstance(outcome, bool):
                stored.set_result(outcome)
            else:
                stored.set_exception(outcome)

    def _insert(self, connection: Connection, rows: list[Json]) -> None:
        connection.execute(_INSERT_ENTRY, rows)
        if self.on_change:
            self.on_change(connection, [row["table_id"] for row in rows])


def _row(table_id: str, number: int, entry: Json) -> Json:
    return {"table_id": table_id, "number": number, "stored_at": entry["at"], "body": orjson.dumps(entry).decode()}
