"""`burgernight score`: referee a game of Burger Dice that is played with real dice."""

from pathlib import Path
from typing import Annotated, Final

import typer

from burgernight.cli.files import STANDARD_INPUT, check_spare, name_of, read_text, write_text
from burgernight.cli.options import (
    EncodingOption,
    ForceOption,
    JsonOption,
    PlayersOption,
    RuleOption,
    read_names,
    read_rule_options,
)
from burgernight.cli.output import show_json, tell
from burgernight.core.errors import BadInput

MAX_TYPED_BYTES: Final = 1_000_000


def score(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The typed rolls, or - for standard input.")],
    players: PlayersOption,
    rule: RuleOption = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the game as a record, for `replay`.")
    ] = None,
    force: ForceOption = False,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee a game of Burger Dice from typed rolls.

    Play with real dice and type what happens, with spaces, commas or line ends between the words.
    The game need not be finished.

    * `135` is a roll of three faces: 1 and 6 are buns, 2 patty, 3 ketchup, 4 pickle and 5 cheese.
      Type every roll, also a first roll that has no bun.
    * `stop` banks the closed burgers and passes the turn. A bust passes the turn by itself.
    * `next`, after two buns and a filling that the open burger lacks, puts that filling on the next burger.
      Without it, the filling goes on the burger being closed.

    For example, this gives Ann 12 points:

        echo 234 626 135 456 635 135 stop | burgernight score - --players Ann,Bo
    """
    from burgernight.cli.account import show_account, summary
    from burgernight.core.match import Match
    from burgernight.core.players import Player
    from burgernight.core.record import dump_record
    from burgernight.games.dice.game import DICE
    from burgernight.games.dice.rules.typed_rolls import referee

    names = read_names(players)
    match = Match(DICE.setup(len(names), read_rule_options(rule)), [Player(name) for name in names])
    typed = read_text(file, MAX_TYPED_BYTES, encoding)
    try:
        referee(match, typed)
    except BadInput as error:
        raise BadInput(f"{name_of(file)}: {error}") from None
    if not match.moves:
        tell(f"There are no rolls in {name_of(file)}.")
    if record:
        _check_destination(record, file)
        if not force:
            check_spare(record, match)
        write_text(record, dump_record(match))
    if as_json:
        show_json(summary(match))
    else:
        show_account(match)
    if record:
        tell(f"Saved the record as {record}.")


def _check_destination(record: Path, typed_file: str) -> None:
    if str(record) == STANDARD_INPUT:
        raise BadInput("--record needs the name of a file, not -.")
    if typed_file != STANDARD_INPUT and record.resolve() == Path(typed_file).resolve():
        raise BadInput(f"--record would overwrite the typed rolls in {typed_file}. Give it another file.")
