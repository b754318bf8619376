"""Finding the stored tables whose turn clock may be running."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Final

from sqlalchemy import Connection, bindparam, case, func, select

from burgernight.server.db.schema import entries
from burgernight.server.db.storage import Storage
from burgernight.tables.refusal import Refusal

# Twice the longest turn clock. An older table's has run out, or does when someone next looks.
_OLDEST_SECONDS: Final = 60 * 86400
_TABLES_A_QUERY: Final = 20
_RETRY_SECONDS: Final = 1.0
# Ids are random numbers of 24 hexadecimal digits.
_LAST_ID: Final = 16**24 - 1
_FIRST_LEAP: Final = 16**18
_SETS_A_CLOCK: Final = entries.c.body.like('%"turn_clock":%') & entries.c.body.not_like('%"turn_clock":null%')
_NEXT_TABLES: Final = (
    select(entries.c.table_id, func.max(entries.c.stored_at), func.max(case((_SETS_A_CLOCK, 1), else_=0)))
    .where(entries.c.table_id > bindparam("after"))
    .group_by(entries.c.table_id)
    .order_by(entries.c.table_id)
)


async def clocked_tables(storage: Storage, date: float) -> AsyncIterator[str]:
    """It reads every entry, so it goes a few tables at a time, and leaves the database free for half of the time."""
    after, count, leap = "", _TABLES_A_QUERY, _FIRST_LEAP

    def next_tables(connection: Connection) -> list[tuple[str, float, int]]:
        return [tuple(row) for row in connection.execute(_NEXT_TABLES.limit(count), {"after": after})]

    while True:
        began = time.monotonic()
        try:
            tables = await storage.worker.run(next_tables)
        except Refusal as refusal:
            if refusal.reason["key"] != "refused.database_damaged":
                await asyncio.sleep(_RETRY_SECONDS)
            elif count > 1:
                count = 1
            elif (beyond := int(after or "0", 16) + leap) < _LAST_ID:
                # The very next table cannot be read, and so neither can its id.
                after, leap = f"{beyond:024x}", 2 * leap
            else:
                return
            continue
        if not tables:
            return
        await asyncio.sleep(time.monotonic() - began)
        for table_id, changed_at, has_clock in tables:
            if has_clock and changed_at > date - _OLDEST_SECONDS:
                yield table_id
        after, count, leap = tables[-1][0], _TABLES_A_QUERY, _FIRST_LEAP
