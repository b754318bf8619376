"""Up to two of the three actions, none twice."""

from itertools import permutations

import pytest

from tests.cards.diner import Diner

ACTIONS = ["draw 1, draw 1", "fulfil 1.1", "draw special"]


def ready_for_anything():
    return Diner("P$2@Ann C$2@Ann", held=["PC"], special_deck="table-swap table-swap")


@pytest.mark.parametrize(("first", "second"), list(permutations(ACTIONS, 2)))
def test_any_two_in_any_order_and_then_only_time_can_pass(first, second):
    game = ready_for_anything().play(first).play(second)
    assert game.legal() == game.legal("move") != []


@pytest.mark.parametrize(("action", "again"), list(zip(ACTIONS, ["draw 2", "fulfil 2.1", "draw special"], strict=True)))
def test_none_twice(action, again):
    assert ready_for_anything().play(action).refusal(again) == "You cannot take the same action twice in a turn."


def test_no_action_is_compulsory():
    assert ready_for_anything().play("move 1.1").active == "Bo"


def test_each_turn_has_its_own_two():
    game = ready_for_anything().play("draw 1, draw 1, draw special, move 1.1, draw 1, draw 1, draw special")
    assert (game.held("Bo"), len(game.hand("Bo"))) == ("TT", 1)


def test_play_goes_clockwise():
    game = Diner("P$2@Ann C$2@Ann", seats=4)
    assert [game.play(f"move 1.{row}").active for row in (1, 2, 3, 4)] == ["Bo", "Cy", "Di", "Ann"]
    assert game["turn"] == 4
