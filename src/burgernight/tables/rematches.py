"""A run of rematches: opening the next game, and keeping the score of the run right."""

import logging
from collections.abc import Awaitable, Callable
from typing import Final

from burgernight.tables import opening
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.live import LiveTable
from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import Opening, RematchEntry, WinsEntry

log: Final = logging.getLogger(__name__)
FindTable = Callable[[str], Awaitable[LiveTable]]
CreateTable = Callable[[Opening], Awaitable[LiveTable]]


async def open_rematch(find: FindTable, create: CreateTable, live: LiveTable, caller: TokenHashes, invite: bool) -> str:
    """Players who ask at the same moment all get the same table. An invitation can replace one that was abandoned."""
    asking = live.table.require_seats(caller)
    before = live.table.rematch
    if before is None or (invite and await _next_table(find, live.table) is None):
        staying = asking + live.presence.resigned_but_here()
        new = await create((opening.for_invitation if invite else opening.for_rematch)(live.table, staying))

        def if_still_first(table: HostedTable) -> RematchEntry | None:
            table.require_status("over")
            return {"kind": "rematch", "table": new.table.id, "seat": asking[0]} if table.rematch == before else None

        await live.submit(if_still_first)
    assert live.table.rematch is not None
    return live.table.rematch


async def carry_wins_forward(find: FindTable, table: HostedTable) -> None:
    """A correction can change who won a game after its rematch has begun. The change passes from game to game."""

    def if_changed(later: HostedTable) -> WinsEntry | None:
        return None if later.earlier_wins == table.wins() else {"kind": "wins", "wins": table.wins()}

    try:
        if later := await _next_table(find, table):
            await later.submit(if_changed)
    except Refusal as refusal:
        log.warning("The wins of table %s did not reach its rematch: %s", table.id, refusal)


async def _next_table(find: FindTable, table: HostedTable) -> LiveTable | None:
    """None if there is no rematch, or it was abandoned or deleted."""
    if table.rematch is None:
        return None
    try:
        later = await find(table.rematch)
    except Refusal as refusal:
        if refusal.status in (404, 410):
            return None
        raise
    return None if later.table.closed else later
