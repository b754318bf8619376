"""Making a table from its stored entries. Whatever is wrong with them is a refusal for that table alone."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import orjson

from burgernight.tables.hosted import HostedTable
from burgernight.tables.refusal import Refusal
from burgernight.tables.snapshot import snapshot

log: Final = logging.getLogger(__name__)
_CLOSING: Final = '{"kind":"close"'
_SLICE_SECONDS: Final = 0.002


@contextmanager
def as_damage(table_id: str, number: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The error's own words could name a hidden card.
        log.error("Table %s cannot be loaded: entry %d raised %s.", table_id, number, type(error).__name__)
        raise Refusal(500, "damaged", number=number) from None


def apply_row(table: HostedTable, number: int, body: str) -> None:
    with as_damage(table.id, table.version + 1):
        if number != table.version + 1:
            raise LookupError("an entry is missing")
        table.apply(orjson.loads(body))


async def load_table(table_id: str, rows: list[tuple[int, str]]) -> HostedTable:
    if not rows:
        raise Refusal(404, "no_table")
    try:
        return await _replay(table_id, rows)
    except Refusal:
        if str(rows[-1][1]).startswith(_CLOSING):
            raise Refusal(410, "status.closed") from None
        raise


async def _replay(table_id: str, rows: list[tuple[int, str]]) -> HostedTable:
    """In slices, so that a very long table does not hold up the others."""
    with as_damage(table_id, 1):
        table = HostedTable(table_id, orjson.loads(rows[0][1]))
    pause_at = time.monotonic() + _SLICE_SECONDS
    for number, body in rows[1:]:
        apply_row(table, number, body)
        if time.monotonic() > pause_at:
            await asyncio.sleep(0)
            pause_at = time.monotonic() + _SLICE_SECONDS
    with as_damage(table_id, table.version):
        orjson.dumps(snapshot(table, frozenset(), None, ()))
    return table
