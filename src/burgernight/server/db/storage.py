"""Reading and appending entries. Entries that arrive together share a commit, and so an fsync."""

import asyncio
import secrets
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Final, TypeVar

import orjson
from sqlalchemy import URL, Connection, bindparam, delete, insert, select
from sqlalchemy.exc import IntegrityError

from burgernight.core.look import images_named_in
from burgernight.core.text import phrase
from burgernight.server.db.database import Trouble, file_of, open_database, transaction
from burgernight.server.db.images import add_images, read_images
from burgernight.server.db.schema import codes, entries
from burgernight.server.db.thread import DatabaseThread
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import NumberedText
from burgernight.tables.shapes import Entry, OpenEntry

T = TypeVar("T")
CHANGES_CHANNEL: Final = "burgernight_changes"
_LARGEST_BATCH: Final = 200
_LEAST_FREE_BYTES: Final = 65_536
EntryRow = tuple[str, int, float, str]
_READ: Final = (
    select(entries.c.number, entries.c.body)
    .where(entries.c.table_id == bindparam("table_id"), entries.c.number >= bindparam("first"))
    .order_by(entries.c.number)
)


def read_entries(connection: Connection, table_id: str, first: int = 1) -> list[NumberedText]:
    """Entries as (number, JSON text), in order."""
    return [(number, body) for number, body in connection.execute(_READ, {"table_id": table_id, "first": first}).all()]


def insert_entries(connection: Connection, rows: list[EntryRow]) -> None:
    """As they are, and quickly in any number. SQLite skips one that it has, as a damaged file can repeat a row."""
    if connection.dialect.name == "postgresql":
        columns = "given->>0, (given->>1)::integer, (given->>2)::float8, given->>3"
        statement = f"INSERT INTO entries SELECT {columns} FROM jsonb_array_elements(%s::jsonb) AS given"
        connection.exec_driver_sql(statement, (orjson.dumps(rows).decode(),))
    elif rows:
        connection.exec_driver_sql("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", rows)


