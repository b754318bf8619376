"""Weighing every option of the players who are to act, in any number of games at once."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np

from burgernight.games.cards.bots.network.features import Features, Floats, Numbers
from burgernight.games.cards.bots.network.layers import Network, certainty, chances, gains
from burgernight.games.cards.bots.network.options import CardOptions
from burgernight.games.cards.bots.network.packing import layout_of, pack
from burgernight.games.cards.bots.network.positions import Positions
from burgernight.games.cards.rules.flow import decision
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.games.cards.rules.pieces import Deck
from burgernight.games.cards.rules.state import CardsState
from burgernight.games.cards.rules.tabletop import Tabletop
from burgernight.games.threads import one_thread

# What a mean Order's money is worth beside a win. It keeps play sensible in a game that is as good as decided.
_MONEY: Final = 0.2
# Of options this close the first is taken, since processors round differently.
TIE: Final = 1e-4


class Estimates(NamedTuple):
    """By seat and position, with money in mean Orders."""

    features: Floats
    money: Floats
    totals: Floats  # at the game's end
    chances: Floats
    viewers: Numbers  # by position

    def for_viewers(self) -> Floats:
        """Two rows, by position: its worth to the player whose hand it shows, and their chance of winning."""
        worth = self.chances + _MONEY * (self.totals - self.totals.mean(0))
        return np.stack([worth, self.chances])[:, self.viewers, np.arange(len(self.viewers))]


class WeighedOptions(NamedTuple):
    options: CardOptions
    offered: list[range]  # for each game, the numbers of its options
    best: list[int]  # and the best of them
    worth: list[float]  # by option
    chances: list[float]
    estimates: Estimates  # of the options' positions

    def action(self, game: int) -> int:
        return self.options.moves[self.best[game]][0]


class Judge:
    """For games with the deck, house rules and number of players of `like`."""

    def __init__(self, like: Tabletop) -> None:
        self._like = like
        self._layout = layout_of(like)
        self.features = Features(like)

    def weigh(self, network: Network, states: list[CardsState], every: bool = False) -> WeighedOptions:
        options = CardOptions(self._layout)
        offered = [options.add(state, every) for state in states]
        estimates = self._estimate(network, list(options.positions))
        worth, chances = by_option(options, estimates.for_viewers()).tolist()
        return WeighedOptions(options, offered, [best_of(own, worth) for own in offered], worth, chances, estimates)

    def estimate(self, network: Network, seen: Iterable[tuple[CardsState, int]]) -> Estimates:
        """Of states as they are, each through the eyes of a seat."""
        return self._estimate(network, [pack(state, seat, self._layout) for state, seat in seen])

    def decision_key(self, state: CardsState) -> Hashable:
        """Equal for states in which the same option is best."""
        return pack(state, state.actor, self._layout), decision(state.table).focus(), *state.legal_actions()

    @one_thread()
    def _estimate(self, network: Network, packed: list[bytes]) -> Estimates:
        positions = Positions(self._like, packed)
        features = self.features.of(positions).transpose(1, 2, 0)
        output = network.layers(features).output
        money = (positions.dollars / self.features.unit).astype(np.float32)
        totals = money + gains(output) * (positions.over == 0)
        scores = np.where(positions.over, _standings(positions), totals * certainty(output))
        winning = chances(np.where(self.features.racing(positions), scores, -np.inf))
        return Estimates(features, money, totals, winning, positions.viewer)


def best_of(options: Sequence[int], worth: Sequence[float] | Mapping[int, float]) -> int:
    enough = max(worth[option] for option in options) - TIE
    return next(option for option in options if worth[option] >= enough)


def by_option(options: CardOptions, values: Floats) -> Floats:
    """The mean over each option's ends, of values whose last axis is the position."""
    firsts = np.array([*options.first_ends, len(options.ends)])
    sums: Floats = np.add.reduceat(values.take(options.ends, -1), firsts[:-1], -1)
    sums /= np.diff(firsts).astype(np.float32)
    return sums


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
