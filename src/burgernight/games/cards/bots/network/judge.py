"""Weighing every option of the players who are to act, in any number of games at once."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from burgernight.games.cards.bots.network.features import Features, Floats, Numbers
from burgernight.games.cards.bots.network.layers import Network, certainty, chances, gains
from burgernight.games.cards.bots.network.options import Options
from burgernight.games.cards.bots.network.positions import Positions, packing
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.games.cards.rules.pieces import Deck
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import Tabletop

# What a mean Order's money is worth beside a win. It keeps play sensible in a game that is as good as decided.
_MONEY: Final = 0.2


class Estimates(NamedTuple):
    """By seat and position, with money in mean Orders."""

    features: Floats
    money: Floats
    totals: Floats  # at the game's end
    chances: Floats


class Weighed(NamedTuple):
    options: Options
    offered: list[range]  # for each game, the numbers of its options
    best: list[int]  # and the best of them
    estimates: Estimates  # of the options' positions

    def action(self, game: int) -> int:
        return self.options.moves[self.best[game]][0]


class Judge:
    """For games with the deck, house rules and number of players of `like`."""

    def __init__(self, like: Tabletop) -> None:
        self._like = like
        self._layout = packing(like)
        self.features = Features(like)

    def weigh(self, network: Network, states: list[CardsState]) -> Weighed:
        options = Options(self._layout)
        offered = [options.add(state) for state in states]
        positions = Positions(self._like, list(options.positions))
        estimates = self._estimate(network, positions)
        lead = estimates.totals - estimates.totals.mean(0)
        liking = (estimates.chances + _MONEY * lead)[positions.viewer, np.arange(positions.count)]
        worth = by_option(options, liking).tolist()
        return Weighed(options, offered, [max(own, key=worth.__getitem__) for own in offered], estimates)

    def _estimate(self, network: Network, positions: Positions) -> Estimates:
        features = self.features.of(positions).transpose(1, 2, 0)
        output = network.layers(features).output
        money = (positions.dollars / self.features.unit).astype(np.float32)
        totals = money + gains(output) * (positions.over == 0)
        scores = np.where(positions.over, _standings(positions), totals * certainty(output))
        return Estimates(features, money, totals, chances(np.where(self.features.racing(positions), scores, -np.inf)))


def by_option(options: Options, values: Floats) -> Floats:
    """The mean over each option's ends, of values whose last axis is the position."""
    firsts = np.array([*options.first_ends, len(options.ends)])
    sums: Floats = np.add.reduceat(values.take(options.ends, -1), firsts[:-1], -1)
    return sums / np.diff(firsts).astype(np.float32)


def _standings(positions: Positions) -> Numbers:
    """The tie-breaks of `turn.standing` as one number, in steps so large that only the best has any chance."""
    standings: Numbers = (
        1e10 * positions.dollars - 1e6 * positions.held.sum(0, dtype=float) + 100 * positions.hand_sizes
    )
    return standings


def judge_for(table: Tabletop) -> Judge:
    return _shared_judge(table.deck, table.seats, table.rules)


@lru_cache(maxsize=16)
def _shared_judge(deck: Deck, seats: int, rules: CardRules) -> Judge:
    return Judge(Tabletop(deck, seats, rules))
