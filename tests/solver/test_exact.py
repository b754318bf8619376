"""The solver against published figures, a second method, the real rules and real play."""

import itertools
import subprocess
import sys

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE
from burgernight.games.dice.coach.strategy import bust_chart
from burgernight.games.dice.game import DICE
from burgernight.games.dice.rules.play import ROLL, STOP
from burgernight.games.dice.solver import graph
from burgernight.games.dice.solver.duel import Duel
from burgernight.games.dice.solver.graph import after
from burgernight.games.dice.solver.race import race
from burgernight.games.dice.solver.solution import solution
from burgernight.games.dice.solver.turn import Turn
from tests.solver import reference
from tests.solver.tables import SMALL_GAMES, name, played, positions, solved, table_after


def to_ten_places(figure):
    return pytest.approx(figure, abs=1e-10)


def test_the_known_figures():
    assert solved().best_mean_points() == to_ten_places(6.0811400527)
    assert solved().duel().first_player == to_ten_places(0.5575603996)
    assert solved(final_round="others").duel().first_player == to_ten_places(0.5534768989)
    assert solved().duel().tie_break == to_ten_places(0.3893060894)


def test_the_known_position():
    table = table_after([], "626 135 456 635 135")
    assert (table.points(), len(table.waste)) == (12, 3)
    assert solved().action_chances(table) == to_ten_places({ROLL: 0.5821739023, STOP: 0.6716936818})


@pytest.mark.parametrize("noted_points", ["at_risk", "safe"])
def test_the_known_busts(noted_points):
    assert np.array(bust_chart(solved(noted_points=noted_points).graph)) * 216 == pytest.approx(
        np.array([[0] * 6, [64, 8, 1, 8, 27, 64], [72, 12, 28, 70, 118, 160], [96, 72, 126, 156, 168, 168]])
    )


def test_a_real_tie_break_has_the_known_chance():
    table = table_after([50, 50, 0])
    assert solved().chances(table) == to_ten_places([1 - 0.3893060894, 0.3893060894])


def assert_agrees_with_the_second_method(start, every):
    for table, chances in reference.solve(start)[::every]:
        assert solution(table.rules).chances(table) == pytest.approx(chances, abs=1e-6), table.totals


@pytest.mark.parametrize("rules", SMALL_GAMES, ids=name)
def test_a_second_method_agrees_on_two_players(rules):
    assert_agrees_with_the_second_method(table_after([], **rules), every=3)


@pytest.mark.parametrize(("banked", "final_round"), [([7, 4, 10], "everyone"), ([4, 9, 9, 12], "others")])
def test_a_second_method_agrees_on_a_final_round_of_more(banked, final_round):
    start = table_after(banked, seats=len(banked), target=10, bust_at=3, final_round=final_round)
    assert_agrees_with_the_second_method(start, every=7)


def assert_follows_from_the_next_step(table):
    """A chance is the mean over the real rolls, or the best of the real actions."""
    solver = solution(table.rules)
    chances = solver.chances(table)
    assert sum(chances) == pytest.approx(1)
    if table.actor == CHANCE:
        landed = [after(table, roll) for roll, _ in table.chance_outcomes()]
        assert np.mean([solver.chances(each) for each in landed], axis=0) == pytest.approx(chances, abs=1e-9)
    else:
        following = {action: solver.chances(after(table, action))[table.seat] for action in table.legal_actions()}
        assert solver.action_chances(table) == pytest.approx(following, abs=1e-9)
        assert chances[table.seat] == pytest.approx(max(following.values()), abs=1e-9)


@pytest.mark.parametrize("rules", [{}, *SMALL_GAMES], ids=name)
def test_each_chance_follows_from_the_next_step(rules):
    for table in positions(played(["expert", "random"], 3, **rules)):
        assert_follows_from_the_next_step(table)


