"""A run of rematches: following it, and keeping its score right."""

from collections.abc import Awaitable, Callable

from burgernight.core.text import Json
from burgernight.tables.hosted import HostedTable
from burgernight.tables.live import LiveTable
from burgernight.tables.refusal import Refusal

FindTable = Callable[[str], Awaitable[LiveTable]]


async def next_table(find: FindTable, table: HostedTable) -> LiveTable | None:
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


async def carry_wins_forward(find: FindTable, table: HostedTable) -> None:
    """A correction can change who won a game after its rematch has begun. The change passes from game to game."""

    def if_changed(later: HostedTable) -> Json | None:
        return None if later.earlier_wins == table.wins() else {"kind": "wins", "wins": table.wins()}

    if later := await next_table(find, table):
        await later.submit(if_changed)
