"""Ratings on the Elo scale, from a Bradley-Terry fit of who finished ahead of whom."""

from math import log
from statistics import NormalDist
from typing import Final

import choix
import numpy as np
from numpy.typing import NDArray

from burgernight.lab.tally import Estimate, student

MIDDLE: Final = 1500
_POINTS: Final = 400 / log(10)
_Z: Final = NormalDist().inv_cdf(0.975)
# Fewer deals than this say too little of how deals differ. Then all of a bot's tables in a deal count as one.
_FEWEST_DEALS: Final = 5


def ratings(by_deal: NDArray[np.float64], seats: int) -> list[Estimate]:
    """`by_deal[d, a, b]` is how often a finished ahead of b in a deal, or in a group of deals. A tie is half."""
    count = by_deal.shape[1]
    # One drawn game each, shared among the rivals, keeps the rating of a bot that never loses finite.
    ahead = by_deal.sum(axis=0) + (1 - np.eye(count)) / (2 * (count - 1))
    strength = choix.ilsr_pairwise_dense(ahead, max_iter=10_000, tol=1e-7)
    chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
    weight = (ahead + ahead.T) * chance * chance.T
    known = weight.sum(axis=1)
    # The middle is the mean by how well each is known, so that one unbeaten bot does not blur all the others.
    centring = np.eye(count) - known / known.sum()
    sensitivity = centring @ np.linalg.pinv(np.diag(known) - weight)
    # One game's results between several rivals go together: a place among n varies (n + 1) / 3 times as much.
    margin = _Z * np.sqrt(np.diag(sensitivity @ centring.T) * (seats + 1) / 3)
    # So do the games of one deal, since bots that play alike repeat each other's games.
    deals = by_deal[by_deal.any(axis=(1, 2))]
    if len(deals) < _FEWEST_DEALS:
        margin *= np.sqrt((count - 1) / (seats - 1))
    else:
        surprise = (deals - (deals + deals.transpose(0, 2, 1)) * chance).sum(axis=2)
        spread = (surprise @ sensitivity.T).std(axis=0, ddof=1) * np.sqrt(len(deals))
        margin = np.maximum(margin, student(len(deals) - 1) * spread)
    values, margins = MIDDLE + _POINTS * (centring @ strength), _POINTS * margin
    return [
        Estimate(*(round(float(number), 1) for number in (value, value - half, value + half)))
        for value, half in zip(values, margins, strict=True)
    ]
