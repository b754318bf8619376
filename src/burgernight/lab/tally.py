"""Figures summed over games, with 95% intervals. Every figure is a ratio, such as wins to games."""

from collections import defaultdict
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Final

from burgernight.lab.shapes import EstimateJson

Key = tuple[str | int, ...]

_Z: Final = NormalDist().inv_cdf(0.975)
# Sums are whole numbers of this small unit, so they come out the same in any order. A win splits evenly into it.
_UNIT: Final = 720_720
_NO_SUMS: Final = (0, 0, 0, 0, 0, 0)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def to_json(self) -> EstimateJson:
        return {"value": self.value, "low": self.low, "high": self.high}


class GameCounts:
    """One game's numerator and denominator for each figure."""

    def __init__(self) -> None:
        self.figures: defaultdict[Key, list[float]] = defaultdict(lambda: [0.0, 0.0])

    def add(self, key: Key, amount: float, out_of: float = 1) -> None:
        figure = self.figures[key]
        figure[0] += amount
        figure[1] += out_of


class Tally:
    """Its size does not grow with the number of games. Games are independent, but events within one need not be."""

    def __init__(self) -> None:
        self.games = 0
        self._sums: dict[Key, tuple[int, ...]] = {}

    def add_game(self, counts: GameCounts, times: int = 1) -> None:
        self.games += times
        for key, (amount, out_of) in counts.figures.items():
            a, b = round(amount * _UNIT), round(out_of * _UNIT)
            self._add(key, (times, times * a, times * b, times * a * a, times * a * b, times * b * b))

    def _add(self, key: Key, sums: tuple[int, ...]) -> None:
        self._sums[key] = tuple(map(int.__add__, self._sums.get(key, _NO_SUMS), sums))

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally()
        total.games, total._sums = self.games + other.games, dict(self._sums)
        for key, sums in other._sums.items():
            total._add(key, sums)
        return total

    def figures(self) -> list[Key]:
        return list(self._sums)

    def games_with(self, *key: str | int) -> int:
        return self._sums.get(key, _NO_SUMS)[0]

    def mean(self, *key: str | int) -> Estimate | None:
        """None unless two games have a say in it."""
        games, ratio, variance = self._ratio(key)
        if games < 2:
            return None
        margin = student(games - 1) * sqrt(variance)
        return Estimate(ratio, ratio - margin, ratio + margin)

    def share(self, *key: str | int) -> Estimate | None:
        """A ratio between 0 and 1, with Wilson's interval for as many trials as its variance is worth."""
        games, share, variance = self._ratio(key)
        if not games:
            return None
        trials = share * (1 - share) / variance if variance and 0 < share < 1 else games
        # A few games can agree by luck, but they are never worth more trials than were made.
        pull = _Z**2 / min(trials, self._sums[key][2] / _UNIT)
        middle = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(share, max(0.0, min(share, middle - margin)), min(1.0, max(share, middle + margin)))

    def _ratio(self, key: Key) -> tuple[int, float, float]:
        """The games that count, the ratio, and its variance by the delta method."""
        games, a, b, aa, ab, bb = self._sums.get(key, _NO_SUMS)
        if not b:
            return 0, 0.0, 0.0
        return games, a / b, (aa * b * b - 2 * a * b * ab + a * a * bb) * games / (b**4 * max(1, games - 1))


def student(degrees: int) -> float:
    """The 97.5th percentile of Student's t, by its expansion around the normal one."""
    if degrees <= 3:
        return (12.706, 4.303, 3.182)[degrees - 1]
    z = _Z
    terms = ((z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return z + sum(term / pow(float(degrees), power) for power, term in enumerate(terms, 1))
