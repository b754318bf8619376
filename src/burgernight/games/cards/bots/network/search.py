"""A second look at the likeliest options: each is played on by the network, with the same samples and the same luck."""

import time
from collections.abc import Hashable
from typing import Final

import numpy as np

from burgernight.core.rng import Rng
from burgernight.games.cards.bots.network.features import Floats
from burgernight.games.cards.bots.network.judge import TIE, Judge, WeighedOptions, best_of
from burgernight.games.cards.bots.network.layers import Network
from burgernight.games.cards.bots.network.shared_luck import LUCKS, SPREAD, settle
from burgernight.games.cards.rules.state import CardsSeatView, CardsState

# Only so many options are played on, and none that looks worse than the best by more than this.
_CANDIDATES: Final = 5
_MARGIN: Final = 0.1
# How much the first look still counts. Its errors are not the playouts', so the two together err less than either.
_FIRST_LOOK: Final = 0.3
# An option is dropped once it trails by so many standard errors, and is never sure before so many samples.
_SURE: Final = 1.5
_FEWEST_SAMPLES: Final = 4


class Playouts:
    """Many games played on at once. They often meet the same decision, which is weighed only the first time."""

    def __init__(self, judge: Judge, network: Network) -> None:
        self._judge, self._network = judge, network
        self._decided: dict[Hashable, tuple[int, ...]] = {}

    def play(self, states: list[CardsState], lucks: list[int], until_turn: float) -> None:
        going = list(zip(states, lucks, strict=True))
        while going := [(state, luck) for state, luck in going if _comes_to_a_choice(state, luck, until_turn)]:
            keys = [self._judge.decision_key(state) for state, _ in going]
            new = {key: state for key, (state, _) in zip(keys, going, strict=True) if key not in self._decided}
            if new:
                weighed = self._judge.weigh(self._network, list(new.values()))
                self._decided.update(zip(new, [weighed.options.moves[best] for best in weighed.best], strict=True))
            for key, (state, _) in zip(keys, going, strict=True):
                for move in self._decided[key]:
                    state.push(move)


def _comes_to_a_choice(state: CardsState, luck: int, until_turn: float) -> bool:
    while not state.over and state.turn < until_turn:
        settle(state, luck)
        legal = state.legal_actions()
        if len(legal) != 1:
            return bool(legal) and state.turn < until_turn
        state.push(legal[0])
    return False


class Search:
    """`ratings` has two rows, by option: its worth, and the chance of winning. They begin as the first look's."""

    def __init__(self, judge: Judge, network: Network, view: CardsSeatView, first: WeighedOptions, rng: Rng) -> None:
        self._judge, self._network, self._view, self._rng = judge, network, view, rng
        self._moves = first.options.moves
        self._playouts = Playouts(judge, network)
        self._first_look = np.array([first.worth, first.chances])
        self.ratings = self._first_look.copy()
        self.best = first.best[0]
        self._candidates = _candidates(first)

    def run(self, iterations: int, seconds: float | None = None) -> None:
        """An iteration is one playout. With `seconds` the search may stop earlier, and so may not repeat."""
        began, took = time.monotonic(), 0.0
        results: Floats = np.empty((2, len(self._candidates), 0), np.float32)
        while len(self._candidates) > 1 and iterations > 0:
            round_began = time.monotonic()
            if seconds is not None and round_began + took >= began + seconds:
                break
            samples = max(1, min(SPREAD, iterations // len(self._candidates)))
            iterations -= samples * len(self._candidates)
            results = np.concatenate([results, self._play(samples)], 2)
            results = results.take(self._rate(results), 1)
            took = time.monotonic() - round_began

    def _play(self, samples: int) -> Floats:
        """By worth or chance, candidate and sample."""
        first = SPREAD * self._rng.below(LUCKS // SPREAD)
        worlds = [self._view.sample(self._rng) for _ in range(samples)]
        states = []
        for option in self._candidates:
            for world in worlds:
                states.append(world.copy())
                for move in self._moves[option]:
                    states[-1].push(move)
        self._playouts.play(states, [*range(first, first + samples)] * len(self._candidates), self._view.turn + 1)
        ends = self._judge.estimate(self._network, [(state, self._view.actor) for state in states])
        return ends.for_viewers().reshape(2, -1, samples)

    def _rate(self, results: Floats) -> list[int]:
        """Drops the candidates that surely trail, and gives the places of the others."""
        candidates, samples = self._candidates, results.shape[2]
        trust = (1 - _FIRST_LOOK) * samples / (samples + 2)
        mixed = trust * results.mean(2) + (1 - trust) * self._first_look[:, candidates]
        leader = best_of(range(len(candidates)), mixed[0].tolist())
        self.best = candidates[leader]
        # The samples' luck moved all alike, so only the gaps tell anything.
        self.ratings[:, candidates] = mixed - mixed[:, [leader]] + self._top()
        errors = trust * (results[0] - results[0, leader]).std(1) / samples**0.5
        kept = [
            place
            for place in range(len(candidates))
            if place == leader
            or samples < _FEWEST_SAMPLES
            or mixed[0, leader] - mixed[0, place] < _SURE * errors[place] - TIE
        ]
        self._candidates = [candidates[place] for place in kept]
        return kept

    def _top(self) -> Floats:
        top: Floats = self._first_look[:, [self._first_look[0].argmax()]]
        return top


def _candidates(first: WeighedOptions) -> list[int]:
    """Best first, and one of any options that look just the same."""
    chosen = [first.best[0]]
    for option in sorted(first.offered[0], key=lambda option: -round(first.worth[option], 3)):
        close = first.worth[option] > first.worth[chosen[0]] - _MARGIN
        if (
            close
            and len(chosen) < _CANDIDATES
            and first.options.leads_to(option) not in map(first.options.leads_to, chosen)
        ):
            chosen.append(option)
    return chosen
