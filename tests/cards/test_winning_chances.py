"""The network's estimate of who will win."""

import numpy as np

from burgernight.core.rng import Rng
from burgernight.core.state import win_shares
from burgernight.games.cards.bots.network.opinions import play_to_the_end, winning_chances
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.game import CARDS
from tests.cards.diner import Diner


def test_what_turns_into_dollars_raises_the_chance():
    def chance(**extras):
        return winning_chances([Diner("PC$5@Ann PC$5@Bo", **extras).match.state])[0][0]

    assert chance(held=["PC"]) > chance(held=["P"]) > chance() > chance(held=["", "PC"])
    assert chance(hands=["secret-sauce"]) > chance() > chance(hands=["", "secret-sauce"])
    assert chance(dollars=[3, 0]) > chance() > chance(dollars=[0, 3])


def test_it_foretells_results_better_than_the_dollars_alone():
    states, rng = [CARDS.setup(2).start() for _ in range(16)], Rng(1)
    for state in states:
        state.settle(rng)
        while min(state.table.piles) > 3:
            state.push(sensible_action(state.table, state.hands[state.actor], state.legal_actions()))
            state.settle(rng)
    by_network = [chances[0] for chances in winning_chances(states)]
    by_dollars = [1 / (1 + 2 ** ((second - first) / 3)) for first, second in (state.scores() for state in states)]
    endings = [state.copy() for state in states for _ in range(14)]
    play_to_the_end(endings, list(range(len(endings))))
    results = np.reshape([win_shares(state.winners(), 2)[0] for state in endings], (len(states), -1)).mean(1)
    assert np.square(by_network - results).sum() < np.square(by_dollars - results).sum()
