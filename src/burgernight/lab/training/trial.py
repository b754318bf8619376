"""A quick measure of a network while it trains: many games against `normal` at once."""

from typing import NamedTuple, cast

from burgernight.core.game import Setup
from burgernight.core.rng import Rng
from burgernight.core.state import win_shares
from burgernight.games.cards.bots.network.judge import Judge
from burgernight.games.cards.bots.network.layers import Network
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.rules.state import CardsState


class Results(NamedTuple):
    shares: list[float]  # of the win, in each game
    lead: float  # the mean, in dollars, over the best rival


def against_normal(network: Network, setup: Setup, games: int) -> Results:
    """Seats rotate, and the deals are fixed."""
    tables = [(cast(CardsState, setup.start()), game % setup.seats, Rng(game)) for game in range(games)]
    judge = Judge(tables[0][0].table)
    while waiting := [state for state, seat, luck in tables if _comes_to(state, seat, luck)]:
        weighed = judge.weigh(network, waiting)
        for index, state in enumerate(waiting):
            state.push(weighed.action(index))
    shares, lead = [], 0
    for state, seat, _ in tables:
        dollars = state.scores()
        shares.append(win_shares(state.winners(), state.seats)[seat])
        lead += dollars.pop(seat) - max(dollars)
    return Results(shares, lead / games)


def _comes_to(state: CardsState, seat: int, luck: Rng) -> bool:
    """Play on as `normal` until it is the seat's move, or the game is over."""
    state.settle(luck)
    while not state.over and state.actor != seat:
        state.push(sensible_action(state.table, state.hands[state.actor], state.legal_actions()))
        state.settle(luck)
    return not state.over
