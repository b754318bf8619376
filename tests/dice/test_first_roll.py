"""The turn's first roll is repeated, at no cost, until it shows a bun. Later rolls never are."""

import pytest

from tests.dice.kitchen import THREE, Kitchen


def test_a_first_roll_with_no_bun_is_repeated_for_free_however_often():
    game = Kitchen().play("234 555 222 345 234 234")
    assert (game.active, game.waste, game["unused"], game.legal) == ("Ann", 0, 15, [])
    assert game.log[0] == "Ann rolls patty, ketchup and pickle. No bun, so the dice go again."


@pytest.mark.parametrize("roll", ["123", "623", "213", "263", "231", "236"])
def test_a_one_or_a_six_anywhere_is_a_bun(roll):
    assert Kitchen().play(roll).open == "bun patty ketchup"


def test_a_later_roll_with_no_bun_stands():
    assert Kitchen().play("126 234").waste == 3


def test_every_turn_has_its_own_first_roll():
    game = Kitchen().play(THREE).play("234")
    assert (game.active, game.waste) == ("Bo", 0)


def test_every_roll_of_three_dice_is_equally_likely():
    state = Kitchen().play("roll").match.state
    weights = {state.outcome_text(roll): weight for roll, weight in state.chance_outcomes()}
    assert weights == {a + b + c: 1 for a in "123456" for b in "123456" for c in "123456"}
