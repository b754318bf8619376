"""The network. It reads each player alone, and then beside the table's mean, so it serves any number of players."""

from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from burgernight.games.cards.bots.network.features import Floats, Numbers

WEIGHTS: Final = Path(__file__).with_name("weights.npz")


class Layers(NamedTuple):
    """Each by seat, position and unit."""

    first: Floats
    second: Floats
    output: Floats


class Network(NamedTuple):
    first: Floats
    own: Floats
    table: Floats
    bias: Floats
    output: Floats

    def layers(self, features: Floats) -> Layers:
        """`features` are by seat, position and feature."""
        first = features @ self.first
        np.maximum(first, 0, out=first)
        second = first @ self.own
        second += first.sum(0) @ (self.table / len(first)) + self.bias
        np.maximum(second, 0, out=second)
        return Layers(first, second, second @ self.output)

    def save(self, file: Path) -> None:
        with file.open("wb") as stream:
            np.savez(stream, **self._asdict())


def gains(output: Floats) -> Floats:
    """By seat and position: the money still to come, beyond the table's mean."""
    gained: Floats = output[..., 0] - output[..., 0].mean(0)
    return gained


def certainty(output: Floats) -> Floats:
    """By position: how much a lead in money counts. It grows as the end comes near."""
    certain: Floats = np.exp(np.minimum(output[..., 1].mean(0), 4))
    return certain


def chances(scores: Numbers) -> Floats:
    """By seat and position: the chance of winning."""
    odds = np.exp(scores - scores.max(0))
    return np.asarray(odds / odds.sum(0), np.float32)


def read_network(file: Path) -> Network:
    with np.load(file, allow_pickle=False) as stored:
        return Network(*(stored[name] for name in Network._fields))


@cache
def bundled_network() -> Network:
    return read_network(WEIGHTS)