class Storage:
    def __init__(self, url: URL, patience: float) -> None:
        self.engine = open_database(url)
        self.is_postgres = self.engine.dialect.name == "postgresql"
        self.process = secrets.token_hex(6)  # tells this server's notifications from the others'
        self.worker = DatabaseThread(self.engine, patience)
        self._waiting: list[tuple[EntryRow, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._data_version: int | None = None
        self._check: asyncio.Task[None] | None = None
        self._disk_was_full = False

    def close(self) -> None:
        self.worker.close()
        self.engine.dispose()

    async def create(self, table_id: str, opening: OpenEntry, images: Mapping[str, bytes]) -> bool:
        """False if the id or the short code is in use."""

        def work(connection: Connection) -> bool:
            code = {"code": opening["code"], "table_id": table_id, "expires_at": opening["code_expires"]}
            try:
                with transaction(connection):
                    connection.execute(delete(codes).where(codes.c.expires_at < time.time()))
                    connection.execute(insert(codes), code)
                    connection.execute(insert(entries).values(_row(table_id, 1, opening)))
                    add_images(connection, table_id, images_named_in(opening["deck"]), images)
            except IntegrityError:
                return False
            return True

        return await self._run_write(work)

    async def read_images(self, ids: Sequence[str]) -> dict[str, bytes]:
        return await self.worker.run(lambda connection: read_images(connection, ids))

    async def table_with_code(self, code: str) -> str | None:
        query = select(codes.c.table_id).where(codes.c.code == code, codes.c.expires_at > time.time())
        table_id: str | None = await self.worker.run(lambda connection: connection.scalar(query))
        return table_id

    async def read(self, table_id: str, first: int = 1) -> list[NumberedText]:
        try:
            return await self.worker.run(lambda connection: read_entries(connection, table_id, first))
        except Refusal as refusal:
            if _is_about(refusal, "database_damaged"):
                raise Refusal(500, "unreadable") from None
            raise

    async def check(self) -> None:
        """Refuses unless a move could be stored. Callers share one trial, so a crowd of them holds up no table."""
        if self._check is None or self._check.done():
            self._check = asyncio.create_task(self._try_writing())
        await asyncio.shield(self._check)

    async def _try_writing(self) -> None:
        # One row can fit into a page's spare room while moves do not.
        count = 1000 if self._disk_was_full else 1
        trial = f"~{self.process}"

        def work(connection: Connection) -> bool:
            with transaction(connection):
                insert_entries(connection, [(trial, number, 0.0, "{}") for number in range(count)])
                connection.execute(delete(entries).where(entries.c.table_id == trial))
            # SQLite reuses its log, so it takes commits for a while after the disk has filled.
            file = file_of(self.engine.url)
            return file is None or shutil.disk_usage(file.parent).free >= _LEAST_FREE_BYTES

        if not await self._run_write(work):
            raise Refusal(503, "disk_full")
        self._disk_was_full = False

    async def _run_write(self, work: Callable[[Connection], T]) -> T:
        try:
            return await self.worker.run(work)
        except Refusal as refusal:
            self._disk_was_full |= _is_about(refusal, "disk_full")
            raise

    async def written_by_others(self) -> bool:
        """Whether another program has written to the SQLite file since this was last asked."""
        before = self._data_version
        self._data_version = await self.worker.run(lambda db: db.exec_driver_sql("PRAGMA data_version").scalar())
        return self._data_version != before

    def append(self, table_id: str, number: int, entry: Entry) -> asyncio.Future[bool]:
        """True once the entry is committed. False if its number is taken, or the entry before it has gone."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((_row(table_id, number, entry), stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_while_any_wait())
        return stored

    async def _write_while_any_wait(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                # One order of locking for every process, so that PostgreSQL cannot deadlock.
                await self._write(sorted(batch, key=lambda item: item[0]))
        finally:
            self._writer = None

    async def _write(self, batch: list[tuple[EntryRow, asyncio.Future[bool]]]) -> None:
        try:
            outcomes = await self._run_write(lambda connection: self._insert(connection, [row for row, _ in batch]))
        except Exception as error:
            if len(batch) > 1 and _is_about(error, "database_damaged"):
                # The damage may lie under one table only.
                for item in batch:
                    await self._write([item])
                return
            for _, stored in batch:
                if not stored.done():
                    stored.set_exception(error)
        else:
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if not stored.done():
                    stored.set_result(outcome)

    def _insert(self, connection: Connection, rows: list[EntryRow]) -> list[bool]:
        statement = _append_statement(len(rows), self.process if self.is_postgres else None)
        values = tuple(value for row in rows for value in row)
        if connection.exec_driver_sql(statement, values).rowcount == len(rows):
            return [True] * len(rows)
        # Reading back also recognises an entry that an attempt on a connection since lost did store.
        return [(number, body) in read_entries(connection, table_id, number) for table_id, number, _, body in rows]


def _is_about(error: Exception, trouble: Trouble) -> bool:
    return isinstance(error, Refusal) and error.reason == phrase(f"refused.{trouble}")


@lru_cache(maxsize=_LARGEST_BATCH)
def _append_statement(count: int, postgres_process: str | None) -> str:
    """One statement for the whole batch, since this thread must wait for the GIL again after each call it makes."""
    row = "(%s, %s, %s, %s)" if postgres_process else "(?, ?, ?, ?)"
    statement = (
        f"INSERT INTO entries (table_id, number, stored_at, body) SELECT * FROM (VALUES {', '.join([row] * count)}) new"
        " WHERE EXISTS (SELECT 1 FROM entries WHERE table_id = new.column1 AND number = new.column2 - 1)"
        " ON CONFLICT DO NOTHING"
    )
    if postgres_process is None:
        return statement
    notify = f"pg_notify('{CHANGES_CHANNEL}', '{postgres_process} ' || table_id)"
    return f"WITH stored AS ({statement} RETURNING table_id) SELECT {notify} FROM stored"


def _row(table_id: str, number: int, entry: Entry | OpenEntry) -> EntryRow:
    return table_id, number, entry["at"], orjson.dumps(entry).decode()
