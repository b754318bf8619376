"""The solver and the review, once someone has resigned."""

import pytest

from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE
from burgernight.core.text import say
from burgernight.games.dice.game import DICE
from burgernight.games.dice.solver.graph import after
from tests.solver.tables import solved, table_after

COACH = DICE.coach()
RULES = {"target": 10}


def resigning(seats, seed, moments, version=None):
    """A game between random bots. `moments` has the seat that resigns after each number of moves."""
    match = Match(DICE.setup(seats, RULES, rules_version=version), [Player(f"P{seat}") for seat in range(seats)])
    state, rng = match.state, Rng(seed)
    while not state.over:
        if len(match.moves) in moments:
            match.resign(moments[len(match.moves)])
        match.push(rng.below(216) if state.actor == CHANCE else state.random_action(rng))
    return match


def test_the_hint_knows_that_stopping_wins():
    table = table_after([0, 6, 5, 18, 0], "126", seats=3, final_round="others", **RULES)
    table.resign(0)
    hint = COACH.hint(table.view(2))
    assert (say(hint["why"]), hint["chances"]["stop"], hint["exact"]) == ("Stopping now wins the game.", 1, True)


def test_two_who_are_left_play_the_exact_duel():
    table = table_after([], seats=3, **RULES)
    table.resign(0)
    table.totals[0] = 99
    first = solved(**RULES).duel().first_player
    assert solved(**RULES).chances(table) == pytest.approx([0, first, 1 - first])
    assert solved(**RULES).exact(table)


def test_exact_chances_are_the_mean_of_those_after_each_roll():
    solution, stages = solved(**RULES), set()
    starts = {"main": [3, 6], "final": [9, 3, 12], "last": [9, 12, 12, 0], "tie": [12, 12, 12, 0]}
    for banked in starts.values():
        for seat in range(3):
            table = table_after(banked, "123 245", seats=3, **RULES)
            table.resign(seat)
            rolling = after(table, table.read_move("roll"))
            outcomes = [solution.chances(after(rolling, roll)) for roll in range(216)]
            means = [sum(chances) / 216 for chances in zip(*outcomes, strict=True)]
            assert solution.chances(rolling) == pytest.approx(means, abs=1e-7)
            stages.add(table.stage)
    assert len(stages) == 3


@pytest.mark.parametrize("version", [1, 2])
def test_every_position_has_chances_and_a_hint(version):
    for seed in range(12):
        match = resigning(3, seed, {seed * 3: seed % 3, seed * 3 + 9: (seed + 1) % 3, 60: (seed + 2) % 3}, version)
        for table in match.positions():
            chances, racing = solved(**RULES).chances(table), table.in_the_race()
            assert sum(chances[seat] for seat in racing) == pytest.approx(sum(chances))
            if not table.over:
                assert sum(chances) == pytest.approx(1 if racing else 0)
            if table.actor >= 0:
                assert table.read_move(COACH.hint(table.view(table.actor))["action"]) in table.legal_actions()


def test_a_review_lists_the_decisions_before_resigning_and_adds_up():
    match = resigning(2, 3, {30: 0})
    review, unresigned = COACH.review(match), COACH.review(resigning(2, 3, {}))
    own = [each for each in review["decisions"] if each["seat"] == 0]
    assert own == [each for each in unresigned["decisions"] if each["seat"] == 0 and each["move"] < 30] != []
    ann, bo = review["players"]
    before = [(match.state_after(move), match.moves[move]) for move in range(30)]
    hints = [(COACH.hint(table.view(0))["chances"], move) for table, move in before if table.actor == 0]
    given_up = sum(max(chances.values()) - chances[move] for chances, move in hints)
    assert ann["error"] == pytest.approx(given_up + review["graph"][30]["chances"][0])
    assert review["start"][0] + ann["luck"] - ann["error"] - bo["luck"] + bo["error"] == pytest.approx(0, abs=1e-7)
    assert {tuple(point["chances"]) for point in review["graph"][31:]} == {(0, 1)}
    assert review["exact"]
