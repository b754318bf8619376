"""Backing up and restoring a database. Both are safe while servers use it.

A backup is an SQLite database, whatever it was made from.
"""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Final

from sqlalchemy import URL, Connection, bindparam, func, select, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from burgernight.core.disk import put_in_place
from burgernight.core.errors import BadInput
from burgernight.server.db.copying import Copy, copy_database, storable
from burgernight.server.db.database import (
    cause_of,
    connected,
    file_of,
    file_url,
    is_damage,
    is_interruption,
    open_database,
    open_unchanged,
    place_of,
    transaction,
)
from burgernight.server.db.images import copy_images, images_shown
from burgernight.server.db.schema import codes, entries
from burgernight.server.db.storage import insert_entries

# Few enough that a running server hardly waits for the lock.
_TABLES_AT_ONCE: Final = 50
_ADD_CODE: Final = text("INSERT INTO codes VALUES (:code, :table_id, :expires_at) ON CONFLICT DO NOTHING")
_ADD_ATTACHED: Final = text("INSERT INTO main.entries SELECT * FROM backup.entries WHERE table_id IN :ids").bindparams(
    bindparam("ids", expanding=True)
)


@dataclass
class Restored:
    backup: Copy
    added: int
    blocked: list[str]  # tables whose place in the database is damaged

    @property
    def kept(self) -> int:
        return len(self.backup.tables) - self.added - len(self.blocked)


def back_up(url: URL, file: Path) -> Copy:
    """The file appears whole or not at all."""
    with reporting(f"Cannot back up {place_of(url)} to {file}"):
        return _copy_to_new_file(url, file)


def _copy_to_new_file(url: URL, file: Path) -> Copy:
    _refuse_to_replace(file)
    # Not hidden, so that what a power cut leaves behind is seen.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix="burgernight-unfinished-") as folder:
        draft = Path(folder) / "backup.db"
        copy = copy_database(url, draft)
        _refuse_to_replace(file)
        put_in_place(draft, file)
    return copy


def _refuse_to_replace(file: Path) -> None:
    if file.exists():
        raise BadInput(f"{file} is already there. A backup never replaces a file.")
    if Path(f"{file}-wal").exists():
        raise BadInput(f"{file}-wal is the log of another database, and would spoil {file}. Choose another name.")


def restore(file: Path, url: URL) -> Restored:
    """Add the tables that the database lacks."""
    if Path(f"{file}-wal").exists():
        raise BadInput(f"{file} is a database in use, not a backup. Make a backup of it first.")
    with reporting(f"Cannot restore {file} to {place_of(url)}"):
        new = file_of(url)
        if new and new.parent.is_dir() and not new.exists() and not new.is_symlink():
            copy = _copy_to_new_file(file_url(file), new)
            return Restored(copy, len(copy.tables), [])
        with tempfile.TemporaryDirectory(prefix="burgernight-") as folder:
            checked = Path(folder) / "backup.db"
            restored = Restored(copy_database(file_url(file), checked), 0, [])
            with connected(open_unchanged(file_url(checked))) as source, connected(open_database(url)) as target:
                # A table's entries lie far apart, and a mapped file finds them several times as fast.
                mapping = f"mmap_size={checked.stat().st_size}"
                source.exec_driver_sql(f"PRAGMA {mapping}").close()
                if target.dialect.name == "sqlite":
                    target.exec_driver_sql("ATTACH ? AS backup", (str(checked),))
                    target.exec_driver_sql(f"PRAGMA backup.{mapping}").close()
                _add_all(source, target, restored)
        return restored


def _add_all(source: Connection, target: Connection, restored: Restored) -> None:
    # Reading a column from outside the index shows whether a table that is there can be read.
    there = select(entries.c.table_id, func.max(entries.c.stored_at)).group_by(entries.c.table_id)
    all_codes = source.execute(select(codes).order_by(codes.c.table_id))
    codes_of = {table_id: list(rows) for table_id, rows in groupby(all_codes, lambda row: row.table_id)}
    shown = images_shown(source)

    def add_codes(table_ids: Sequence[str]) -> None:
        wanted = [row._asdict() for table_id in table_ids for row in codes_of[table_id]]
        with taking_a_turn(target):
            target.execute(_ADD_CODE, wanted)

    def add(table_ids: Sequence[str]) -> None:
        missing = set(table_ids).difference(target.scalars(there.where(entries.c.table_id.in_(table_ids))))
        if not missing:
            return
        with taking_a_turn(target):
            if target.dialect.name == "sqlite":
                target.execute(_ADD_ATTACHED, {"ids": sorted(missing)})
            else:
                rows = source.execute(select(entries).where(entries.c.table_id.in_(missing))).all()
                insert_entries(target, storable(rows))
            copy_images(source, target, {table_id: shown[table_id] for table_id in missing & shown.keys()})
        restored.added += len(missing)
        # Apart, so that damage among the codes keeps no table out.
        in_groups(sorted(missing & codes_of.keys()), add_codes)

    restored.blocked = in_groups(restored.backup.tables, add)


def in_groups(
    table_ids: Sequence[str], work: Callable[[Sequence[str]], None], size: int = _TABLES_AT_ONCE
) -> list[str]:
    """Do `work` on a few tables at a time. Returns those for which it met damage, which never stops the others."""
    failed: list[str] = []
    for start in range(0, len(table_ids), size):
        some = table_ids[start : start + size]
        try:
            work(some)
        except DBAPIError as error:
            if not is_damage(error):
                raise
            failed += in_groups(some, work, 1) if len(some) > 1 else some
    return failed


@contextmanager
def taking_a_turn(connection: Connection) -> Iterator[None]:
    """One of many transactions. SQLite keeps no queue for its lock, so a server needs gaps between them to get it."""
    start = time.monotonic()
    with transaction(connection):
        yield
    if connection.dialect.name == "sqlite":
        time.sleep((time.monotonic() - start) / 2)


@contextmanager
def reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None
    except SQLAlchemyError as error:
        if is_interruption(error):
            raise KeyboardInterrupt from None
        raise BadInput(f"{failure}: {cause_of(error)}") from None
