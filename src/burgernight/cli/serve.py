"""`burgernight serve`: start the server."""

import sys
import threading
import webbrowser
from typing import Annotated

import typer

from burgernight.cli.options import DatabaseOption, read_settings
from burgernight.cli.output import tell


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on. 0.0.0.0 lets in phones on your network.")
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

    On one screen, run `burgernight`. To let phones on your network join, run `burgernight --host 0.0.0.0`.

    Every move is saved as it is made. Stop the server with Ctrl-C, and the games go on when you start it again.
    """
    from burgernight.server.db.database import database_url, place_of
    from burgernight.server.db.storage import Storage
    from burgernight.server.http import network, running
    from burgernight.server.http.app import create_app
    from burgernight.server.limits import read_limits
    from burgernight.server.table_server import TableServer
    from burgernight.server.workers.own_bots import OwnBots

    limits = read_limits(read_settings("--limit", limit))
    public_url = public_url and network.read_public_url(public_url)
    url = database_url(db)
    own_bots = OwnBots(bot or [])
    listener = network.listen(host, port)
    storage = Storage(url, limits.database_seconds)
    port_used = listener.getsockname()[1]
    here = network.local_url(listener)
    shared = [public_url] if public_url else network.network_urls(listener)

    def greet() -> None:
        if port is None and port_used != network.DEFAULT_PORT:
            tell(f"Port {network.DEFAULT_PORT} is taken, so this server uses port {port_used}.")
        tell(f"Burger Night is open at {here}")
        _invite(shared)
        if shared and not public_url:
            tell("If a phone cannot connect, check that it is on the same Wi-Fi and that the firewall lets Python in.")
        if own_bots.levels:
            tell(f"Your own bots can be picked for any seat: {', '.join(own_bots.levels)}.")
        tell(f"Games are saved in {place_of(url)}. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()

    try:
        app = create_app(TableServer(storage, limits, own_bots), public_url, next(iter(shared), None))
        running.run(app, listener, limits, greet)
    finally:
        storage.close()


def _invite(addresses: list[str]) -> None:
    if not addresses:
        tell("Only this computer can reach it. To let phones on your network join: burgernight --host 0.0.0.0")
        return
    import segno

    tell(f"Phones and other computers can join at {' or '.join(addresses)}")
    has_block_letters = "utf" in (sys.stderr.encoding or "").lower()
    segno.make(addresses[0], micro=False).terminal(sys.stderr, border=2, compact=has_block_letters)
