"""A whole training: rounds of self-play at one kind of table, each followed by fitting."""

from collections.abc import Iterator
from typing import Final, NamedTuple, cast

import numpy as np

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.network.features import Features
from burgernight.games.cards.bots.network.layers import Network
from burgernight.games.cards.bots.network.packing import layout_of, pack
from burgernight.games.cards.bots.network.positions import Positions
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules.state import CardsState
from burgernight.lab.training.fitting import Fitter, LessonStore, new_network
from burgernight.lab.training.self_play import self_play
from burgernight.lab.training.variety import some_setup

# The number of players in each round, over and over.
_TABLES: Final = (2, 5, 3, 2, 5, 4)
# For each of those: how many lessons are stored, and how many of them one step of fitting takes.
_STORED: Final = 100_000
_BATCH: Final = 160
# How often a lesson is used, on average.
_USES: Final = 4
# Each at the first round and at the last.
_RATE: Final = (3e-3, 5e-5)
_TRACE: Final = (0.75, 0.5)


class TrainingProgress(NamedTuple):
    rounds: int
    games: int
    loss: float
    network: Network


def train(seed: int, rounds: int, games: int = 64, start: Network | None = None) -> Iterator[TrainingProgress]:
    """Plays `games` in each round, and reports after it."""
    rng, random = Rng(seed), np.random.default_rng(seed)
    fitter = Fitter(start or new_network(_feature_count(), random))
    stores: dict[int, LessonStore] = {}
    for done in range(rounds):
        rate, trace = (first + (last - first) * done / rounds for first, last in (_RATE, _TRACE))
        seats = _TABLES[done % len(_TABLES)]
        lessons = self_play(fitter.smoothed, some_setup(seats, rng), games, trace, rng)
        if seats not in stores:
            stores[seats] = LessonStore(_STORED * _TABLES.count(seats), lessons)
        stores[seats].add(lessons)
        steps, loss = 1 + _USES * len(lessons.money) // (_BATCH * len(_TABLES)), 0.0
        for _ in range(steps):
            batches = [store.draw(_BATCH * _TABLES.count(seats), random) for seats, store in stores.items()]
            loss += fitter.step(batches, rate) / steps
        network = Network(*(weights.copy() for weights in fitter.smoothed))
        yield TrainingProgress(done + 1, (done + 1) * games, loss, network)


def _feature_count() -> int:
    state = cast(CardsState, CARDS.setup(2).start())
    state.settle(Rng(0))
    table = state.table
    return len(Features(table).of(Positions(table, [pack(state, 0, layout_of(table))])))
