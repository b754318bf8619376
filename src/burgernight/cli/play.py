"""`burgernight play`: a game in the terminal."""

import contextlib
import os
import secrets
import shlex
import signal
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

import typer

from burgernight.cli.files import STANDARD_INPUT, check_spare, check_writable, read_record
from burgernight.cli.options import (
    DeckOption,
    EncodingOption,
    ForceOption,
    JsonOption,
    RuleOption,
    read_deck_option,
    read_rule_options,
)
from burgernight.cli.output import INTERRUPTED, keeping_bots_out_of_the_result, show_json, tell
from burgernight.core.errors import BadInput
from burgernight.core.text import quote

if TYPE_CHECKING:
    from burgernight.core.match import Match


def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="dice or cards.", show_default=False)] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="ANN,BOT:EXPERT",
            help="In playing order: names, and bot:level1 to bot:level8, bot:random, bot:easy, bot:normal, "
            "bot:expert or bot:FILE.py. "
            "By default, you and a normal bot.",
        ),
    ] = None,
    rule: RuleOption = None,
    deck: DeckOption = None,
    encoding: EncodingOption = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed and moves give the same luck.")] = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game here, finished or not.")] = None,
    resume: Annotated[str | None, typer.Option(metavar="FILE", help="Go on with this saved game.")] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="FILE.py", help="With --resume, an own bot that the game has.")
    ] = None,
    pace: Annotated[float, typer.Option(min=0, max=5, metavar="P", help="Multiplies bots' pauses. 0 is no pause.")] = 1,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play a game in the terminal, with people and bots.

    At the prompt, type a move or its first letters, or help, hint, undo or quit.
    Every move is saved. Ctrl-C or the end of input leaves the game, and says how to go on.

    For example:

        burgernight play cards --players Ann,Bo,bot:expert
    """
    from burgernight.cli.account import show_result, summary
    from burgernight.cli.terminal.players import PlayerLoader
    from burgernight.cli.terminal.saving import Saver
    from burgernight.cli.terminal.screen import Screen
    from burgernight.cli.terminal.terminal_game import TerminalGame
    from burgernight.core.game import find_game
    from burgernight.core.match import Match
    from burgernight.core.rng import Rng
    from burgernight.games import GAMES

    stop: BaseException | None = None
    with keeping_bots_out_of_the_result() if as_json else contextlib.nullcontext():
        if resume is not None:
            if players or rule or deck:
                raise BadInput("A saved game has its own players, house rules and deck. Leave those options out.")
            match = _saved_game(resume, game, encoding)
            loader, record = PlayerLoader(match.setup.game), record or Path(resume)
            for name in bot or []:
                loader.add(name)
        else:
            if game is None:
                raise BadInput(f"Name a game ({' or '.join(GAMES)}), or a saved one with --resume FILE.")
            if bot:
                raise BadInput("--bot is for --resume. In a new game, seat your bot with --players Ann,bot:FILE.py.")
            chosen = find_game(GAMES, game)
            loader = PlayerLoader(chosen)
            seated = loader.read_players("Player,bot:normal" if players is None else players)
            rules = read_rule_options(rule)
            match = Match(chosen.setup(len(seated), rules, read_deck_option(chosen, deck, encoding)), seated)
        if record:
            check_writable(record)
            if not force and (resume is None or record != Path(resume)):
                check_spare(record, match)
        stream = f"{secrets.randbits(128) if seed is None else seed}:{len(match.moves)}"
        bots, screen = loader.seat_bots(match, stream), Screen(match.names, on_stderr=as_json)
        saver = Saver(match, record)
        with _Interruptions() as interruptions:
            try:
                interruptions.allowed = True
                screen.say(f"{match.setup.game.title}: {', '.join(match.names)}", "bold")
                screen.say("Type a move or its first letters, or help, hint, undo or quit.", "dim")
                try:
                    if saved := saver.save():
                        screen.say(f"Every move is saved in {saved}.", "dim")
                    TerminalGame(match, bots, Rng(stream), screen, pace, saver.save).play()
                finally:
                    interruptions.allowed = False
            except EOFError:
                pass
            except KeyboardInterrupt:
                stop = typer.Exit(INTERRUPTED)
            except Exception as error:
                stop = error
            # Ctrl-C may have come in the middle of a move.
            match.state = match.state_after(len(match.moves))
            saved = saver.finish()
        if match.state.over and stop is None:
            show_result(match)
        if saved:
            _say_where(match, saved, loader.own)
    if as_json:
        show_json({**summary(match), "record": saved and str(saved)})
    if stop:
        raise stop


def _saved_game(file: str, game: str | None, encoding: str | None) -> "Match":
    if file == STANDARD_INPUT:
        raise BadInput("--resume needs a file, since the moves come from standard input.")
    match = read_record(file, encoding)
    if game not in (None, match.setup.game.name):
        raise BadInput(f"{file} is a game of {match.setup.game.name}, not {quote(game)}.")
    if match.state.over:
        raise BadInput(f"The game in {file} is over. To see it: {_command('replay', file)}")
    match.luck = None  # what comes next is not the luck that a server committed to
    return match


class _Interruptions:
    """Closing the window counts as Ctrl-C. Only the first such signal gets through, so none can spoil the saving."""

    allowed = False

    def __enter__(self) -> Self:
        numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
        self._before = {number: signal.signal(number, self._interrupt) for number in numbers}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _interrupt(self, *_: object) -> None:
        if self.allowed:
            self.allowed = False
            raise KeyboardInterrupt


def _say_where(match: "Match", file: Path, own_bots: list[str]) -> None:
    if match.state.over:
        tell(f"The game is saved. To see luck and skill: {_command('review', str(file))}")
    else:
        options = [word for name in own_bots for word in ("--bot", name)]
        tell(f"\nThe game is saved. To go on:\n  {_command('play', '--resume', str(file), *options)}")


def _command(*words: str) -> str:
    return "burgernight " + (subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))
