"""Backing up, restoring and pruning a database. All three are safe while servers use it.

A backup is an SQLite database, whatever it was made from, so the migrations read old backups too.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from sqlalchemy import URL, Connection, delete, func, insert, select
from sqlalchemy.exc import SQLAlchemyError

from burgernight.core.errors import BadInput
from burgernight.server.database import cause_of, file_url, open_database, place_of, transaction
from burgernight.server.loading import load_table
from burgernight.server.refusal import Refusal
from burgernight.server.schema import codes, entries
from burgernight.server.storage import read_entries

# Few enough that a running server hardly waits for the lock.
_TABLES_AT_ONCE: Final = 20
_UNSTORABLE: Final = re.compile(r"[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class OldTable:
    id: str
    status: str  # a table's own, or "damaged"
    changed_at: float


def back_up(url: URL, file: Path) -> int:
    """The number of tables saved. The file appears whole or not at all."""
    if file.exists():
        raise BadInput(f"{file} is already there. A backup never replaces a file.")
    with _reporting(f"Cannot back up {place_of(url)} to {file}"), _connect(url) as source:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".burgernight-") as folder:
            draft = Path(folder) / "backup.db"
            with _connect(file_url(draft), create=True) as target:
                with transaction(source, read_only=True), transaction(target):
                    table_ids = _table_ids(source)
                    for some in _in_groups(table_ids):
                        _copy(source, target, some)
                target.exec_driver_sql("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            draft.rename(file)
        if os.name == "posix":
            folder_handle = os.open(file.parent, os.O_RDONLY)
            os.fsync(folder_handle)
            os.close(folder_handle)
    return len(table_ids)


def restore(file: Path, url: URL) -> tuple[int, int]:
    """Add the tables that the database lacks. Returns how many were added, and how many it already had."""
    with _reporting(f"Cannot restore {file} to {place_of(url)}"), _open_backup(file) as source:
        with _connect(url, create=True) as target:
            in_backup, known = _table_ids(source), set(_table_ids(target))
            missing = [table_id for table_id in in_backup if table_id not in known]
            for some in _in_groups(missing):
                with transaction(target):
                    _copy(source, target, some)
        return len(missing), len(in_backup) - len(missing)


async def prune(url: URL, before: float, unfinished: bool, dry_run: bool) -> tuple[list[OldTable], list[OldTable]]:
    """Of the tables that last changed `before` that time: those deleted, and the unfinished ones that were kept."""
    last_change = func.max(entries.c.stored_at)
    query = select(entries.c.table_id, last_change).group_by(entries.c.table_id).having(last_change < before)
    deleted: list[OldTable] = []
    kept: list[OldTable] = []
    with _reporting(f"Cannot prune {place_of(url)}"), _connect(url) as connection:
        for table_id, changed_at in connection.execute(query.order_by(last_change)).all():
            old = OldTable(table_id, await _status(connection, table_id), changed_at)
            if not unfinished and old.status not in ("over", "closed"):
                kept.append(old)
            elif dry_run or _delete_if_unchanged(connection, old):
                deleted.append(old)
    return deleted, kept


async def _status(connection: Connection, table_id: str) -> str:
    try:
        return (await load_table(table_id, read_entries(connection, table_id))).status
    except Refusal as refusal:
        return "closed" if refusal.status == 410 else "damaged"


def _delete_if_unchanged(connection: Connection, old: OldTable) -> bool:
    own = entries.c.table_id == old.id
    with transaction(connection):
        if connection.scalar(select(func.max(entries.c.stored_at)).where(own)) != old.changed_at:
            return False
        connection.execute(delete(entries).where(own))
        connection.execute(delete(codes).where(codes.c.table_id == old.id))
    return True


@contextmanager
def _open_backup(file: Path) -> Iterator[Connection]:
    """A checked copy, so that migrating an old backup leaves the file as it is."""
    if Path(f"{file}-wal").exists():
        raise BadInput(f"{file} is a database in use, not a backup. Make a backup of it first.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.db"
        shutil.copyfile(file, copy)
        try:
            with _connect(file_url(copy)) as connection:
                page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
                whole = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
                if not whole or file.stat().st_size % page_size:
                    raise BadInput(f"{file} is damaged or cut off.")
                yield connection
        except BadInput as error:
            raise BadInput(str(error).replace(str(copy), str(file))) from None


@contextmanager
def _connect(url: URL, create: bool = False) -> Iterator[Connection]:
    engine = open_database(url, create)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None
    except SQLAlchemyError as error:
        raise BadInput(f"{failure}: {cause_of(error)}") from None


def _table_ids(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(entries.c.table_id).distinct().order_by(entries.c.table_id)).all()


def _in_groups(table_ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (table_ids[at : at + _TABLES_AT_ONCE] for at in range(0, len(table_ids), _TABLES_AT_ONCE))


def _copy(source: Connection, target: Connection, table_ids: Sequence[str]) -> None:
    rows = source.execute(select(entries).where(entries.c.table_id.in_(table_ids))).mappings()
    target.execute(insert(entries), [{**row, "body": _storable(row["body"])} for row in rows])
    for row in source.execute(select(codes).where(codes.c.table_id.in_(table_ids))).mappings().all():
        if not target.scalar(select(codes.c.code).where(codes.c.code == row["code"])):
            target.execute(insert(codes), dict(row))


def _storable(body: str | bytes) -> str:
    """A damaged entry must not stop the copying of the rest. A control character keeps it from passing as sound."""
    return _UNSTORABLE.sub("\x1a", body.decode(errors="surrogateescape") if isinstance(body, bytes) else body)
