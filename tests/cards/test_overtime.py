"""Overtime: the third action, offered once two are taken and the third is possible."""

from itertools import permutations

import pytest

from tests.cards.diner import Diner

DRAW, FULFIL, SPECIAL = "draw 1, draw 1", "fulfil 1.1", "draw special"
MAT = "P$2@Ann C$2@Ann"
NO_THIRD = "There is no further action that you could take."


@pytest.mark.parametrize(("first", "second", "third"), list(permutations([DRAW, FULFIL, SPECIAL])))
def test_it_gives_the_third_action_and_never_a_fourth(first, second, third):
    game = Diner(MAT, held=["PC"], hands=["overtime overtime"]).play(first)
    assert game.refusal("play overtime").startswith("Take your two actions first")
    game.play(second).play("play overtime")
    assert game.refusal("play overtime") == "You may already take your third action."
    game.play(third)
    assert (game.legal(), game.refusal("play overtime")) == (["move 2.1"], NO_THIRD)


def test_it_repeats_no_action():
    game = Diner(MAT, held=["PC"], hands=["overtime"]).play(f"{DRAW}, {FULFIL}, play overtime")
    assert game.legal() == ["draw special", "move 2.1"]


def test_it_is_not_offered_when_the_third_action_is_impossible():
    nothing_to_serve = Diner(MAT, hands=["overtime"]).play(f"{DRAW}, {SPECIAL}")
    no_cards = Diner(MAT, held=["P"], hands=["overtime"], piles=["", "", ""]).play(f"{FULFIL}, {SPECIAL}")
    no_specials = Diner(MAT, held=["P"], hands=["overtime"], special_deck="").play(f"{FULFIL}, {DRAW}")
    assert [game.refusal("play overtime") for game in (nothing_to_serve, no_cards, no_specials)] == [NO_THIRD] * 3


def test_an_order_that_sauce_can_complete_counts_as_possible():
    game = Diner(MAT, hands=["overtime secret-sauce"]).play(f"{DRAW}, {SPECIAL}, play overtime")
    assert game.play("play secret-sauce, pick 1.1, replace patty, fulfil 1.1").dollars == [4, 0]


def test_an_unused_third_action_is_not_passed_on():
    game = Diner(MAT, held=["P"], hands=["overtime"]).play(f"{DRAW}, {SPECIAL}, play overtime, move 1.1")
    assert game["actions_left"] == 2
