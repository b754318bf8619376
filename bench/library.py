"""What the public API costs: starting it in a new interpreter, and moving through it.

    python bench/library.py

The goal for `import burgernight` is 100 ms. A start is the median of 15. All figures are in processor time.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from random import Random

import burgernight
from burgernight.core.build import build_name

STARTS = {
    "import burgernight": "import burgernight",
    "the same, and every public name": "from burgernight import *",
    "the same, and a first game of cards": "from burgernight import *; Game('cards')",
    "import pyspiel (OpenSpiel)": "import pyspiel",
}


def start_ms(code: str) -> str:
    timed = f"import time; began = time.process_time(); {code}; print(time.process_time() - began)"
    runs = [subprocess.run([sys.executable, "-c", timed], capture_output=True, check=False) for _ in range(15)]
    return "fails" if runs[0].returncode else f"{1000 * statistics.median(float(run.stdout) for run in runs):.1f}"


def rate(work: Callable[[], int]) -> str:
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < 0.5:
        done += work()
    return f"{done / spent:,.0f}"


def rates(name: str) -> dict[str, str]:
    game, pick = burgernight.Game(name, seed=1), Random(1).choice
    start, view = game.state(), game.view(0)

    def by_text() -> int:
        twin, moves = game.copy(), 0
        while not twin.over:
            twin.play(pick(twin.legal_moves))
            moves += 1
        return moves

    def by_number() -> int:
        state, moves = start.copy(), 0
        while not state.over:
            state.push(pick(state.actions))
            moves += 1
        return moves

    return {
        "Game.play": rate(by_text),
        "State.push": rate(by_number),
        "State.copy": rate(lambda: bool(start.copy())),
        "View.sample": rate(lambda: bool(view.sample())),
        "State.rollout": rate(lambda: bool(start.rollout())),
    }


def main() -> None:
    print(f"Build: {build_name()}\n\n| start | ms |\n| --- | ---: |")
    for label, code in STARTS.items():
        print(f"| {label} | {start_ms(code)} |")
    dice, cards = rates("dice"), rates("cards")
    print("\n| calls a second | dice | cards |\n| --- | ---: | ---: |")
    for call in dice:
        print(f"| `{call}` | {dice[call]} | {cards[call]} |")


if __name__ == "__main__":
    main()
