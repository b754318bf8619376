"""Rush Delivery, Sticky Fingers and Health Inspector."""

import pytest

from tests.cards.diner import NEW, TALL, Diner

MAT = "PC$4@Ann"
AIMED_AT_OTHERS = ["sticky-fingers", "health-inspector"]


def test_rush_delivery_draws_one_from_any_pile():
    game = Diner(MAT, hands=["rush-delivery"], piles=[TALL, "C T", TALL]).play("play rush-delivery, draw 2")
    assert (game.held(), game["task"], game["actions_left"]) == ("C", "main", 2)


def test_rush_delivery_can_bring_a_new_order():
    game = Diner(MAT, hands=["rush-delivery"], piles=["C T3 T", TALL, TALL]).play("play rush-delivery, draw 1, lay 2")
    assert (game.mat["3.1"], game["task"]) == (NEW, "main")


def test_rush_delivery_needs_a_card():
    game = Diner(MAT, hands=["rush-delivery"], piles=["", "", ""])
    assert game.refusal("play rush-delivery") == "All three piles are empty."


@pytest.mark.parametrize(("pile", "held"), [("P C L T", "PCL"), ("P C", "PC")])
def test_a_draw_of_amount_3_takes_three_while_they_last(pile, held):
    game = Diner(MAT, hands=["rush-delivery"], piles=[pile, "", ""], amounts={"rush-delivery": 3})
    game.play("play rush-delivery" + ", draw 1" * len(held))
    assert (game.held(), game["task"], game["used_specials"]) == (held, "main", 1)


@pytest.mark.parametrize(("special", "held", "discarded"), [("sticky-fingers", "PC", 0), ("health-inspector", "P", 1)])
def test_the_player_picks_any_ingredient_of_another_player(special, held, discarded):
    game = Diner(MAT, held=["P", "CCL", "T"], hands=[special], seats=3).play(f"play {special}")
    assert game.legal() == ["pick cheese from 1", "pick lettuce from 1", "pick tomato from 2"]
    game.play("pick cheese from 1")
    assert (game.held(), game.held("Bo"), game["discarded"], game["task"]) == (held, "CL", discarded, "main")


@pytest.mark.parametrize("special", AIMED_AT_OTHERS)
def test_somebody_else_must_have_an_ingredient(special):
    assert Diner(MAT, held=["P"], hands=[special]).refusal(f"play {special}") == "Nobody else has an Ingredient."


@pytest.mark.parametrize("special", AIMED_AT_OTHERS)
def test_an_amount_of_2_takes_two_while_they_last(special):
    game = Diner(MAT, held=["", "CC", "T"], hands=[f"{special} {special}"], seats=3, amounts={special: 2})
    game.play(f"play {special}, pick cheese from 1, pick tomato from 2")
    assert (game.held("Bo"), game.held("Cy"), game["task"]) == ("C", "", "main")
    assert (game.play(f"play {special}, pick cheese from 1")["task"], game["used_specials"]) == ("main", 2)
