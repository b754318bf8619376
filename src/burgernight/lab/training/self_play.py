"""Games of the network against itself, and what they teach: temporal-difference targets for the positions it chose."""

from typing import Final, NamedTuple, cast

import numpy as np

from burgernight.core.game import Setup
from burgernight.core.rng import Rng
from burgernight.core.state import NOBODY, win_shares
from burgernight.games.cards.bots.network.features import Floats
from burgernight.games.cards.bots.network.judge import Judge, WeighedOptions, by_option
from burgernight.games.cards.bots.network.layers import Network
from burgernight.games.cards.bots.network.options import CardOptions, orders_to_try
from burgernight.games.cards.rules.piles import TurnOver
from burgernight.games.cards.rules.state import CardsState

# One action in this many is a random one, so that the network also learns what it thinks is bad.
_EXPLORING: Final = 20


class Lessons(NamedTuple):
    """By position and seat."""

    features: Floats
    money: Floats
    totals: Floats
    chances: Floats


class _Step(NamedTuple):
    """Positions of one moment, each seen by one player. An estimate is by position, totals or chances, and seat."""

    games: list[int]
    viewers: list[int]
    features: Floats
    money: Floats
    reached: Floats  # the estimate of the position that came about
    best: Floats  # and of the best option
    given_up: Floats | None  # by exploring, where the viewers decided


def self_play(network: Network, setup: Setup, games: int, trace: float, rng: Rng) -> Lessons:
    """`trace` is the lambda of TD(lambda): how much of a later surprise is passed back over each step."""
    states = [cast(CardsState, setup.start()) for _ in range(games)]
    for state in states:
        state.settle(rng)
    judge = Judge(states[0].table)
    steps = []
    while playing := [game for game, state in enumerate(states) if not state.over]:
        steps.append(_decide(judge, network, states, playing, rng))
        # Those who wait look at the table after every turn, which keeps a round's luck out of their lessons.
        waiting = [
            (game, seat)
            for game, actor in zip(playing, steps[-1].viewers, strict=True)
            if states[game].actor not in (actor, NOBODY)
            for seat in range(setup.seats)
            if seat not in (actor, states[game].actor)
        ]
        if waiting:
            steps.append(_look(judge, network, states, waiting))
    ends_of_games = [
        [np.array(state.scores()) / judge.features.unit, win_shares(state.winners(), state.seats)] for state in states
    ]
    return _lessons(steps, np.array(ends_of_games, np.float32), trace)


def _decide(judge: Judge, network: Network, states: list[CardsState], playing: list[int], rng: Rng) -> _Step:
    actors = [states[game].actor for game in playing]
    weighed = judge.weigh(network, [states[game] for game in playing])
    taken = [
        best if rng.below(_EXPLORING) else _random_option(weighed, index, rng)
        for index, best in enumerate(weighed.best)
    ]
    reached = [_take(states[game], weighed.options, option, rng) for game, option in zip(playing, taken, strict=True)]
    features, money, totals, chances, _ = weighed.estimates
    estimates = np.stack([totals, chances])
    options = by_option(weighed.options, estimates).transpose(2, 0, 1)
    seen, best = (features[:, reached].swapaxes(0, 1), money[:, reached].T), options[weighed.best]
    return _Step(playing, actors, *seen, estimates[..., reached].transpose(2, 0, 1), best, best - options[taken])


def _look(judge: Judge, network: Network, states: list[CardsState], waiting: list[tuple[int, int]]) -> _Step:
    features, money, totals, chances, _ = judge.estimate(network, [(states[game], seat) for game, seat in waiting])
    estimates = np.stack([totals, chances]).transpose(2, 0, 1)
    games, seats = map(list, zip(*waiting, strict=True))
    return _Step(games, seats, features.swapaxes(0, 1), money.T, estimates, estimates, None)


def _random_option(weighed: WeighedOptions, game: int, rng: Rng) -> int:
    """Every action is as likely, however many ways there are to finish it."""
    own, moves = weighed.offered[game], weighed.options.moves
    action = rng.pick(sorted({moves[option][0] for option in own}))
    return rng.pick([option for option in own if moves[option][0] == action])


def _take(state: CardsState, options: CardOptions, option: int, rng: Rng) -> int:
    """Plays on to the next decision, and gives the number of the position that the option came to."""
    for move in options.moves[option]:
        state.push(move)
    end = options.first_ends[option]
    if isinstance(state.table.step, TurnOver):
        cards = orders_to_try(state)
        turned = rng.below(len(cards))
        state.push(cards[turned])
        end += turned
    state.settle(rng)
    return options.ends[end]


def _lessons(steps: list[_Step], results: Floats, trace: float) -> Lessons:
    """A position's target comes from the same player's next step, since a rival's estimate knows another hand."""
    ahead = np.repeat(results[:, None], results.shape[-1], 1)  # by game and player
    targets = []
    for step in reversed(steps):
        target = ahead[step.games, step.viewers]
        targets.append(target)
        # The best option stands in for the one taken, so exploring does not count for or against anyone.
        if step.given_up is not None:
            ahead[step.games] += step.given_up[:, None]
        ahead[step.games, step.viewers] = step.best + trace * (target - step.reached)
    totals, chances = np.concatenate(targets[::-1]).swapaxes(0, 1)
    features, money = np.concatenate([step.features for step in steps]), np.concatenate([step.money for step in steps])
    return Lessons(features, money, totals, chances)
