"""The search, on playouts whose worth is known."""

from burgernight.core.rng import Rng
from burgernight.search.halving import Trials, best_action
from tests.core.test_own_code import Nim


def search(playout, usual, iterations=40):
    trials = Trials(Nim(10).view(0), playout, Rng(1))
    return best_action(trials, usual, iterations), trials


def test_a_small_lead_shows_through_loud_luck_because_the_luck_is_shared():
    assert search(lambda state, seat, luck: luck % 1000 + 0.01 * state.sticks, usual=2)[0] == 1


def test_the_usual_action_stands_when_nothing_beats_it():
    assert [search(lambda state, seat, luck: luck % 7, usual)[0] for usual in (1, 2)] == [1, 2]


def test_it_keeps_to_its_budget():
    assert sum(map(len, search(lambda state, seat, luck: 0.0, 1, 40)[1].results.values())) == 40
