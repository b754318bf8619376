"""Secret Sauce and Big Spender, which are played as part of fulfilling an Order, and add up."""

import pytest

from tests.cards.diner import Diner, in_row

SAUCE = "play secret-sauce"
SPENDER = "play big-spender"


def test_sauce_stands_in_for_the_missing_ingredient():
    game = Diner("PC$4@Ann", held=["PT"], hands=["secret-sauce"]).play(f"{SAUCE}, pick 1.1")
    assert game.legal() == ["replace cheese"]
    game.play("replace cheese, fulfil 1.1")
    assert (game.held(), game.dollars, game["used_specials"], game["actions_left"]) == ("T", [6, 0], 1, 1)


def test_sauce_can_save_an_ingredient_that_the_player_holds():
    game = Diner("PC$4@Ann", held=["PC"], hands=["secret-sauce"]).play(f"{SAUCE}, pick 1.1")
    assert game.legal() == ["replace cheese", "replace patty"]
    assert game.play("replace patty, fulfil 1.1").held() == "P"


def test_two_sauces_make_a_whole_burger_and_a_third_has_no_use():
    game = Diner("PP$4@Ann", hands=["secret-sauce " * 3]).play(f"{SAUCE}, pick 1.1, replace patty")
    assert game.legal() == [SAUCE]
    assert game.play(f"{SAUCE}, replace patty").legal() == ["fulfil 1.1"]
    assert game.refusal(SAUCE) == "This Order has no Ingredient left to stand in for."
    assert game.play("fulfil 1.1").hand() == ["secret-sauce"]


def test_only_orders_that_can_be_completed_are_offered():
    game = Diner("PCL$5@Ann PC$4@Ann P$2@Bo P$2", held=["P"], hands=["secret-sauce"]).play(SAUCE)
    assert game.legal() == ["pick 2.1"]


def test_big_spenders_add_a_dollar_each():
    game = Diner("P$4@Ann", held=["P"], hands=["big-spender " * 2]).play(f"{SPENDER}, pick 1.1, {SPENDER}, fulfil 1.1")
    assert (game.dollars, game["used_specials"]) == ([4 + 2 + 2, 0], 2)


@pytest.mark.parametrize(
    "moves", [f"{SPENDER}, pick 1.1, {SAUCE}, replace cheese", f"{SAUCE}, pick 1.1, replace cheese, {SPENDER}"]
)
def test_the_two_combine_in_either_order(moves):
    game = Diner("PC$4@Ann", held=["P"], hands=["secret-sauce big-spender"])
    assert game.play(moves).play("fulfil 1.1").dollars == [7, 0]


def test_an_order_once_begun_is_finished_before_anything_else():
    game = Diner("P$4@Ann C$4@Ann", held=["PC"], hands=["big-spender rush-delivery"]).play(f"{SPENDER}, pick 1.1")
    assert game.legal() == ["fulfil 1.1"]
    assert game.refusal("fulfil 2.1") == "You are in the middle of serving another Order."
    assert game.refusal("draw 1") == game.refusal("play rush-delivery") == "First finish serving your Order."


def test_nothing_carries_over_to_the_next_order():
    game = Diner("PC$4@Ann PC$4@Bo", held=["P", "PC"], hands=["secret-sauce big-spender"])
    game.play(f"{SAUCE}, pick 1.1, replace cheese, {SPENDER}, fulfil 1.1, move 2.1, fulfil 2.2")
    assert (game.dollars, game.held("Bo")) == ([7, 4], "")


@pytest.mark.parametrize("special", ["secret-sauce", "big-spender"])
def test_neither_is_offered_unless_an_order_can_be_fulfilled(special):
    assert Diner("P$2 P$2@Bo", held=["P"], hands=[special]).legal("play") == []
    assert Diner("PCL$5@Ann", held=["P"], hands=[special]).legal("play") == []
    for spent in ["fulfil 1.1", "draw 1, draw 1, draw special"]:
        game = Diner("P$2@Ann P$2@Ann", held=["PP"], hands=[special]).play(spent)
        assert game.legal(f"play {special}") == []


def test_a_spent_sauce_is_discarded_in_time_for_the_tip():
    game = Diner(in_row(4, "P$2@Ann"), hands=["secret-sauce"], special_deck="")
    assert game.play(f"{SAUCE}, pick 1.4, replace patty, fulfil 1.4").hand() == ["secret-sauce"]


def test_a_sauce_of_amount_2_stands_in_for_two():
    game = Diner("PCL$5@Ann", held=["P"], hands=["secret-sauce"], amounts={"secret-sauce": 2})
    assert game.play(f"{SAUCE}, pick 1.1").legal() == ["replace cheese", "replace lettuce"]
    assert game.play("replace lettuce").legal() == ["replace cheese"]
    assert game.play("replace cheese, fulfil 1.1").dollars == [7, 0]


def test_a_sauce_stops_when_the_recipe_runs_out():
    game = Diner("P$2@Ann", hands=["secret-sauce"], amounts={"secret-sauce": 3})
    assert game.play(f"{SAUCE}, pick 1.1, replace patty").legal() == ["fulfil 1.1"]


def test_a_bonus_of_amount_3_pays_three():
    game = Diner("P$4@Ann", held=["P"], hands=["big-spender"], amounts={"big-spender": 3})
    assert game.play(f"{SPENDER}, pick 1.1, fulfil 1.1").dollars == [9, 0]
