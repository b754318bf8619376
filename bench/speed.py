"""Random play through the real rules on one core, beside OpenSpiel's C++ loop (`evaluate_bots`).

    python bench/speed.py [--seconds 1] [--rounds 5]

It needs the extra `rl`, and the goals are for the compiled build. A step is one action or one chance outcome.
The games take turns, round after round, and each row is the median of its rounds, in processor time.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import pyspiel

from burgernight.core.build import build_name
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.games import GAMES

# Plays one game, and returns its number of steps.
Play = Callable[[], int]
GOALS = [("cards for 5", "crazy_eights for 5", 1.0), ("dice for 2", "pig for 2", 0.5)]


def ours(name: str, seats: int) -> Play:
    setup, luck = GAMES[name].setup(seats), Rng(0)
    bots = [setup.game.bot("random", Rng(f"seat {seat}")) for seat in range(seats)]
    return lambda: play_out(setup.start(), bots, luck)


def theirs(name: str, seats: int) -> Play:
    game, seeds = pyspiel.load_game(name, {"players": seats}), iter(range(10**9))
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(seats)]

    def play() -> int:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return int(state.move_number())

    return play


def rates(play: Play, seconds: float) -> tuple[float, float]:
    """Steps and games a second."""
    steps = games = 0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += sum(play() for _ in range(50))
        games += 50
    return steps / spent, games / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    plays = {
        "cards for 5": ours("cards", 5),
        "crazy_eights for 5": theirs("crazy_eights", 5),
        "dice for 2": ours("dice", 2),
        "pig for 2": theirs("pig", 2),
    }
    rounds = [{name: rates(play, options.seconds) for name, play in plays.items()} for _ in range(options.rounds)]
    steps = {name: statistics.median(each[name][0] for each in rounds) for name in plays}
    print(f"Build: {build_name()}\n\n| game | steps a second | games a second |\n| --- | ---: | ---: |")
    for name in plays:
        print(f"| {name} | {steps[name]:,.0f} | {statistics.median(each[name][1] for each in rounds):,.0f} |")
    for game, peer, goal in GOALS:
        print(f"{game}: {steps[game] / steps[peer]:.2f} times {peer} (goal {goal})")


if __name__ == "__main__":
    main()
