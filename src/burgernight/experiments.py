"""`simulate` and `tournament` for Python. They load the lab only when they are called."""

import contextlib
import logging
import os
import secrets
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from burgernight.core.errors import BadInput
from burgernight.core.game import find_game
from burgernight.core.public import whole_seed
from burgernight.core.text import quote
from burgernight.games import GAMES
from burgernight.library.arguments import read_deck, read_rules, whole_number
from burgernight.library.game import AnyBot, AnyDeck, File, count_bots, set_up_game

if TYPE_CHECKING:
    from burgernight.lab.running import Runner
    from burgernight.lab.shapes import SimulationSummary
    from burgernight.lab.tournament.shapes import TournamentSummary


def simulate(
    name: str,
    bots: Sequence[AnyBot],
    games: int = 1000,
    *,
    rules: Mapping[str, int | str] | None = None,
    deck: AnyDeck | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    records: File | None = None,
    games_csv: File | None = None,
    decisions_csv: File | None = None,
) -> "SimulationSummary":
    """What `burgernight simulate --json` prints, as a dict. Without `workers`, this process plays."""
    from burgernight.lab.lineup import Lineup
    from burgernight.lab.simulation import Simulation

    games, setup = whole_number(games, "games", 1), set_up_game(name, count_bots(bots), rules, deck)
    runner = _runner(workers, scheduler, deck, records=records, games_csv=games_csv, decisions_csv=decisions_csv)
    keep_records = records is not None
    with contextlib.redirect_stdout(sys.stderr):
        lineup = Lineup.of(setup, bots, images=keep_records)
    simulation = Simulation(lineup, _seed(seed), keep_records, runner.outputs.rows)
    played = runner.play(simulation, games)
    if played.stop:
        for sentence in simulation.waiting_for(played.waits):
            played.stop.add_note(sentence)
        raise played.stop
    return simulation.summary(played.total)


def tournament(
    name: str,
    bots: File | Sequence[AnyBot],
    games: int = 40,
    *,
    players: int = 2,
    rules: Mapping[str, int | str] | None = None,
    deck: AnyDeck | None = None,
    seed: int | None = None,
    move_seconds: float = 1,
    load_seconds: float = 15,
    memory_mb: int = 1024,
    workers: int | None = None,
    scheduler: str | None = None,
    records: File | None = None,
    games_csv: File | None = None,
    decisions_csv: File | None = None,
    html: File | None = None,
) -> "TournamentSummary":
    """What `burgernight tournament --json` prints, as a dict. Without `workers`, this process plays."""
    from burgernight.lab.tournament.bot_process import BotLimits
    from burgernight.lab.tournament.holding import hold_tournament

    game = find_game(GAMES, name)
    runner = _runner(
        workers, scheduler, deck, records=records, games_csv=games_csv, decisions_csv=decisions_csv, html=html
    )
    bots = [bots] if isinstance(bots, str | os.PathLike) else bots
    count_bots(bots)
    summary, job, played = hold_tournament(
        game,
        bots,
        games=whole_number(games, "games", 1),
        players=whole_number(players, "players"),
        rules=read_rules(rules),
        deck=read_deck(game, deck),
        seed=_seed(seed),
        limits=BotLimits(move_seconds, load_seconds, whole_number(memory_mb, "memory_mb")),
        runner=runner,
    )
    if played.stop:
        raise played.stop
    if runner.outputs.html:
        from burgernight.lab.tournament.page import write_page

        write_page(runner.outputs.html, summary, job.schedule.games)
    return summary


def _runner(workers: int | None, scheduler: str | None, deck: AnyDeck | None, **files: File | None) -> "Runner":
    from burgernight.lab.running import Outputs, Runner

    if workers is not None or scheduler is None:
        workers = whole_number(1 if workers is None else workers, "workers", 1)
    outputs = Outputs(**{name: _path(file, name) for name, file in files.items()}, deck=deck)
    return Runner(workers, scheduler, outputs, logging.getLogger("burgernight").warning)


def _path(file: File | None, name: str) -> Path | None:
    if file is not None and not isinstance(file, str | os.PathLike):
        raise BadInput(f"{name} must be a path, not {quote(file)}.")
    return None if file is None else Path(file)


def _seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else whole_seed(seed)
