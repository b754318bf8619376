"""The levels below the solver: weaker in turn, and never senseless."""

import subprocess
import sys
from itertools import pairwise

import pytest

import burgernight as bn
from burgernight.core.rng import Rng
from burgernight.games.dice.game import DICE
from burgernight.games.dice.rules.play import ROLL, STOP
from tests.conformance import random_rules
from tests.solver.tables import table_after

SLIPPING = DICE.levels[:6]


def choices(level, table):
    return {table.action_text(DICE.bot(level, Rng(seed)).choose(table.view(table.actor))) for seed in range(100)}


@pytest.mark.parametrize(("worse", "better"), list(pairwise(DICE.levels[:7:2])))
def test_a_level_beats_the_one_two_below(worse, better):
    assert 0.6 < bn.play_match("dice", [better, worse], 200, seed=1)[0] < 0.85


@pytest.mark.parametrize("level", SLIPPING)
def test_it_is_now_timid_and_now_greedy(level):
    safe, risky = table_after([], "126"), table_after([], "126 126 126 222")
    assert (choices("normal", safe), choices("normal", risky)) == ({"roll"}, {"stop"})
    assert choices(level, safe) == choices(level, risky) == {"roll", "stop"}


@pytest.mark.parametrize("level", SLIPPING)
def test_it_never_looks_broken(level):
    rng, seen = Rng(level), set()
    bot = DICE.bot(level, rng)
    for seats in [*DICE.seats] * 5:
        table = DICE.setup(seats, random_rules(DICE, seats, rng, {"target": 20})).start()
        while not table.over:
            action = bot.choose(table.view(table.actor))
            if STOP in table.legal_actions():
                if table.stopping_wins():
                    seen.add("a sure win")
                    assert action == STOP
                elif table.stopping_loses() or table.points() == 0:
                    seen.add("a sure loss" if table.points() else "nothing")
                    assert action == ROLL
            table.push(action)
            table.settle(rng)
    assert seen == {"a sure win", "a sure loss", "nothing"}


def test_no_level_risks_a_fine_turn_against_the_odds():
    table = table_after([], "126 " * 6 + "222")
    assert all(choices(level, table) == {"stop"} for level in SLIPPING)


def test_the_quick_levels_of_both_games_play_without_numpy():
    program = """
import sys
sys.modules["numpy"] = None
import burgernight as bn
bn.play_match("dice", [f"level{n}" for n in range(2, 8)], 1)
bn.play_match("dice", ["level1", "easy"], 1)
bn.play_match("cards", [f"level{n}" for n in range(1, 5)], 1)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
