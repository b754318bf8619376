"""Copying a database, at one moment, into a checked SQLite file. A damaged one gives up all that can be read."""

import re
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, Literal

from sqlalchemy import URL, Connection, delete, insert, select
from sqlalchemy.exc import DBAPIError

from burgernight.core.errors import BadInput
from burgernight.server.db.damage import (
    UNSTORABLE,
    Scan,
    garbled_tables,
    ids_in_the_index,
    is_key,
    lengths,
    try_to_read,
)
from burgernight.server.db.database import (
    connected,
    file_of,
    file_url,
    is_damage,
    is_interruption,
    open_database,
    open_unchanged,
    place_of,
    revision_of,
    too_new,
    transaction,
)
from burgernight.server.db.images import copy_images, images_shown, read_images
from burgernight.server.db.schema import REVISION, REVISIONS, codes, entries, images, table_images
from burgernight.server.db.storage import EntryRow, insert_entries

# Left out; copied, though it cannot be opened; copied, though its last entries may be among those that were not read;
# copied without some of its images.
Fault = Literal["unreadable", "damaged", "doubtful", "imageless"]
_UNSTORABLE: Final = re.compile(r"[\x00\ud800-\udfff]")
_NO_ROOM_FOR_A_LOG: Final = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR_SHM")


@dataclass
class Copy:
    tables: list[str]
    faults: dict[str, Fault] = field(default_factory=dict)
    met_damage: bool = False  # to the source's own structure, and not only to what an entry says
    unnamed: bool = False  # tables may have been lost together with their ids


