"""`burgernight simulate`: bots against each other."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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
from burgernight.cli.output import INTERRUPTED, keeping_bots_out_of_the_result, show, show_json, tell
from burgernight.cli.progress import games_bar
from burgernight.cli.solving import percent

if TYPE_CHECKING:
    from burgernight.core.game import Setup
    from burgernight.lab.running import Outputs, RunResult
    from burgernight.lab.shapes import SimulationSummary

SeedOption = Annotated[
    int | None, typer.Option(metavar="S", help="The same seed plays the same games. By default, a new one.")
]
RecordsOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save each game's record in this folder, for `replay`.")
]
GamesCsvOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a CSV row for each game.")]
DecisionsCsvOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a CSV row for each decision.")]


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="dice or cards.")],
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="One a seat: level1 to level8, random, easy, normal, expert or FILE.py.")
    ],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 1000,
    seed: SeedOption = None,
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
    """Play bots against each other, and show win rates by bot and by seat.

    The bots move one seat on with each game. A seed gives the same result on any number of workers.
    Ctrl-C stops, shows what has been played, and names the bot that it was waiting for.

    For example:

        burgernight simulate cards --bots normal,easy --games 2000 --seed 1
    """
    from burgernight.core.game import find_game
    from burgernight.games import GAMES
    from burgernight.lab.lineup import Lineup
    from burgernight.lab.running import Outputs, Runner
    from burgernight.lab.simulation import Simulation

    # `play` writes a bot as bot:easy, and people bring that here.
    chosen, names = find_game(GAMES, game), [bot_name(name) for name in read_list(bots)]
    setup = chosen.setup(len(names), read_rule_options(rule), read_deck_option(chosen, deck, encoding))
    seed = secrets.randbelow(10**9) if seed is None else seed
    outputs, keep_records = Outputs(records, games_csv, decisions_csv, deck=deck), records is not None
    with keeping_bots_out_of_the_result():
        try:
            lineup = Lineup.of(setup, names, images=keep_records)
        except KeyboardInterrupt as stop:
            for note in getattr(stop, "__notes__", ()):
                tell(note)
            raise
        simulation = Simulation(lineup, seed, keep_records, outputs.rows)
        played = Runner(workers, scheduler, outputs, tell, games_bar).play(simulation, games)
    if played.stop:
        tell(f"Stopped after {played.total.tally.games:,} of {games:,} games.")
    for sentence in simulation.waiting_for(played.waits):
        tell(sentence)
    summary = simulation.summary(played.total)
    if as_json:
        show_json({**summary, "interrupted": played.stop is not None})
    elif summary["games"]:
        _show_summary(setup, summary)
    end_run(played, outputs)


def end_run(played: "RunResult", outputs: "Outputs") -> None:
    """Say what was saved, and exit as whatever stopped the run requires."""
    saved = {"records": outputs.records, "games": outputs.games_csv, "decisions": outputs.decisions_csv}
    for what, place in saved.items():
        if place and played.total.tally.games:
            tell(f"The {what} are in {place}.")
    if played.stop:
        raise typer.Exit(INTERRUPTED) if isinstance(played.stop, KeyboardInterrupt) else played.stop


def _show_summary(setup: "Setup", summary: "SimulationSummary") -> None:
    from burgernight.cli.account import house_rules_line
    from burgernight.core.house_rules import head_start

    games, steps, seconds = summary["games"], summary["steps"], summary["seconds"]
    show(f"{setup.game.title}: {games:,} {'game' if games == 1 else 'games'} from seed {summary['seed']}", "bold")
    if rules := house_rules_line(setup):
        show(rules)
    starts = {place: f" (head start {amount})" for place, amount in enumerate(head_start(setup.rules)) if amount}
    bots = enumerate(summary["bots"])
    _show_rates("bot", [(bot["name"] + starts.get(place, ""), bot["win_rate"], bot["interval"]) for place, bot in bots])
    seats = [f"{seat} (first)" if seat == 0 else str(seat) for seat in range(len(summary["seats"]))]
    _show_rates("seat", list(zip(seats, summary["seats"], summary["seat_intervals"], strict=True)))
    show()
    show(f"{steps:,} steps in {seconds:,.2f} s: {games / seconds:,.1f} games and {steps / seconds:,.0f} steps a second")


def _show_rates(heading: str, rows: list[tuple[str, float, list[float]]]) -> None:
    show()
    show(f"{'wins':>8}  {'95% interval':<18}{heading}", "bold")
    for name, rate, (low, high) in rows:
        show(f"{percent(rate):>8}  {f'{low:.1%} to {high:.1%}':<18}{name}")
