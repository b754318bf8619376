"""Plays random games at every player count, with the invariants checked after every step.

    python scripts/million_games.py [GAMES OF EACH]

A million of each takes about half an hour in the compiled build.
"""

import sys

from burgernight.core.loop import play_checked
from burgernight.core.rng import Rng
from burgernight.games import GAMES

MOST_STEPS = 100_000


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    for game in GAMES.values():
        setups = [game.setup(seats) for seats in game.seats]
        for seed in range(games):
            setup = setups[seed % len(setups)]
            if fault := play_checked(setup.start(), Rng(seed), MOST_STEPS):
                sys.exit(f"{game.name} for {setup.seats}, seed {seed}: {fault}")
        print(f"{game.name}: {games:,} games without a fault", flush=True)


if __name__ == "__main__":
    main()