def test_each_chance_follows_from_the_next_step_in_a_six_way_tie_break():
    for banked in ([], [5], [5, 5, 0], [0, 0, 0, 0, 0], [4, 7, 7, 3, 7, 7]):
        table = table_after([0, 0, 0, 0, 0, 50, 50, 50, 50, 50, 50, 0, *banked], "126", seats=6)
        assert_follows_from_the_next_step(table)
        assert_follows_from_the_next_step(after(table, ROLL))


@pytest.mark.parametrize("rules", [{}, SMALL_GAMES[0]], ids=name)
@pytest.mark.parametrize("burgers", [5, 6, 17, 400])
def test_a_turn_of_any_length_is_solved_from_where_it_stands(rules, burgers):
    chasing = table_after([3 * burgers + 50], "126 " * burgers + "122", **rules)
    leading = table_after([], "126 " * burgers + "122", **rules)
    for table in (chasing, leading):
        assert_follows_from_the_next_step(table)
        assert_follows_from_the_next_step(after(table, ROLL))


def test_only_the_gap_matters_however_high_the_totals():
    near = table_after([56], "126 126 122")
    far = table_after([10**12 + 56], "126 126 122")
    near.totals[1], far.totals[1] = 48, 10**12 + 48
    assert solved().action_chances(far) == solved().action_chances(near)
    assert 0.1 < solved().action_chances(far)[ROLL] < 0.9


def test_a_looser_cut_off_stays_within_its_own_bound(monkeypatch):
    exact = solved(target=20).duel()
    monkeypatch.setattr(graph, "CUT_OFF", 1e-4)
    monkeypatch.setattr("burgernight.games.dice.solver.duel.CUT_OFF", 1e-4)
    rough = Duel(graph.TurnGraph(4, False), exact.rules)
    own, other = np.indices((20, 20))
    assert 0 < np.abs(rough.begins(own, other) - exact.begins(own, other)).max() < rough.error_bound


@pytest.mark.parametrize(("bust_at", "final_round"), list(itertools.product([3, 6], ["everyone", "others"])))
def test_the_error_bound_is_small_and_more_points_never_hurt_far_from_the_target(bust_at, final_round):
    duel = solved(target=60, bust_at=bust_at, final_round=final_round).duel()
    assert 0 < duel.error_bound < 1e-8
    chances = duel.begins(*np.indices((40, 40)))
    assert (np.diff(chances, axis=0) > 0).all()
    assert (np.diff(chances, axis=1) < 0).all()


def test_playing_later_is_better_in_a_tie_break():
    for chances in race(solved().graph, 6).tie_breaks[2:]:
        assert chances.sum() == pytest.approx(1)
        assert (np.diff(chances) > 0).all()


@pytest.mark.parametrize(
    "start", [table_after([], **SMALL_GAMES[0]), table_after([], **SMALL_GAMES[1]), table_after([44, 47, 50], seats=3)]
)
def test_play_agrees_within_sampling_error(start):
    games = 3000
    rng, wins = Rng(1), np.zeros(start.seats)
    for _ in range(games):
        table = start.copy()
        play_out(table, [DICE.bot("expert", rng)] * table.seats, rng)
        wins[table.winners()] += 1
    chances = np.array(solution(start.rules).chances(start))
    assert (np.abs(wins / games - chances) < 3.5 * np.sqrt(chances * (1 - chances) / games)).all()


def test_numpy_is_loaded_only_when_needed():
    code = "import sys, burgernight.games, burgernight.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_solve_keeps_to_one_thread_and_leaves_the_others_as_they_were(monkeypatch):
    def threads():
        return [library["num_threads"] for library in threadpool_info() if "numpy" in library["filepath"]]

    before, during, stop_rows = threads(), [], Turn.stop_rows
    turn = Turn(solved().graph, 1)
    monkeypatch.setattr(Turn, "stop_rows", lambda *arguments: during.extend(threads()) or stop_rows(*arguments))
    turn.best(turn.scores[:, None].astype(float))
    assert (set(during), threads()) == ({1}, before)
