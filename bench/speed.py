"""Play through the real rules on one core, beside OpenSpiel's C++ loop (`evaluate_bots`) and beside the release.

    python bench/speed.py [--seconds 1] [--rounds 5] [--release FOLDER]

It needs uv and the extra `rl`, and the goals are for the compiled build. The release is built once, compiled if this
build is, into the folder. A step is one action or one chance outcome. The games take turns, round after round, each
in a process of its own, and each figure is the median of its rounds, in processor time.
"""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from burgernight.core.build import build_name
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.games import GAMES

# Plays BATCH games, and returns their number of steps.
Play = Callable[[], int]
# About as many card games as `simulate` hands a worker at once.
BATCH = 1000
ROOT = Path(__file__).resolve().parent.parent
RELEASE = "03e33f2"
GOALS = [
    ("simulate cards for 5", "crazy_eights for 5", 1.0),
    ("simulate dice for 2", "pig for 2", 0.5),
    ("cards for 5", "cards for 5, released", 0.9),
    ("normal cards for 2", "normal cards for 2, released", 0.9),
]


def ours(name: str, seats: int, level: str = "random") -> Play:
    setup, luck = GAMES[name].setup(seats), Rng(0)
    bots = [setup.game.bot(level, Rng(f"seat {seat}")) for seat in range(seats)]
    return lambda: sum(play_out(setup.start(), bots, luck) for _ in range(BATCH))


def simulated(name: str, seats: int) -> Play:
    """What a worker of `simulate` does, which includes seeding each game's bots and counting its winners."""
    from burgernight.lab.lineup import Lineup
    from burgernight.lab.simulation import Simulation

    job, firsts = Simulation(Lineup.of(GAMES[name].setup(seats), ["random"] * seats), 0), itertools.count(0, BATCH)
    return lambda: job(range(first := next(firsts), first + BATCH)).steps


def theirs(name: str, seats: int) -> Play:
    import pyspiel

    game, seeds = pyspiel.load_game(name, {"players": seats}), iter(range(10**9))
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(seats)]

    def play() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return int(state.move_number())

    return lambda: sum(play() for _ in range(BATCH))


PLAYS: dict[str, Callable[[], Play]] = {
    "cards for 5": lambda: ours("cards", 5),
    "crazy_eights for 5": lambda: theirs("crazy_eights", 5),
    "normal cards for 2": lambda: ours("cards", 2, "normal"),
    "simulate cards for 5": lambda: simulated("cards", 5),
    "simulate dice for 2": lambda: simulated("dice", 2),
    "pig for 2": lambda: theirs("pig", 2),
}


def rates(play: Play, seconds: float) -> tuple[float, float]:
    """Steps and games a second."""
    steps = games = 0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += play()
        games += BATCH
    return steps / spent, games / spent


def build_release(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as source:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, source], check=True)
        subprocess.run(["git", "-C", source, "checkout", "--quiet", RELEASE], check=True)
        variables = {**os.environ, "BURGERNIGHT_COMPILE": "1" if build_name() == "compiled" else "0"}
        install = ["uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", str(folder), source]
        subprocess.run(install, env=variables, check=True)


def measure(row: str, seconds: float, release: Path) -> list[float]:
    name = row.removesuffix(", released")
    variables = os.environ if name == row else {**os.environ, "PYTHONPATH": str(release)}
    command = [sys.executable, __file__, "--seconds", str(seconds), "--only", name]
    build, *figures = json.loads(subprocess.check_output(command, env=variables))
    if build != build_name():
        sys.exit(f"This build is {build_name()}, but the one in {release} is {build}.")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--release", type=Path, default=ROOT / "build" / f"release, {build_name()}")
    parser.add_argument("--only", choices=PLAYS, help="time one row once, and print it as JSON")
    options = parser.parse_args()
    if options.only:
        print(json.dumps([build_name(), *rates(PLAYS[options.only](), options.seconds)]))
        return
    if not (options.release / "burgernight").exists():
        build_release(options.release)
    rows = sorted({row for game, peer, _ in GOALS for row in (game, peer)})
    rounds = [{row: measure(row, options.seconds, options.release) for row in rows} for _ in range(options.rounds)]
    print(f"Build: {build_name()}\n\n| game | steps a second | games a second |\n| --- | ---: | ---: |")
    for row in rows:
        steps, games = map(statistics.median, zip(*(each[row] for each in rounds), strict=True))
        print(f"| {row} | {steps:,.0f} | {games:,.0f} |")
    for game, peer, goal in GOALS:
        ratio = statistics.median(each[game][0] / each[peer][0] for each in rounds)
        print(f"{game}: {ratio:.2f} times {peer} (goal {goal})")


if __name__ == "__main__":
    main()
