"""Fitting the network to lessons: its gradient, the steps down it, and a store of the latest lessons."""

from typing import Final

import numpy as np

from burgernight.games.cards.bots.network.features import Floats
from burgernight.games.cards.bots.network.layers import Network, certainty, chances, gains
from burgernight.lab.training.self_play import Lessons

_FIRST_UNITS: Final = 144
_SECOND_UNITS: Final = 64
_DECAY: Final = 0.08
# The network that plays is a running mean of the one that is fitted, over about this many steps.
_SMOOTHING: Final = 200


def new_network(features: int, random: np.random.Generator) -> Network:
    def drawn(rows: int, columns: int, scale: float) -> Floats:
        return np.asarray(random.standard_normal((rows, columns)) * scale / rows**0.5, np.float32)

    return Network(
        first=drawn(features, _FIRST_UNITS, 0.5),
        own=drawn(_FIRST_UNITS, _SECOND_UNITS, 0.5),
        table=drawn(_FIRST_UNITS, _SECOND_UNITS, 0.25),
        bias=np.zeros(_SECOND_UNITS, np.float32),
        output=drawn(_SECOND_UNITS, 2, 0.05),
    )


def gradient(network: Network, lessons: Lessons) -> tuple[float, Network]:
    """The summed loss and its gradient: half the squared error of the gains, and the cross-entropy of the chances."""
    features, money, totals, won = (np.ascontiguousarray(each.swapaxes(0, 1)) for each in lessons)
    seats = len(features)
    first, second, output = network.layers(features)
    expected, certain = money + gains(output), certainty(output)
    error = expected - totals
    error -= error.mean(0)
    winning = chances(expected * certain)
    loss = float((error * error).sum() / 2 - (won * np.log(winning + 1e-30)).sum())

    to_scores = (winning - won) * certain
    to_output = np.empty_like(output)
    to_output[..., 0] = error + to_scores
    to_output[..., 1] = (to_scores * (expected - expected.mean(0))).sum(0) / seats
    to_second = to_output @ network.output.T
    to_second *= second > 0
    to_table = to_second.sum(0)
    to_first = to_second @ network.own.T
    to_first += to_table @ (network.table.T / seats)
    to_first *= first > 0
    return loss, Network(
        first=_product(features, to_first),
        own=_product(first, to_second),
        table=first.sum(0).T @ to_table / seats,
        bias=to_table.sum(0),
        output=_product(second, to_output),
    )


def _product(inputs: Floats, slopes: Floats) -> Floats:
    return inputs.reshape(-1, inputs.shape[-1]).T @ slopes.reshape(-1, slopes.shape[-1])


class Fitter:
    """Muon's steps for the two hidden layers, and Adam's for the rest."""

    def __init__(self, network: Network) -> None:
        self._fitted = Network(*(weights.copy() for weights in network))
        self.smoothed = Network(*(weights.copy() for weights in network))
        self._means = Network(*(np.zeros_like(weights) for weights in network))
        self._squares = Network(*(np.zeros_like(weights) for weights in network))
        self._centre = np.zeros(len(network.first), np.float32)
        self._steps = 0

    def step(self, batches: list[Lessons], rate: float) -> float:
        """Gives the mean loss."""
        losses, parts = zip(*(gradient(self._fitted, batch) for batch in batches), strict=True)
        count = sum(len(batch.money) for batch in batches)
        self._steps += 1
        # The first layer learns faster as if its features had a mean of 0. The first of them is 1, and so the bias.
        seen = np.concatenate([batch.features[::8, 0, 1:] for batch in batches]).mean(0)
        self._centre[1:] += (seen - self._centre[1:]) / min(_SMOOTHING, self._steps)
        for index, name in enumerate(Network._fields):
            slope = np.sum([part[index] for part in parts], 0) / count
            if name == "first":
                slope -= np.outer(self._centre, slope[0])
            weights, mean, square = self._fitted[index], self._means[index], self._squares[index]
            # The tiny terms keep an unused weight's numbers from sinking to where floats are slow.
            mean += 0.1 * (slope + 1e-12 - mean)
            if name in ("bias", "output"):
                square += (slope * slope + 1e-14 - square) / min(200, self._steps)
                change = mean / np.sqrt(square)
            else:
                change = _evened(mean) * (0.2 * len(weights) ** 0.5)
            if name == "first":
                change[0] -= self._centre @ change
            weights -= rate * (change + _DECAY * weights)
            smoothed = self.smoothed[index]
            smoothed += (weights - smoothed) / min(_SMOOTHING, 1 + self._steps / 10)
        return float(sum(losses) / count)


def _evened(matrix: Floats) -> Floats:
    """With every singular value near 1, by Newton-Schulz steps."""
    matrix = matrix / np.linalg.norm(matrix)
    for _ in range(5):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * square @ square - 4.775 * square)
    return matrix


class LessonStore:
    """The latest lessons for one number of players."""

    def __init__(self, room: int, like: Lessons) -> None:
        self._room, self._added = room, 0
        self._kept = Lessons(*(np.empty((room, *each.shape[1:]), np.float32) for each in like))

    def add(self, lessons: Lessons) -> None:
        places = (self._added + np.arange(len(lessons.money))) % self._room
        for kept, new in zip(self._kept, lessons, strict=True):
            kept[places] = new
        self._added += len(places)

    def draw(self, count: int, random: np.random.Generator) -> Lessons:
        """From the later half of all that were added, as far as there was room."""
        ages = random.integers(min((self._added + 1) // 2, self._room), size=count)
        places = (self._added - 1 - ages) % self._room
        return Lessons(*(kept.take(places, 0) for kept in self._kept))
