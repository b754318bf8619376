"""Deleting old tables. It is safe while servers use the database."""

import asyncio
import logging
import multiprocessing
import signal
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Final

import orjson
from sqlalchemy import URL, Connection, delete, func, select

from burgernight.games import GAMES
from burgernight.server.db.damage import (
    Rows,
    Scan,
    garbled_tables,
    ids_in_the_index,
    ignoring_damage,
    is_key,
    try_to_read,
)
from burgernight.server.db.database import connected, open_database, place_of
from burgernight.server.db.images import drop_unused_images
from burgernight.server.db.schema import codes, entries
from burgernight.server.db.storage import read_entries
from burgernight.server.db.upkeep import in_groups, reporting, taking_a_turn
from burgernight.tables.loading import load_table
from burgernight.tables.refusal import Refusal

_REPLAYS_AT_ONCE: Final = 500
_STATUS_AFTER: Final = {"close": "closed", "rematch": "over"}


@dataclass(frozen=True)
class OldTable:
    id: str
    status: str  # a table's own, or "damaged"
    changed_at: float


@dataclass
class Pruned:
    deleted: list[OldTable] = field(default_factory=list)
    kept: list[OldTable] = field(default_factory=list)  # as old, but unfinished or damaged
    unreadable: list[str] = field(default_factory=list)  # on damaged pages, where nothing can be deleted


def prune(url: URL, before: float, unfinished: bool, dry_run: bool) -> Pruned:
    """Delete tables that last changed `before` that time."""
    with reporting(f"Cannot prune {place_of(url)}"), connected(open_database(url, create=False)) as connection:
        old, unreadable = _find_old(connection, before)
        pruned = Pruned(unreadable=unreadable)
        for table in sorted(old, key=lambda table: table.changed_at):
            (pruned.deleted if unfinished or table.status in ("over", "closed") else pruned.kept).append(table)
        if not dry_run:
            _delete(connection, pruned, old)
    return pruned


def _find_old(connection: Connection, before: float) -> tuple[dict[OldTable, int], list[str]]:
    """The old tables, each with the number of its last entry, and the tables that cannot be read."""
    garbled = garbled_tables(connection)
    old: dict[str, tuple[int, float]] = {}
    statuses: dict[str, str] = {}

    def look_at(table_ids: Sequence[str]) -> None:
        if garbled is None:  # only reading a table tells whether the damage lies under it
            connection.execute(select(entries).where(entries.c.table_id.in_(table_ids))).all()
        for table_id, number, count, at, body in _last_entries(connection, table_ids):
            if isinstance(at, float) and at < before:
                old[table_id] = number, at
                sound = garbled is not None and table_id not in garbled and count == number
                if sound and (status := _noted_status(body)):
                    statuses[table_id] = status

    unreadable = in_groups(_table_ids(connection), look_at)
    statuses |= _replay_on_every_core(connection.engine.url, [table_id for table_id in old if table_id not in statuses])
    return {OldTable(table_id, statuses[table_id], at): number for table_id, (number, at) in old.items()}, unreadable


def _table_ids(connection: Connection) -> list[str]:
    if (rows := try_to_read(connection, "SELECT DISTINCT table_id FROM entries")) is not None:
        return sorted(table_id for (table_id,) in rows if is_key(table_id))
    scanned = {row[0] for rows in Scan(connection, entries) for row in rows if is_key(row[0])}
    return sorted(ids_in_the_index(connection, scanned)[0])


def _last_entries(connection: Connection, table_ids: Sequence[str]) -> Rows:
    """Of each table: its id, its last number, how many entries it has, and the last one's time and body."""
    wanted = entries.c.table_id.in_(table_ids)
    ends = (
        select(entries.c.table_id, func.max(entries.c.number).label("last"), func.count().label("length"))
        .where(wanted)
        .group_by(entries.c.table_id)
        .subquery()
    )
    is_last = (entries.c.table_id == ends.c.table_id) & (entries.c.number == ends.c.last)
    query = select(ends.c.table_id, ends.c.last, ends.c.length, entries.c.stored_at, entries.c.body)
    return connection.execute(query.join_from(ends, entries, is_last).where(wanted)).all()


def _noted_status(last_body: str) -> str | None:
    """The last entry mostly says how the game stands, which saves replaying it."""
    try:
        entry = orjson.loads(last_body)
        return _STATUS_AFTER.get(entry["kind"]) or ("over" if entry["over"] else "playing")
    except (ValueError, LookupError, TypeError):
        return None


def _replay_on_every_core(url: URL, table_ids: list[str]) -> dict[str, str]:
    if len(table_ids) <= _REPLAYS_AT_ONCE:
        return _replay(url, table_ids)
    shares = [table_ids[at : at + _REPLAYS_AT_ONCE] for at in range(0, len(table_ids), _REPLAYS_AT_ONCE)]
    # Ctrl-C is for the command, which then cancels the shares that have not begun.
    spawn, deaf = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(mp_context=spawn, initializer=signal.signal, initargs=deaf) as pool:
        try:
            return {key: status for share in pool.map(partial(_replay, url), shares) for key, status in share.items()}
        finally:
            pool.shutdown(cancel_futures=True)


def _replay(url: URL, table_ids: list[str]) -> dict[str, str]:
    async def status_of(rows: list[tuple[int, str]], table_id: str) -> str:
        try:
            return (await load_table(table_id, rows, GAMES, time.monotonic)).status
        except Refusal as refusal:
            return "closed" if refusal.status == 410 else "damaged"

    async def statuses(connection: Connection) -> dict[str, str]:
        return {table_id: await status_of(read_entries(connection, table_id), table_id) for table_id in table_ids}

    logging.getLogger(load_table.__module__).disabled = True  # the list says which tables are damaged
    with connected(open_database(url, create=False)) as connection:
        return asyncio.run(statuses(connection))


def _delete(connection: Connection, pruned: Pruned, last_numbers: dict[OldTable, int]) -> None:
    listed = {table.id: last_numbers[table] for table in pruned.deleted}
    gone: set[str] = set()

    def delete_the_unchanged(table_ids: Sequence[str]) -> None:
        with taking_a_turn(connection):
            same = [row[0] for row in _last_entries(connection, table_ids) if row[1] == listed[row[0]]]
            connection.execute(delete(entries).where(entries.c.table_id.in_(same)))
        gone.update(same)

    def delete_codes(table_ids: Sequence[str]) -> None:
        connection.execute(delete(codes).where(codes.c.table_id.in_(table_ids)))

    pruned.unreadable += in_groups(list(listed), delete_the_unchanged)
    # Apart, so that damage among the codes keeps no table. A code that stays leads nowhere, and soon expires.
    coded = try_to_read(connection, "SELECT table_id FROM codes") or ()
    in_groups([table_id for (table_id,) in coded if table_id in gone], delete_codes, 10_000)
    # Also those that an interrupted run has left. Damage among them only wastes their room.
    with ignoring_damage(), taking_a_turn(connection):
        drop_unused_images(connection)
    pruned.deleted = [table for table in pruned.deleted if table.id in gone]
