"""Making a table from its stored entries. Whatever is wrong with them is a refusal for that table alone."""

import asyncio
import json
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Final

from burgernight.core.game import GameDefinition
from burgernight.tables.applying import apply, open_table
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import NOBODY, TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import NumberedText
from burgernight.tables.snapshot import RightNow, snapshot

log: Final = logging.getLogger(__name__)
# These read a damaged table, whose text may not be JSON any more.
_CLOSING: Final = re.compile(r'\{"kind": ?"close"')
_TOKEN_HASH: Final = re.compile(r'"token_hash": ?"([0-9a-f]{64})"')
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
        apply(table, json.loads(body))


async def load_table(
    table_id: str, rows: list[NumberedText], games: Mapping[str, GameDefinition], now: Callable[[], float]
) -> HostedTable:
    """In slices of time, so that a very long table does not hold up the others."""
    if not rows:
        raise Refusal(404, "no_table")
    try:
        with as_damage(table_id, 1):
            table = open_table(table_id, json.loads(rows[0][1]), games)
        pause_at = now() + _SLICE_SECONDS
        for number, body in rows[1:]:
            apply_row(table, number, body)
            if now() > pause_at:
                await asyncio.sleep(0)
                pause_at = now() + _SLICE_SECONDS
        with as_damage(table_id, table.version):
            # A table that cannot be sent is damaged too.
            json.dumps(snapshot(table, NOBODY, None, RightNow()), ensure_ascii=False).encode()
    except Refusal:
        if _CLOSING.match(str(rows[-1][1])):
            raise Refusal(410, "status.closed") from None
        raise
    return table


def readable_token_hashes(rows: list[NumberedText]) -> TokenHashes:
    return frozenset(found for _, body in rows for found in _TOKEN_HASH.findall(str(body)))
