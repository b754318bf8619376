"""How strong the card bots `level7` and `expert` are, and how long they think.

    python bench/card_bots.py [PART...] [--released PYTHON] [--games N] [--seed S]

The parts are `unseen`, `time`, and the matches against the first release's `expert`: `level7`, `expert` and
`expert-of-five`. For those, PYTHON has that release installed, compiled if possible:

    git worktree add ../first 03e33f2 && python -m venv ../first/.venv && ../first/.venv/bin/pip install ../first

Seats rotate, and each deal is played from every seat. Each part takes one core.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path

from burgernight.core.build import build_name
from burgernight.core.game import Setup
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, win_shares
from burgernight.games.cards.bots.network.layers import bundled_network
from burgernight.games.cards.game import CARDS
from burgernight.lab.tally import GameCounts, Tally
from burgernight.lab.training.trial import against_normal
from burgernight.lab.training.variety import some_deck
from burgernight.library.game import set_up_game

POOR_DECKS = Path(__file__).with_name("poor_decks")
# Training never plays with more than one copy of the deck, or with a head start.
UNSEEN_RULES = [
    {"deck_copies": 2},
    {"deck_copies": 2, "hand_limit": 8, "fine": 0, "reserving": "any", "tokens": 3},
    {"head_start": "2,2", "hand_limit": 4, "fine": 3, "drawing": "one_pile", "tip_2": "none", "tip_5": "two_dollars"},
]
# It follows the game by its moves, and answers each line with its expert's move, at 250 playouts.
RELEASED_EXPERT = """
import json, sys
from burgernight.core.rng import Rng
from burgernight.games import GAMES

for asked in map(json.loads, sys.stdin):
    if "deck" in asked:
        state = GAMES["cards"].setup(asked["seats"], deck=asked["deck"]).start()
        expert = GAMES["cards"].bot("expert", Rng(asked["seed"]))
        assert expert.iterations == 250
    for move in asked["moves"]:
        state.push(state.read_move(move))
    print(state.action_text(expert.choose(state.view(state.actor))), flush=True)
"""


def show_row(title: str, shares: list[float]) -> None:
    tally = Tally()
    for share in shares:
        counts = GameCounts()
        counts.add(("won",), share)
        tally.add_game(counts)
    won = tally.share("won")
    print(f"| {title} | {len(shares)} | {won.value:.1%} | {won.low:.1%} to {won.high:.1%} |", flush=True)


def play_the_release(release: "subprocess.Popen[str]", setup: Setup, level: str, seat: int, deal: str) -> float:
    state, luck, bot = setup.start(), Rng(deal), CARDS.bot(level, Rng(f"{deal}:{seat}"))
    asked = {"deck": setup.deck.to_json(), "seats": setup.seats, "seed": f"{deal}:{seat}", "moves": []}
    while not state.over:
        if state.actor == CHANCE:
            move = state.outcome_text(state.outcome_at(luck.below(state.ticket_count())))
        elif state.actor == seat:
            move = state.action_text(bot.choose(state.view(seat)))
        else:
            print(json.dumps(asked), file=release.stdin, flush=True)
            move, asked = release.stdout.readline().strip(), {"moves": []}
        asked["moves"].append(move)
        state.push(state.read_move(move))
    return win_shares(state.winners(), setup.seats)[seat]


def against_the_release(python: str, level: str, seats: int, games: int, seed: int) -> None:
    setup, shares = CARDS.setup(seats), []
    command = [python, "-I", "-c", RELEASED_EXPERT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as release:
        for number in range(games):
            shares.append(play_the_release(release, setup, level, number % seats, f"{seed}:{number // seats}"))
            if len(shares) % 50 == 0 or len(shares) == games:
                show_row(f"{level} against {seats - 1} released expert", shares)


def at_unseen_tables(games: int) -> None:
    tables = {file.name: set_up_game("cards", 2, None, file) for file in sorted(POOR_DECKS.glob("*.csv"))}
    # Training makes up its decks in this way, but never from these seeds.
    tables |= {seed: CARDS.setup(2, deck=some_deck(Rng(seed)).to_json()) for seed in ("made-up 1", "made-up 2")}
    tables |= {str(rules): CARDS.setup(2, rules) for rules in UNSEEN_RULES}
    for title, setup in tables.items():
        show_row(f"level7 against normal, with {title}", against_normal(bundled_network(), setup, games).shares)


def show_thinking(level: str, seats: int, games: int) -> None:
    decisions, turns = [], Counter[tuple[int, int]]()
    for number in range(games):
        state, luck, bot = CARDS.setup(seats).start(), Rng(number), CARDS.bot(level, Rng(1))
        state.settle(luck)
        # The first choice of all loads the network.
        CARDS.bot("level7", luck).choose(state.view(state.actor))
        while not state.over:
            view, began = state.view(state.actor), time.perf_counter_ns()
            action = bot.choose(view)
            took = time.perf_counter_ns() - began
            turns[number, state.turn] += took
            decisions += [took] * (len(view.legal_actions) > 1)
            state.push(action)
            state.settle(luck)
    print(
        f"{level}, {seats} players, {build_name()}: {statistics.mean(decisions) / 1e6:.1f} ms a decision;",
        f"{statistics.mean(turns.values()) / 1e9:.2f} s a turn, and {max(turns.values()) / 1e9:.2f} s at most",
    )


def main() -> None:
    matches = {"level7": ("level7", 2), "expert": ("expert", 2), "expert-of-five": ("expert", 5)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["unseen", "time", *matches])
    parser.add_argument("--released", default="../first/.venv/bin/python")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| match | games | the first-named wins | 95% interval |\n| --- | ---: | ---: | ---: |")
    for part in options.parts:
        if part == "unseen":
            at_unseen_tables(options.games)
        elif part == "time":
            for level, games in (("level7", 10), ("expert", 2)):
                for seats in (2, 5):
                    show_thinking(level, seats, games)
        else:
            against_the_release(options.released, *matches[part], options.games, options.seed)


if __name__ == "__main__":
    main()
