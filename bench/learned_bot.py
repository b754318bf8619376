"""How strong the card bot `level7` is, and how long it thinks.

    python bench/learned_bot.py [normal] [unseen] [expert] [experts] [time]

Seats rotate, and the seed is 1. The matches against `expert` take by far the longest.
"""

import statistics
import sys
import time
from pathlib import Path

import burgernight as bn
from burgernight.core.build import build_name
from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS
from burgernight.lab.training.variety import some_deck

SAMPLE_DECK = Path(__file__).parent.parent / "tests" / "samples" / "deck-v1.csv"


def show_match(rival: str, seats: int, games: int, title: str = "", **table: object) -> None:
    first = bn.simulate("cards", ["level7"] + [rival] * (seats - 1), games, seed=1, **table)["bots"][0]
    low, high = first["interval"]
    print(f"| {seats - 1} {rival} {title} | {games} | {first['win_rate']:.1%} | {low:.1%} to {high:.1%} |", flush=True)


def against_normal() -> None:
    show_match("normal", 2, 400)
    show_match("normal", 5, 400)


def at_unseen_tables() -> None:
    """Training makes up its decks in the same way as the last two, but never from these seeds."""
    for name, rules in CARDS.presets.items():
        show_match("normal", 2, 100, f"with the preset {name}", rules=rules)
    show_match("normal", 2, 100, f"with {SAMPLE_DECK.name}", deck=SAMPLE_DECK)
    for seed in ("unseen 1", "unseen 2"):
        show_match("normal", 2, 100, f"with the deck {seed}", deck=some_deck(Rng(seed)).to_json())


def show_thinking() -> None:
    for seats in (2, 5):
        spent, bot = [], CARDS.bot("level7", Rng(1))
        for number in range(5):
            state, luck = CARDS.setup(seats).start(), Rng(number)
            state.settle(luck)
            while not state.over:
                began = time.thread_time()
                action = bot.choose(state.view(state.actor))
                spent.append(1000 * (time.thread_time() - began))
                state.push(action)
                state.settle(luck)
        # The first decision loads the network.
        mean, most = statistics.mean(spent[1:]), max(spent[1:])
        print(f"{seats} players, {build_name()}: {mean:.1f} ms a decision, and {most:.1f} ms at most, in {len(spent)}")


PARTS = {
    "normal": against_normal,
    "unseen": at_unseen_tables,
    "expert": lambda: show_match("expert", 2, 100),
    "experts": lambda: show_match("expert", 5, 50),
    "time": show_thinking,
}

if __name__ == "__main__":
    print("| level7 against | games | it wins | 95% interval |\n| --- | ---: | ---: | ---: |")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
