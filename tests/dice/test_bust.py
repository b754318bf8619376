"""Four or more dice in the waste is a bust."""

from itertools import product

import pytest

from tests.dice.kitchen import Kitchen

BURGERS = ["", "bun", "bun patty", "bun patty cheese", "bun ketchup pickle cheese", "bun patty ketchup pickle cheese"]
ROLLS_THAT_BUST = {
    1: [64, 8, 1, 8, 27, 64],
    2: [72, 12, 28, 70, 118, 160],
    3: [96, 72, 126, 156, 168, 168],
}


def test_three_in_the_waste_is_safe():
    game = Kitchen().play("126 234")
    assert (game.active, game.waste, game["points"]) == ("Ann", 3, 3)


def test_a_bust_scores_nothing_keeps_the_total_and_passes_the_turn():
    game = Kitchen(totals=[7, 0]).play("126 234 122")
    assert (game.active, game["totals"], game.waste, game.open) == ("Bo", [7, 0], 0, "")
    assert game.log[-1] == "Bust! The waste is full, and Ann scores nothing."


def test_a_roll_that_closes_a_burger_can_still_bust():
    game = Kitchen(open="bun patty", waste=3).play("633")
    assert game["sheet"] == [(0, 0, True, "main")]


@pytest.mark.parametrize("waste", ROLLS_THAT_BUST)
def test_the_table_of_bust_counts(waste):
    rolls = ["".join(faces) for faces in product("123456", repeat=3)]
    counts = [sum(Kitchen(open=burger, waste=waste).play(roll).active == "Bo" for roll in rolls) for burger in BURGERS]
    assert counts == ROLLS_THAT_BUST[waste]
