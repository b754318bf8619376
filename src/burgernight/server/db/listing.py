"""A database's tables, for its owner. Reading them holds up no move, and wakes no bot."""

import asyncio
import re
import time
from collections.abc import Mapping
from typing import Final, Literal

from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import DBAPIError
from typing_extensions import TypedDict

from burgernight.core.game import GameDefinition
from burgernight.server.db.database import is_damage
from burgernight.server.db.schema import entries
from burgernight.server.db.storage import read_entries
from burgernight.tables.loading import load_table
from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import Status

_GAME: Final = re.compile(r'"game": ?"(\w+)"')
_ENDS: Final = (
    select(entries.c.table_id, func.max(entries.c.number).label("last")).group_by(entries.c.table_id).subquery()
)
_LATEST_FIRST: Final = (
    select(entries.c.table_id, entries.c.stored_at)
    .join(_ENDS, (entries.c.table_id == _ENDS.c.table_id) & (entries.c.number == _ENDS.c.last))
    .order_by(entries.c.stored_at.desc(), entries.c.table_id)
)


class ListedSeat(TypedDict):
    """With no name it is open. Only one with a name and no bot can have a link."""

    name: str | None
    bot: str | None


class ListedTable(TypedDict):
    """`changed_at` is in seconds since 1970. A damaged table has no seats, and maybe no game."""

    id: str
    game: str | None
    status: Status | Literal["damaged"]
    changed_at: float
    online: bool
    seats: list[ListedSeat]


def list_tables(
    engine: Engine, games: Mapping[str, GameDefinition], most: int | None = None, skip: int = 0
) -> list[ListedTable]:
    """The latest first. Each is replayed, so a server calls this in a thread."""

    async def describe_all(connection: Connection) -> list[ListedTable]:
        found = connection.execute(_LATEST_FIRST.limit(most).offset(skip)).all()
        return [await _describe(connection, games, table_id, changed_at) for table_id, changed_at in found]

    with engine.connect() as connection:
        return asyncio.run(describe_all(connection))


async def _describe(
    connection: Connection, games: Mapping[str, GameDefinition], table_id: str, changed_at: float
) -> ListedTable:
    listed: ListedTable = {
        "id": table_id,
        "game": None,
        "status": "damaged",
        "changed_at": changed_at,
        "online": False,
        "seats": [],
    }
    try:
        rows = read_entries(connection, table_id)
        listed["game"] = named[1] if rows and (named := _GAME.search(str(rows[0][1]))) else None
        table = await load_table(table_id, rows, games, time.monotonic)
    except DBAPIError as error:
        if not is_damage(error):
            raise
    except Refusal as refusal:
        listed["status"] = "closed" if refusal.status == 410 else "damaged"
    else:
        listed["status"], listed["online"] = table.status, table.online
        listed["seats"] = [{"name": seat.name, "bot": seat.bot} for seat in table.seats]
    return listed
