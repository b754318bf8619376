"""Trains the network of the card bot `level7` by self-play, in one thread. The compiled build is much the quicker.

python scripts/train_cards.py FOLDER

FOLDER gets a checkpoint now and then, and weights.npz at the end. The bot's own is in games/cards/bots/network/.
"""

import argparse
import gc
import time
from pathlib import Path

from burgernight.games.cards.bots.network.layers import read_network
from burgernight.games.cards.game import CARDS
from burgernight.games.threads import one_thread
from burgernight.lab.training.training import train
from burgernight.lab.training.trial import against_normal

TRIAL_GAMES = 400


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1200)
    parser.add_argument("--every", type=int, default=100, help="rounds between checkpoints")
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    # Self-play holds thousands of positions at a time, which the collector would go through again and again.
    gc.set_threshold(200_000)
    start = read_network(options.start) if options.start else None
    for rounds, games, loss, network in train(options.seed, options.rounds, start=start):
        line = f"round {rounds} of {options.rounds}: {games:,} games, {time.process_time():.0f} s, loss {loss:.3f}"
        if rounds % options.every == 0 or rounds == options.rounds:
            network.save(options.folder / ("weights.npz" if rounds == options.rounds else f"round-{rounds}.npz"))
            for seats in (2, 5):
                shares, lead = against_normal(network, CARDS.setup(seats), TRIAL_GAMES)
                line += f"; against {seats - 1} normal {sum(shares) / TRIAL_GAMES:.0%}, by ${lead:.1f}"
        print(line, flush=True)


if __name__ == "__main__":
    with one_thread():
        main()
