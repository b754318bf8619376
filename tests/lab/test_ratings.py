"""Who meets whom in a tournament, and the ratings that come of it."""

from collections import Counter
from itertools import combinations
from math import comb, log10

import numpy as np
import pytest

from burgernight.lab.tournament.ratings import ratings
from burgernight.lab.tournament.schedule import Schedule


@pytest.mark.parametrize(
    ("entrants", "seats", "rounds"), [(7, 2, 3), (4, 4, 10), (5, 4, 10), (7, 3, 60), (12, 5, 8), (30, 4, 10)]
)
def test_all_meet_about_equally_often_and_from_every_seat(entrants, seats, rounds):
    schedule = Schedule(entrants, seats, rounds, seed=1)
    tables = [schedule.game(number)[1] for number in range(schedule.games)]
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert len(meetings) == comb(entrants, 2)
    assert 0.8 * rounds * seats <= min(meetings.values()) <= max(meetings.values()) <= 1.4 * rounds * seats
    played = [Counter(table[seat] for table in tables) for seat in range(seats)]
    assert all(each == played[0] for each in played)
    assert max(played[0].values()) - min(played[0].values()) <= 3


def test_two_bots_differ_by_the_odds_of_their_games_and_one_drawn_game():
    better, worse = ratings(np.array([[[0, 75.0], [25, 0]]]), 2)
    assert better.value - worse.value == pytest.approx(400 * log10(75.5 / 25.5), abs=0.1)
    assert better.value + worse.value == pytest.approx(3000)


def test_a_strict_order_gives_finite_ratings_in_that_order():
    rated = ratings(np.stack([np.triu(np.full((30, 30), 200.0), 1)] * 5), 2)
    assert all(-1e5 < each.low < each.value < each.high < 1e5 for each in rated)
    assert [each.value for each in rated] == sorted({each.value for each in rated}, reverse=True)


@pytest.mark.parametrize(("seats", "luck_by_deal"), [(2, False), (2, True), (4, False)])
def test_intervals_cover_the_truth_also_when_a_deal_favours_a_bot(seats, luck_by_deal):
    rng, covered, schedule = np.random.default_rng(1), [], Schedule(6, seats, 20, seed=1)
    games = [schedule.game(number) for number in range(schedule.games)]
    for _ in range(40):
        ahead, luck = np.zeros((20, 6, 6)), rng.gumbel(size=(20, 6))
        for deal, table in games:
            scores = luck[deal, table] if luck_by_deal else rng.gumbel(size=seats)
            ahead[deal][np.ix_(table, table)] += scores[:, None] > scores
        covered += [each.low <= 1500 <= each.high for each in ratings(ahead, seats)]
    assert 0.92 <= np.mean(covered) < 1
