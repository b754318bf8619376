"""How strong the card bots are, and how long `expert` thinks.

    python bench/card_bots.py

The matches are `burgernight simulate` with seed 1 and rotated seats. They take about ten minutes of one core in the
compiled build. With --time-only, only the thinking is timed, under the cap that a served table sets.
"""

import json
import statistics
import subprocess
import sys
import time
from collections import Counter

from burgernight.core.build import build_name
from burgernight.core.rng import Rng
from burgernight.games import GAMES

# The bots, the number of games, and the goal for the lower end of the first bot's interval.
MATCHES = [
    ("easy,random", 4000, "90%"),
    ("normal,random", 4000, "99%"),
    ("normal,easy", 4000, "70%"),
    ("expert,normal", 100, "62%"),
    ("expert,normal,normal,normal,normal", 100, "20%"),
]
SECONDS_A_TURN = 0.9


def show_matches() -> None:
    print("| bots | games | the first wins | 95% interval | goal for its lower end |\n| --- |" + " ---: |" * 4)
    for bots, games, goal in MATCHES:
        words = ["simulate", "cards", "--bots", bots, "--games", str(games), "--seed", "1", "--workers", "1", "--json"]
        first = json.loads(subprocess.check_output([sys.executable, "-m", "burgernight", *words]))["bots"][0]
        low, high = first["interval"]
        print(f"| {bots} | {games:,} | {first['win_rate']:.1%} | {low:.1%} to {high:.1%} | {goal} |", flush=True)


def show_thinking(seats: int, games: int) -> None:
    spent: Counter[tuple[int, int]] = Counter()
    for number in range(games):
        state, luck = GAMES["cards"].setup(seats).start(), Rng(number)
        expert = GAMES["cards"].bot("expert", Rng(1))
        expert.seconds = SECONDS_A_TURN
        state.settle(luck)
        while not state.over:
            began = time.perf_counter_ns()
            action = expert.choose(state.view(state.actor))
            spent[number, state.turn] += time.perf_counter_ns() - began
            state.push(action)
            state.settle(luck)
    mean, longest = statistics.mean(spent.values()) / 1e9, max(spent.values()) / 1e9
    print(f"{seats} players, {build_name()}: {mean:.2f} s a turn, and {longest:.2f} s at most, in {len(spent)} turns")


if __name__ == "__main__":
    if "--time-only" not in sys.argv:
        show_matches()
    show_thinking(2, 2)
    show_thinking(5, 2)
