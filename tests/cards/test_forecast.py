"""The forecast, which the expert and the coach judge every move by."""

from burgernight.core.rng import Rng
from burgernight.core.state import win_shares
from burgernight.games.cards.bots.forecast import forecast
from burgernight.games.cards.bots.tactics import sensible_action
from burgernight.games.cards.game import CARDS
from tests.cards.diner import Diner


def test_what_turns_into_dollars_raises_the_chance():
    def chance(**extras):
        return forecast(Diner("PC$5@Ann PC$5@Bo", **extras).match.state)[0]

    assert chance(held=["PC"]) > chance(held=["P"]) > chance() > chance(held=["", "PC"])
    assert chance(hands=["secret-sauce"]) > chance() > chance(hands=["", "secret-sauce"])
    assert chance(dollars=[3, 0]) > chance() > chance(dollars=[0, 3])


def test_it_foretells_results_better_than_the_dollars_alone():
    turns = []
    for seed in range(20):
        state, rng, starts = CARDS.setup(2).start(), Rng(seed), []
        state.settle(rng)
        while not state.over:
            if state.turn == len(starts):
                starts.append(state.copy())
            state.push(sensible_action(state.table, state.hands[state.actor], state.legal_actions()))
            state.settle(rng)
        turns += [(start, win_shares(state.winners(), 2)[0]) for start in starts]

    def squared_error(chance):
        return sum((chance(start) - result) ** 2 for start, result in turns)

    def by_dollars(state):
        first, second = state.scores()
        return 1 / (1 + 2 ** ((second - first) / 3))

    assert squared_error(lambda state: forecast(state)[0]) < squared_error(by_dollars)
