"""The next game for the same table."""

from burgernight.server import opening
from burgernight.server.context import Visit


async def open_rematch(visit: Visit) -> str:
    """Players who ask at the same moment all get the same table."""
    live = visit.live
    asking = live.table.require_seats(visit.holder)
    if live.table.rematch is None:
        first_entry = opening.for_rematch(live.table, asking + live.resigned_but_here())
        visit.hall.new_tables.spend(visit.address)
        new_id = (await visit.hall.create(first_entry)).table.id
        await live.submit(lambda table: None if table.rematch else {"kind": "rematch", "table": new_id})
    assert live.table.rematch is not None
    return live.table.rematch
