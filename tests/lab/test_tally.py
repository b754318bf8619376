"""Intervals."""

import random

import pytest

from burgernight.lab.tally import GameCounts, Tally


def tally_of(games):
    tally = Tally()
    for amount, out_of in games:
        counts = GameCounts()
        counts.add(("x",), amount, out_of)
        tally.add_game(counts)
    return tally


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(810, 1000, 0.7845, 0.8331), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)]
)
def test_wins_get_wilsons_interval(wins, games, low, high):
    share = tally_of((game < wins, 1) for game in range(games)).share("x")
    assert (share.value, share.low, share.high) == pytest.approx((wins / games, low, high), abs=1e-4)


def test_a_shared_win_does_not_narrow_the_interval():
    assert tally_of([(1, 1), (0.5, 1)]).share("x").low == pytest.approx(0.1979, abs=1e-4)


def test_a_mean_gets_students_interval():
    mean = tally_of((value, 1) for value in range(1, 11)).mean("x")
    assert (mean.value, mean.low, mean.high) == pytest.approx((5.5, 3.3341, 7.6659), abs=1e-3)


def test_intervals_cover_the_truth_when_a_games_events_go_together():
    rng, covered = random.Random(1), 0
    for _ in range(300):
        sizes = (rng.randint(1, 20) for _ in range(60))
        share = tally_of((size * (rng.random() < 0.3), size) for size in sizes).share("x")
        covered += share.low <= 0.3 <= share.high
    assert 0.91 < covered / 300 < 0.99


def test_the_order_of_adding_up_does_not_matter():
    games = [(n / 7, n / 3) for n in range(1, 50)]
    assert (tally_of(games[30:]) + tally_of(games[:30][::-1])).mean("x") == tally_of(games).mean("x")


def test_no_games_give_no_figure():
    assert Tally().share("x") is tally_of([(1, 1)]).mean("x") is None