def copy_database(url: URL, draft: Path) -> Copy:
    """`draft` must be alone in a folder that the caller clears away."""
    with _open_source(url, draft.parent) as source:
        try:
            revision = revision_of(source, url, required=True)
        except DBAPIError as error:
            if not is_damage(error):
                raise
            revision = REVISION
        if revision not in REVISIONS:
            raise too_new(url)
        if source.dialect.name == "sqlite" and (copy := _copy_whole(source, draft, revision != "1")):
            return copy
        draft.unlink(missing_ok=True)
        with connected(open_database(file_url(draft))) as target:
            target.exec_driver_sql("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            target.exec_driver_sql("PRAGMA cache_size=-65536")
            with transaction(source, read_only=True), transaction(target):
                copy = _copy_row_by_row(source, target)
                shown = images_shown(target)
                copy_images(source, target, shown)
                for table_id in _lacking_images(target, shown):
                    copy.faults.setdefault(table_id, "imageless")
                    copy.met_damage = True
        if source.dialect.name == "sqlite" and not copy.met_damage:
            copy.met_damage = try_to_read(source, "PRAGMA integrity_check(1)") != [("ok",)]
    if copy.met_damage and not copy.tables:
        raise BadInput(f"{place_of(url)} is damaged or cut off, and no table in it can be read.")
    return copy


@contextmanager
def _open_source(url: URL, spare_folder: Path) -> Iterator[Connection]:
    with connected(open_unchanged(url)) as source:
        if not (file := file_of(url)) or _can_read_in_place(source):
            yield source
            return
    # No server has it open, or the files that SQLite wants to make beside it would be there.
    for ending in ("", "-wal"):
        if Path(f"{file}{ending}").exists():
            shutil.copyfile(f"{file}{ending}", spare_folder / f"source.db{ending}")
    with connected(open_unchanged(file_url(spare_folder / "source.db"))) as source:
        yield source


def _can_read_in_place(source: Connection) -> bool:
    """On a full or read-only disk it cannot."""
    try:
        source.exec_driver_sql("PRAGMA schema_version").close()
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorname", "").startswith(_NO_ROOM_FOR_A_LOG):
            return False
        raise
    return True


def _copy_whole(source: Connection, draft: Path, has_images: bool) -> Copy | None:
    """The quick way. None if the file is damaged, which VACUUM does not always notice."""
    draft.touch(mode=0o600)
    try:
        _heed_signals(source).exec_driver_sql("VACUUM INTO ?", (str(draft),))
        with connected(open_unchanged(file_url(draft))) as target, _finding_the_garbled(target) as found:
            known = lengths(_heed_signals(target))
            if None in known.values() or not _indexes_agree(target) or (garbled := found.result()) is None:
                return None
            if has_images and not _images_are_sound(target):
                return None
    except DBAPIError as error:
        if is_interruption(error):
            raise
        return None  # damage shows as any error here, even as a full disk
    if not all(map(is_key, known)) or not garbled <= known.keys():
        return None
    return Copy(list(known), dict.fromkeys(sorted(garbled), "damaged"))


@contextmanager
def _finding_the_garbled(beside: Connection) -> Iterator[Future[set[str] | None]]:
    """On another core, since it takes as long as the other checks together."""
    with beside.engine.connect() as connection, ThreadPoolExecutor(1) as thread:
        try:
            yield thread.submit(garbled_tables, connection)
        finally:
            _driver(connection).interrupt()


def _heed_signals(connection: Connection) -> Connection:
    """Python handles a signal only while it runs, so a long statement has to call it now and then."""
    _driver(connection).set_progress_handler(lambda: None, 1_000_000)
    return connection


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _indexes_agree(connection: Connection) -> bool:
    """A checksum for the entries, where `integrity_check` would take longer than the copy did."""
    checksum = "SELECT count(*), sum(rowid * number % 1000003){} FROM entries {}"
    typed = " FILTER (WHERE typeof(stored_at) = 'real')"
    rows = connection.exec_driver_sql(checksum.format(typed, "NOT INDEXED")).one()
    index = connection.exec_driver_sql(checksum.format("", "INDEXED BY sqlite_autoindex_entries_1")).one()
    rest = [
        connection.exec_driver_sql(f"PRAGMA integrity_check({name})").all() for name in ("codes", "alembic_version")
    ]
    return rows == index and rest == [[("ok",)]] * 2


def _images_are_sound(connection: Connection) -> bool:
    names = ("images", "table_images")
    if any(connection.exec_driver_sql(f"PRAGMA integrity_check({name})").all() != [("ok",)] for name in names):
        return False
    shown = connection.scalars(select(table_images.c.image_id).distinct()).all()
    return all(read_images(connection, [name]) for name in shown)


def _lacking_images(connection: Connection, shown: dict[str, list[str]]) -> list[str]:
    stored = set(connection.scalars(select(images.c.id)))
    return [table_id for table_id, names in shown.items() if not stored.issuperset(names)]


def _copy_row_by_row(source: Connection, target: Connection) -> Copy:
    entry_scan, code_scan = Scan(source, entries), Scan(source, codes)
    for rows in entry_scan:
        sound = [row for row in rows if _has_types(row, int, float)]
        entry_scan.met_damage |= len(sound) < len(rows)
        insert_entries(target, storable(sound))
    all_codes = [row for rows in code_scan for row in rows if _has_types(row, str, float) and is_key(row[1])]
    saved = lengths(target)
    garbled = (garbled_tables(target) or set()) | {table_id for table_id in saved if saved[table_id] is None}
    copy = Copy([], dict.fromkeys(sorted(garbled), "damaged"), entry_scan.met_damage or code_scan.met_damage)
    # SQLite comes here only when something is wrong, which may be a page that silently went back in time.
    if entry_scan.met_damage or source.dialect.name == "sqlite":
        _name_the_lost(source, saved, {row[1] for row in all_codes}, entry_scan.met_damage, copy)
    for table_id in saved:
        if copy.faults.get(table_id) == "unreadable":
            target.execute(delete(entries).where(entries.c.table_id == table_id))
        else:
            copy.tables.append(table_id)
    kept = set(copy.tables)
    if found := [dict(zip(codes.columns.keys(), row, strict=True)) for row in all_codes if row[1] in kept]:
        target.execute(insert(codes).prefix_with("OR IGNORE"), found)
    return copy


def _name_the_lost(source: Connection, saved: dict[str, int | None], coded: set[str], holes: bool, copy: Copy) -> None:
    """Only the index knows how long a table was. Without it, one that lost its end looks like an earlier position."""
    table_ids, index_is_whole = ids_in_the_index(source, saved.keys() | coded)
    for table_id in sorted(table_ids):
        last = try_to_read(source, "SELECT max(number) FROM entries WHERE table_id = :id", id=table_id)
        length = saved.get(table_id)
        if length is None:
            if holes or (table_id not in saved and last != [(None,)]):
                copy.faults[table_id] = "unreadable"
        elif last is None:
            index_is_whole = False
            if holes:
                copy.faults.setdefault(table_id, "doubtful")
        elif isinstance(last[0][0], int) and last[0][0] > length:
            copy.faults[table_id] = "unreadable"
    copy.unnamed = holes and not index_is_whole
    copy.met_damage |= not index_is_whole or "unreadable" in copy.faults.values()


def _has_types(row: Sequence[Any], second: type, third: type) -> bool:
    return is_key(row[0]) and isinstance(row[1], second) and isinstance(row[2], third)


def storable(rows: Sequence[Sequence[Any]]) -> list[EntryRow]:
    """A garbled entry must not stop the copying of the rest."""
    return [
        (table_id, number, at, _UNSTORABLE.sub(UNSTORABLE, body) if isinstance(body, str) else UNSTORABLE)
        for table_id, number, at, body in rows
    ]
