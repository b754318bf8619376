"""`burgernight tournament`: everyone against everyone."""

import os
import secrets
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from burgernight.cli.files import write_text
from burgernight.cli.options import (
    DeckOption,
    EncodingOption,
    JsonOption,
    RuleOption,
    SchedulerOption,
    WorkersOption,
    bot_name,
    read_deck_option,
    read_list,
    read_rule_options,
)
from burgernight.cli.output import show, show_json, tell
from burgernight.cli.progress import games_bar
from burgernight.cli.simulate import DecisionsCsvOption, GamesCsvOption, RecordsOption, SeedOption, end_run
from burgernight.cli.solving import percent
from burgernight.core.errors import BadInput

if TYPE_CHECKING:
    from burgernight.lab.tournament.shapes import TournamentSummary

_FORFEITS: Final = Path("burgernight-forfeits")
_CELL: Final = 4
_ROOM_FOR_A_NAME: Final = 24


def tournament(
    game: Annotated[str, typer.Argument(metavar="GAME", help="dice or cards.")],
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help="A folder of bots, FILE.py, or a bundled bot such as easy.")
    ],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games every two bots play.")] = 40,
    players: Annotated[int, typer.Option(metavar="P", help="How many sit at a table.")] = 2,
    seed: SeedOption = None,
    move_seconds: Annotated[float, typer.Option(metavar="T", help="The most time for one move.")] = 1,
    load_seconds: Annotated[float, typer.Option(metavar="T", help="The most time for a bot to load.")] = 15,
    memory_mb: Annotated[int, typer.Option(metavar="MB", help="The most memory for a bot.")] = 1024,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as a web page.")] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    records: RecordsOption = None,
    games_csv: GamesCsvOption = None,
    decisions_csv: DecisionsCsvOption = None,
    rule: RuleOption = None,
    deck: DeckOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play every bot against every other, and show ratings and a cross table.

    A bot that raises an exception, moves illegally, passes a limit or ends its process forfeits that game, and the
    tournament goes on. Each runs in a process of its own, but with your rights: this is no sandbox against hostile
    code.

    For example:

        burgernight tournament dice class/ easy normal --seed 1 --html ranking.html
    """
    from burgernight.core.game import find_game
    from burgernight.games import GAMES
    from burgernight.lab.running import Outputs, Runner
    from burgernight.lab.tournament.bot_process import BotLimits
    from burgernight.lab.tournament.holding import hold_tournament

    chosen, outputs = find_game(GAMES, game), Outputs(records, games_csv, decisions_csv, html, deck)
    summary, job, played = hold_tournament(
        chosen,
        [bot_name(name) for word in bots for name in _bots_in(word)],
        games=games,
        players=players,
        rules=read_rule_options(rule),
        deck=read_deck_option(chosen, deck, encoding),
        seed=secrets.randbelow(10**9) if seed is None else seed,
        limits=BotLimits(move_seconds, load_seconds, memory_mb),
        runner=Runner(workers, scheduler, outputs, tell, games_bar),
    )
    if played.stop:
        tell(f"Stopped after {summary['games']:,} of {job.schedule.games:,} games.")
    _save_forfeits(summary, job.record_prefix())
    if as_json:
        show_json({**summary, "interrupted": played.stop is not None})
    elif summary["games"]:
        _show_standings(chosen.title, summary)
        _show_cross_table(summary)
        _show_faults(summary)
    if html and summary["games"]:
        from burgernight.lab.tournament.page import write_page

        write_page(html, summary, job.schedule.games)
        tell(f"The page is in {html}.")
    end_run(played, outputs)


def _bots_in(word: str) -> list[str]:
    """`simulate` takes its bots with commas between them, and people bring that here. A path may have one too."""
    names, path = read_list(word), bot_name(word)
    is_path = os.path.lexists(path) or os.path.lexists(path.rpartition(":")[0])
    return [word] if len(names) == 1 or is_path else [name for name in names if name]


def _save_forfeits(summary: "TournamentSummary", prefix: str) -> None:
    """Each bot's first. Its `file` takes the place of its `record`."""
    from burgernight.lab.running import make_folder, record_name

    try:
        for bot in summary["standings"]:
            if first := bot["first_forfeit"]:
                file = _FORFEITS / f"{record_name(prefix, first['game'] - 1)}-seat-{first['seat']}.json"
                make_folder(_FORFEITS)
                write_text(file, first["record"])
                first["file"] = file.as_posix()
                del first["record"]
    except BadInput as error:
        tell(f"The records of forfeits are not saved. {error}")


def _show_standings(title: str, summary: "TournamentSummary") -> None:
    show(f"{title}: {summary['games']:,} games at tables of {summary['players']}, from seed {summary['seed']}", "bold")
    show()
    show(f"{'':>3}{'rating':>8}  {'95% interval':<14}{'wins':>7}{'forfeits':>10}  bot", "bold")
    for place, bot in enumerate(summary["standings"], 1):
        interval = "{:4.0f} to {:4.0f}".format(*bot["interval"])
        name = bot["name"] + (f" (head start {bot['head_start']})" if bot["head_start"] else "")
        wins = percent(bot["win_rate"])
        show(f"{place:>3}{bot['rating']:>8.0f}  {interval:<14}{wins:>7}{bot['forfeits']:>10,}  {name}")


def _show_cross_table(summary: "TournamentSummary") -> None:
    """In as many parts as the terminal's width needs."""
    standings = summary["standings"]
    most_columns = max(5, (shutil.get_terminal_size().columns - _ROOM_FOR_A_NAME) // _CELL)
    show()
    show("How often each finished ahead of each, in percent", "bold")
    for start in range(0, len(standings), most_columns):
        columns = range(start, min(len(standings), start + most_columns))
        show()
        show("   " + "".join(f"{column + 1:>{_CELL}}" for column in columns), "bold")
        for place, (bot, row) in enumerate(zip(standings, summary["cross_table"], strict=True), 1):
            cells = ("." if (share := row[column]) is None else f"{100 * share:.0f}" for column in columns)
            show(f"{place:>3}" + "".join(f"{cell:>{_CELL}}" for cell in cells) + f"  {bot['name']}")


def _show_faults(summary: "TournamentSummary") -> None:
    if summary["called_off"]:
        show()
        show(f"Games that did not end, and count as they stood: {summary['called_off']:,}.")
    for bot in summary["standings"]:
        if first := bot["first_forfeit"]:
            show()
            show(f"{bot['name']} forfeited {bot['forfeits']:,} of {bot['games']:,} games", "bold")
            show(f"  First in game {first['game']:,}, at move {first['move'] + 1:,}. {first['cause']}")
            if file := first.get("file"):
                show(f"  Its View: burgernight.Game.load({file!r}).view({first['seat']}, seed={first['seed']})")
    for entrant in summary["not_loaded"]:
        show()
        show(f"{entrant['name']} did not load", "bold")
        show(f"  {entrant['cause']}")
    if summary["helpers"]:
        show()
        show(f"Not bots, but imported by them: {', '.join(summary['helpers'])}")
