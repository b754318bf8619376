import pickle

import numpy as np
import pytest

from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.games.dice.game import DICE
from burgernight.games.dice.solver.estimate import estimate_payoffs
from tests.solver.tables import solved, table_after


def choice(table):
    view = pickle.loads(pickle.dumps(table.view(table.actor)))
    return table.action_text(DICE.bot("expert", Rng(0)).choose(view))


def test_only_the_expert_is_slow():
    assert [level for level in DICE.bots if DICE.bot(level, Rng(0)).slow] == ["expert", "level8"]


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_it_keeps_rolling_when_it_is_hopelessly_behind(seats):
    assert choice(table_after([10**9], "126 126 222", seats=seats)) == "roll"


@pytest.mark.parametrize("seats", [2, 4])
def test_it_banks_a_game_that_is_all_but_won(seats):
    assert choice(table_after([], "126 " * 300 + "222", seats=seats)) == "stop"


def test_it_takes_a_sure_win_though_the_next_roll_is_safe():
    assert choice(table_after([50], "126 " * 17, final_round="others")) == "stop"


def test_it_gives_up_a_point_rather_than_start_the_final_round_too_weakly():
    rolls = "126 " * 8 + "222 123 146"
    assert choice(table_after([21, 47], rolls, final_round="others")) == "next"
    assert choice(table_after([21, 0], rolls, final_round="others")) == "this"


@pytest.mark.parametrize(
    ("better", "worse", "games"), [("expert", "normal", 4000), ("normal", "easy", 1000), ("easy", "random", 1000)]
)
def test_each_level_beats_the_one_below(better, worse, games):
    rng, wins = Rng(2), 0
    for game in range(games):
        table, seat = table_after([], target=20), game % 2
        play_out(table, [DICE.bot(better if each == seat else worse, rng) for each in range(2)], rng)
        wins += table.winners() == [seat]
    assert wins / games > 0.5 + 1 / games**0.5


@pytest.mark.parametrize("seats", [3, 6])
def test_the_estimate_is_close_to_the_exact_final_round_that_follows(seats):
    rng = Rng(seats)
    for _ in range(5):
        table = table_after([25 + rng.below(25) for _ in range(seats)], seats=seats)
        score = 50 - table.totals[0] + rng.below(8)
        estimate = estimate_payoffs(solved().duel(), table, np.array([score]))[0]
        table.end_turn(score, False)
        assert estimate == pytest.approx(solved().chances(table), abs=0.02)


def test_the_estimate_comes_down_to_the_duel_when_the_third_player_is_out_of_it():
    three = solved().chances(table_after([46, 44, 0], seats=3))
    assert three == pytest.approx([*solved().chances(table_after([46, 44])), 0], abs=0.002)
