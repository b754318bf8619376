"""`burgernight replay`: check a record and tell its game."""

from typing import Annotated

import typer

from burgernight.cli.files import STANDARD_INPUT, read_record
from burgernight.cli.options import EncodingOption, JsonOption
from burgernight.cli.output import show, show_json
from burgernight.core.errors import BadInput


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The record, or - for standard input.")],
    step: Annotated[bool, typer.Option("--step", help="Show the table a move at a time, forwards and back.")] = False,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a game's record, and show it turn by turn.

    A record is the file that you download when a game ends, or that `--record` saves. Every move is checked
    against the rules, and the result against the moves. The first fault is named, and the command exits with 2.

    If the record carries a luck commitment, every roll and draw is worked out again from its seed. When that
    commitment is the one that the table gave out before play, the luck was fixed before the first move.

    For example:

        burgernight replay game.json
    """
    from burgernight.cli.account import show_account, show_result, summary

    if step and (as_json or file == STANDARD_INPUT):
        raise BadInput("--step reads keys from standard input and draws the table, so it needs a file, and no --json.")
    match = read_record(file, encoding)
    if step:
        from burgernight.cli.terminal.stepping import step_through

        step_through(match)
        show_result(match)
        return
    if as_json:
        luck = match.luck and {"commitment": match.luck.commitment, "verified": True, "outcomes": match.drawn}
        show_json({**summary(match), "luck": luck})
        return
    show_account(match)
    show()
    show("Every move follows the rules.")
    if match.luck:
        show(f"Luck commitment: {match.luck.commitment}")
        show(f"Every roll and draw was verified against it ({match.drawn} in all).")
    else:
        show("The record has no luck commitment, so its rolls and draws cannot be verified.")
