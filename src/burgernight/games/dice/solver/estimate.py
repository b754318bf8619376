"""Three to six players before the final round: an estimate, made from the exact duel between each pair."""

from typing import Final

import numpy as np

from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.duel import Duel
from burgernight.games.dice.solver.graph import Floats, Ints

_HOPELESS: Final = 1e-30


def estimate_payoffs(duel: Duel, table: DiceState, scores: Ints) -> Floats:
    """Every seat's chance, for each score that this turn could end with."""
    seats = table.seats
    order = (table.seat + 1 + np.arange(seats)) % seats
    totals = np.tile(np.array(table.totals)[order], (len(scores), 1))
    totals[:, -1] += scores
    by_seat = np.empty(totals.shape)
    by_seat[:, order] = _beats_all(_duels(duel, totals))
    return by_seat


def _duels(duel: Duel, totals: Ints) -> Floats:
    """[score, a, b] is the chance that a would beat b. `totals` is in the order of the coming turns."""
    seats = totals.shape[1]
    earlier, later = np.triu_indices(seats, 1)
    own, other = totals[:, earlier], totals[:, later]
    # Once the mover starts the final round, each pair of the others has one turn each.
    cut_short = (totals[:, -1:] >= duel.rules.target) & (later < seats - 1)
    chances = np.where(cut_short, duel.last_but_one(other - own), duel.begins(own, other))
    duels = np.ones((len(totals), seats, seats))
    duels[:, earlier, later] = chances
    duels[:, later, earlier] = 1 - chances
    return duels


def _beats_all(duels: Floats) -> Floats:
    """The odds against a player are the sum of the odds against them in each duel, as in the Bradley-Terry model."""
    chances = 1 / (1 + (1 / np.maximum(duels, _HOPELESS) - 1).sum(axis=2))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
