"""`burgernight join`: a bot on this machine plays at a live table."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from burgernight.cli.options import JsonOption, bot_name
from burgernight.cli.output import INTERRUPTED, keeping_bots_out_of_the_result, show, show_json, tell

if TYPE_CHECKING:
    from burgernight.cli.joining.seated_bot import JoinedGame


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="The table's invitation, or a seat's private link.")],
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help="FILE.py, or a bundled bot such as normal.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Its name at the table. By default, its class's.")
    ] = None,
    rematch: Annotated[bool, typer.Option("--rematch", help="Stay, and play each rematch that is opened.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Seat a bot at a live table on any server, and play it to the end.

    The bot runs on this machine, and gets the same View as in the library.

    For example:

        burgernight join 'http://192.168.1.20:8642/#/t/ID' --bot careful.py
    """
    from burgernight.cli.joining.remote_table import TableLink
    from burgernight.cli.joining.seated_bot import SeatedBot, TableAbandoned

    games: list[JoinedGame] = []
    with keeping_bots_out_of_the_result():
        seated = SeatedBot(TableLink.read(link), bot_name(bot), tell)
    try:
        seated.sit_down(name)
        while True:
            with keeping_bots_out_of_the_result():
                games.append(seated.play())
            if not as_json:
                show(_result(games[-1]))
                sys.stdout.flush()
            if not rematch:
                break
            seated.follow_rematch()
    except TableAbandoned:
        if not games:
            raise
        tell("The rematch was abandoned.")
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    finally:
        seated.get_up()
        if as_json and games:
            show_json({"games": games})


def _result(game: "JoinedGame") -> str:
    names = game["players"]
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, game["scores"], strict=True))
    return f"Won by {' and '.join(names[seat] for seat in game['winners']) or 'nobody'}. Scores: {scores}."
