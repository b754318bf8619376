"""Opening the next game for the same table."""

from burgernight.core.text import Json
from burgernight.server.http.dependencies import Visit
from burgernight.tables import opening
from burgernight.tables.evening import next_table
from burgernight.tables.hosted import HostedTable


async def open_rematch(visit: Visit, invite: bool) -> str:
    """Players who ask at the same moment all get the same table. An invitation can replace one that was abandoned."""
    live, registry = visit.live, visit.registry
    asking = live.table.require_seats(visit.holder)
    before = live.table.rematch
    if before is None or (invite and await next_table(registry.get, live.table) is None):
        staying = asking + live.resigned_but_here()
        first_entry = (opening.for_invitation if invite else opening.for_rematch)(live.table, staying)
        registry.new_tables.spend(visit.address)
        new_id = (await registry.create(first_entry)).table.id

        def if_still_first(table: HostedTable) -> Json | None:
            table.require_status("over")
            return {"kind": "rematch", "table": new_id, "seat": asking[0]} if table.rematch == before else None

        await live.submit(if_still_first)
    assert live.table.rematch is not None
    return live.table.rematch
