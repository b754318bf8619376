"""A run of games at one table: opening the next, and keeping the evening's score right."""

from burgernight.core.text import Json
from burgernight.server import opening
from burgernight.server.context import Visit
from burgernight.server.hall import Hall
from burgernight.server.live import LiveTable
from burgernight.server.refusal import Refusal
from burgernight.server.table import Table


async def open_rematch(visit: Visit, invite: bool) -> str:
    """Players who ask at the same moment all get the same table. An invitation can replace one that was abandoned."""
    live = visit.live
    asking = live.table.require_seats(visit.holder)
    before = live.table.rematch
    if before is None or (invite and await _next_table(visit.hall, live.table) is None):
        staying = asking + live.resigned_but_here()
        first_entry = (opening.for_invitation if invite else opening.for_rematch)(live.table, staying)
        visit.hall.new_tables.spend(visit.address)
        entry = {"kind": "rematch", "table": (await visit.hall.create(first_entry)).table.id, "seat": asking[0]}
        await live.submit(lambda table: entry if table.rematch == before else None)
    assert live.table.rematch is not None
    return live.table.rematch


async def carry_wins_forward(hall: Hall, table: Table) -> None:
    """A correction can change who won a game after its rematch has begun."""
    while later := await _next_table(hall, table):
        wins = table.wins()

        def if_changed(later: Table, wins: dict[str, int] = wins) -> Json | None:
            return None if later.earlier_wins == wins else {"kind": "wins", "wins": wins}

        await later.submit(if_changed)
        table = later.table


async def _next_table(hall: Hall, table: Table) -> LiveTable | None:
    """None if there is no rematch, or it was abandoned or deleted."""
    if table.rematch is None:
        return None
    try:
        later = await hall.get(table.rematch)
    except Refusal as refusal:
        if refusal.status in (404, 410):
            return None
        raise
    return None if later.table.closed else later
