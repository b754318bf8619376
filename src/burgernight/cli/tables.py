"""`burgernight tables`: a server's tables, and new links to their seats."""

import time
from typing import TYPE_CHECKING, Annotated, Final

import typer

from burgernight.cli.options import DatabaseOption, JsonOption
from burgernight.cli.output import show, show_json, tell
from burgernight.core.errors import BadInput
from burgernight.core.text import quote

if TYPE_CHECKING:
    from burgernight.server.db.listing import ListedSeat
    from burgernight.server.db.storage import Storage

tables = typer.Typer(help="List a server's tables, and make a new link to any seat.", no_args_is_help=True)
_DATABASE_SECONDS: Final = 30


@tables.command("list")
def list_them(
    latest: Annotated[int | None, typer.Option(min=1, max=10**9, metavar="N", help="Only the latest N.")] = None,
    db: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the tables with their seats, the latest first. The server can keep running.

    For example:

        burgernight tables list --latest 10
    """
    from burgernight.games import GAMES
    from burgernight.server.db.database import database_url, open_database, place_of
    from burgernight.server.db.listing import list_tables
    from burgernight.server.db.upkeep import reporting

    url = database_url(db)
    engine = open_database(url, create=False)
    try:
        with reporting(f"Cannot list the tables of {place_of(url)}"):
            found = list_tables(engine, GAMES, latest)
    finally:
        engine.dispose()
    if as_json:
        show_json({"tables": found})
        return
    for table in found:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(table["changed_at"]))
        seats = ", ".join(f"{number} {_who(seat)}" for number, seat in enumerate(table["seats"]))
        show(f"{table['id']}  {when}  {table['game'] or '?':5}  {table['status']:7}  {seats}".rstrip())
    if not found:
        show(f"There are no tables in {place_of(url)}.")


def _who(seat: "ListedSeat") -> str:
    return f"{seat['name']} (bot)" if seat["bot"] else seat["name"] or "(open)"


@tables.command()
def link(
    table_id: Annotated[str, typer.Argument(metavar="ID", help="The table, as `tables list` shows it.")],
    seat: Annotated[int, typer.Argument(metavar="SEAT", help="The seat's number, from 0.")],
    db: DatabaseOption = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address for the link. By default, the server's last.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a new private link for a seat. The server can keep running.

    The seat's old link stops working, and everyone at the table is told.

    For example:

        burgernight tables link 4cae35dba28304b99be3bc7a 1
    """
    import asyncio

    from burgernight.server.db.database import database_url, open_database
    from burgernight.server.db.storage import Storage
    from burgernight.server.http import network
    from burgernight.server.owner import OwnerFolder
    from burgernight.tables import keys

    url = database_url(db)
    known = network.read_public_url(public_url) if public_url else OwnerFolder(url).last_address()
    open_database(url, create=False).dispose()  # Storage would make one that is missing
    token = keys.new_token()
    storage = Storage(url, _DATABASE_SECONDS)
    try:
        name = asyncio.run(_replace_token(storage, table_id, seat, keys.hash_token(token)))
    except BadInput as error:
        raise BadInput(f"Cannot make a link to seat {seat} of table {quote(table_id)}. {error}") from None
    finally:
        storage.close()
    address = known or f"http://127.0.0.1:{network.DEFAULT_PORT}/"
    made = f"{address}#/t/{table_id}/seat/{token}"
    if as_json:
        show_json({"link": made, "token": token, "name": name})
    else:
        show(made)
        tell(f"Give this link to {name} alone. The seat's old link no longer works.")
    if not known:
        tell(f"The server's address is not known here. If it is not {address}, put it in front of the link's #.")


async def _replace_token(storage: "Storage", table_id: str, seat: int, token_hash: str) -> str | None:
    """The name in that seat. A running server learns of the entry as it does of another server's."""
    from burgernight.games import GAMES
    from burgernight.tables import keys, owner_requests
    from burgernight.tables.loading import load_table

    while True:
        rows = await storage.read(table_id) if keys.is_table_id(table_id) else []
        table = await load_table(table_id, rows, GAMES, time.monotonic)
        entry = owner_requests.new_link(table, seat, token_hash)
        entry["at"] = time.time()
        if await storage.append(table_id, table.version + 1, entry):
            return table.seats[seat].name
