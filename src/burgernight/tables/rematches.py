"""A run of rematches: opening the next game, and keeping the score of the run right."""

import logging
from collections.abc import Awaitable, Callable
from typing import Final

from burgernight.core.game import GameDefinition
from burgernight.tables import opening
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.live import LiveTable
from burgernight.tables.refusal import Refusal
from burgernight.tables.seats import Seat, bot_seat
from burgernight.tables.shapes import Opening, RematchEntry, StoredSeat, WinsEntry

log: Final = logging.getLogger(__name__)
FindTable = Callable[[str], Awaitable[LiveTable]]
CreateTable = Callable[[Opening], Awaitable[LiveTable]]


async def open_rematch(
    find: FindTable, create: CreateTable, live: LiveTable, caller: TokenHashes, invite: bool, level_change: int
) -> str:
    """Players who ask at the same moment all get the same table. An invitation can replace one that was abandoned."""
    asking = live.table.require_seats(caller)
    before = live.table.rematch
    if before is None or (invite and await _next_table(find, live.table) is None):
        staying = asking + live.presence.resigned_but_here()
        first_entry = (opening.for_invitation if invite else opening.for_rematch)(live.table, staying)
        new = await create(first_entry | {"seats": _with_levels_changed(live.table.game, first_entry, level_change)})

        def if_still_first(table: HostedTable) -> RematchEntry | None:
            table.require_status("over")
            return {"kind": "rematch", "table": new.table.id, "seat": asking[0]} if table.rematch == before else None

        await live.submit(if_still_first)
    assert live.table.rematch is not None
    return live.table.rematch


def _with_levels_changed(game: GameDefinition, first_entry: Opening, change: int) -> list[StoredSeat]:
    """A bot with no level to go to stays. A new one takes the colour of the one that it replaces."""
    seats = [Seat.from_stored(seat) for seat in first_entry["seats"]]
    new_levels = {
        number: game.levels[place]
        for number, seat in enumerate(seats)
        if change
        and seat.bot in game.levels
        and 0 <= (place := game.levels.index(seat.bot) + change) < len(game.levels)
    }
    others = [seat for number, seat in enumerate(seats) if number not in new_levels]
    for number, level in new_levels.items():
        seats[number] = bot_seat(game, others, level, None, seats[number].character)
        others.append(seats[number])
    return [seat.stored() for seat in seats]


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
