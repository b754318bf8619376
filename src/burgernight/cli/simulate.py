"""`burgernight simulate`: bots against each other."""

import contextlib
import hashlib
import json
import secrets
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
from burgernight.cli.output import INTERRUPTED, show, show_json, tell
from burgernight.cli.progress import games_bar
from burgernight.cli.solving import percent
from burgernight.core.errors import BadInput

if TYPE_CHECKING:
    from burgernight.lab.shapes import SimulationSummary
    from burgernight.lab.simulation import Simulation


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="dice or cards.")],
    bots: Annotated[str, typer.Option(metavar="A,B", help="One a seat: random, easy, normal, expert or FILE.py.")],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed plays the same games. By default, a new one.")
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game's record in this folder, for `replay`.")
    ] = None,
    rule: RuleOption = None,
    deck: DeckOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play bots against each other, and show win rates by bot and by seat.

    The bots move one seat on with each game. A seed gives the same result on any number of workers.
    Ctrl-C stops, and shows what has been played.

    For example:

        burgernight simulate cards --bots normal,easy --games 2000 --seed 1
    """
    from burgernight.core.game import find_game
    from burgernight.games import GAMES
    from burgernight.lab.batches import RunningTotal, play_batches
    from burgernight.lab.executors import open_executor
    from burgernight.lab.lineup import Lineup
    from burgernight.lab.simulation import Simulation

    # `play` writes a bot as bot:easy, and people bring that here.
    chosen, names = find_game(GAMES, game), [bot_name(name) for name in read_list(bots)]
    setup = chosen.setup(len(names), read_rule_options(rule), read_deck_option(chosen, deck, encoding))
    seed = secrets.randbelow(10**9) if seed is None else seed
    with contextlib.redirect_stdout(sys.stderr):
        simulation = Simulation(Lineup.of(setup, names), seed, keep_records=records is not None)
    record_file = _record_files(records, simulation) if records else None
    total = RunningTotal()
    stop: BaseException | None = None
    try:
        with open_executor(workers, scheduler, tell) as executor, games_bar(games) as advance:
            for batch in play_batches(simulation, games, executor):
                if record_file:
                    for number, text in batch.records.items():
                        write_text(record_file(number), text)
                total = total.plus(batch)
                advance(total.tally.games)
    except KeyboardInterrupt:
        stop = typer.Exit(INTERRUPTED)
    except BadInput as error:
        if not total.tally.games:
            raise
        stop = error
    if stop:
        tell(f"Stopped after {total.tally.games:,} of {games:,} games.")
    summary = simulation.summary(total)
    if as_json:
        show_json({**summary, "interrupted": stop is not None})
    elif total.tally.games:
        _show_summary(chosen.title, summary)
    if records and total.tally.games:
        tell(f"The records are in {records}.")
    if stop:
        raise stop


def _record_files(folder: Path, simulation: "Simulation") -> Callable[[int], Path]:
    """A name tells the run, so a record is only ever replaced by one of the same set-up and seed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from None
    run = hashlib.sha256(json.dumps(asdict(simulation)).encode()).hexdigest()[:8]
    return lambda number: folder / f"{simulation.lineup.game}-{run}-{number + 1:07}.json"


def _show_summary(title: str, summary: "SimulationSummary") -> None:
    games, steps, seconds = summary["games"], summary["steps"], summary["seconds"]
    show(f"{title}: {games:,} {'game' if games == 1 else 'games'} from seed {summary['seed']}", "bold")
    _show_rates("bot", [(bot["name"], bot["win_rate"], bot["interval"]) for bot in summary["bots"]])
    seats = [f"{seat} (first)" if seat == 0 else str(seat) for seat in range(len(summary["seats"]))]
    _show_rates("seat", list(zip(seats, summary["seats"], summary["seat_intervals"], strict=True)))
    show()
    show(f"{steps:,} steps in {seconds:,.2f} s: {games / seconds:,.1f} games and {steps / seconds:,.0f} steps a second")


def _show_rates(heading: str, rows: list[tuple[str, float, list[float]]]) -> None:
    show()
    show(f"{'wins':>8}  {'95% interval':<18}{heading}", "bold")
    for name, rate, (low, high) in rows:
        show(f"{percent(rate):>8}  {f'{low:.1%} to {high:.1%}':<18}{name}")
