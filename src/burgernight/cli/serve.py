"""`burgernight serve`: start the server."""

import contextlib
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from burgernight.cli.options import DatabaseOption, read_settings
from burgernight.cli.output import tell


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on. 0.0.0.0 lets in other devices at once.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The port. By default 8642, or the next free one.")
    ] = None,
    db: DatabaseOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that players use, when a proxy stands in front.")
    ] = None,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Change one of the limits in docs/hosting.md.")
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py", help="Offer your own bot, from a file or an entry point. Repeat it for more."),
    ] = None,
) -> None:
    """Start the server and open the browser.

    That browser is the owner's: it can let phones on your network join, and make a new link to any seat.

    Every move is saved as it is made. Stop the server with Ctrl-C, and the games go on when you start it again.
    """
    from burgernight.server.db.database import database_url, place_of
    from burgernight.server.db.storage import Storage
    from burgernight.server.http import network
    from burgernight.server.http.app import create_app
    from burgernight.server.http.reach import Reach
    from burgernight.server.http.running import WebServer
    from burgernight.server.limits import read_limits
    from burgernight.server.owner import OwnerFolder
    from burgernight.server.table_server import TableServer
    from burgernight.server.workers.own_bots import OwnBots

    limits = read_limits(read_settings("--limit", limit))
    public_url = public_url and network.read_public_url(public_url)
    url = database_url(db)
    own_bots = OwnBots(bot or [])
    listener = network.listen(host, port)
    storage = Storage(url, limits.database_seconds)
    owner = OwnerFolder(url)
    key = owner.key()
    web = WebServer(limits)

    def announce() -> None:
        owner.note_address(next(iter(reach.urls), reach.here))
        _invite(reach.urls)
        if reach.urls and not public_url:
            tell("If a phone cannot connect, check that it is on the same Wi-Fi and that the firewall lets Python in.")

    def announce_a_change() -> None:
        with contextlib.suppress(OSError):  # the terminal may be long gone
            announce()

    reach = Reach(web, listener, public_url, announce_a_change)

    def greet() -> None:
        # After the "#", the key reaches no log.
        owners_link = f"{reach.here}#/owner/{key}"
        if port is None and reach.port != network.DEFAULT_PORT:
            tell(f"Port {network.DEFAULT_PORT} is taken, so this server uses port {reach.port}.")
        tell(f"Burger Night is open at {reach.here}")
        announce()
        if own_bots.levels:
            tell(f"Your own bots can be picked for any seat: {', '.join(own_bots.levels)}.")
        tell(f"The owner's link, for you alone, lets phones in and opens any seat: {owners_link}")
        tell(f"Games are saved in {place_of(url)}. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(owners_link,), daemon=True).start()

    try:
        web.run(create_app(TableServer(storage, limits, own_bots), reach, key), listener, greet)
    finally:
        storage.close()


def _invite(addresses: list[str]) -> None:
    if not addresses:
        tell("Only this computer can reach it. In a table's lobby, its owner can let phones on this network join.")
        return
    import segno

    tell(f"Phones and other computers can join at {' or '.join(addresses)}")
    has_block_letters = "utf" in (sys.stderr.encoding or "").lower()
    segno.make(addresses[0], micro=False).terminal(sys.stderr, border=2, compact=has_block_letters)
