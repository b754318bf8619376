"""The list of commands, and what holds for all of them."""

import sys
from collections.abc import Sequence
from typing import Annotated, Any, Final

import typer
from typer.core import TyperCommand, TyperGroup

from burgernight import __version__
from burgernight.cli.advise import advise
from burgernight.cli.deck import deck
from burgernight.cli.files import keep_record
from burgernight.cli.join import join
from burgernight.cli.output import tell, tolerate_any_encoding
from burgernight.cli.play import play
from burgernight.cli.replay import replay
from burgernight.cli.review import review
from burgernight.cli.score import score
from burgernight.cli.serve import serve
from burgernight.cli.simulate import simulate
from burgernight.cli.site import site
from burgernight.cli.solve import solve
from burgernight.cli.tables import tables
from burgernight.cli.tournament import tournament
from burgernight.cli.upkeep import backup, prune, restore
from burgernight.core.build import build_name
from burgernight.core.errors import BadInput

_BAD_INPUT: Final = 2
_OWN_OPTIONS: Final = ("--help", "-h", "--version")


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_flags(super().get_params(ctx))


def _with_bare_flags(params: list[Any]) -> list[Any]:
    """Typer's help would show <bool> beside a flag, as if it took a value."""
    for param in params:
        if getattr(param, "is_flag", False):
            param.metavar = ""
    return params


app = typer.Typer(
    cls=_Group,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(serve)
app.command()(site)
app.command()(play)
app.command()(score)
app.command()(replay)
app.command()(solve)
app.command()(advise)
app.command()(review)
app.command()(simulate)
app.command()(tournament)
app.command()(join)
app.add_typer(deck, name="deck", cls=_Group)
app.add_typer(tables, name="tables", cls=_Group)
app.command()(backup)
app.command()(restore)
app.command()(prune)
for _command in (*app.registered_commands, *deck.registered_commands, *tables.registered_commands):
    _command.cls = _Command


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"burgernight {__version__} ({build_name()})")
        raise typer.Exit


@app.callback()
def burgernight(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Burger Dice and Big Fat Burger, two tabletop games.

    With no command, `burgernight` runs `serve`, and takes its options: it starts the server and opens the browser.
    """


def main(args: Sequence[str] | None = None) -> None:
    tolerate_any_encoding()
    words = list(sys.argv[1:] if args is None else args)
    if not words or (words[0].startswith("-") and words[0] not in _OWN_OPTIONS):
        words.insert(0, "serve")
    try:
        app(words, prog_name="burgernight")
    except BadInput as error:
        tell(f"Error: {error}")
        _keep_any_failure(error)
        sys.exit(_BAD_INPUT)


def _keep_any_failure(error: BadInput) -> None:
    """If someone's bot failed, save the game so far, and say how to see it fail again."""
    from burgernight.library.bots import BotError

    if isinstance(error, BotError):
        file = keep_record("burgernight-failure", error.record)
        tell(f"The game up to there is in {file}. In Python, this is the View that the bot was given:")
        tell(f"  burgernight.Game.load({str(file)!r}).view({error.seat}, seed={error.seed})")
