"""Fulfilling an Order."""

from tests.cards.diner import Diner, cells, in_row


def test_the_order_and_its_ingredients_go_and_the_token_and_the_value_come():
    game = Diner(in_row(4, "PPC$6@Ann L$2@Bo"), held=["PPPCT"]).play("fulfil 1.4")
    assert (game.mat, game.held(), game.tokens()) == (cells(in_row(4, ". L$2@Bo")), "PT", 2)
    assert (game.dollars, game["discarded"]) == ([6, 0], 4)
    assert game.log[0] == "Ann serves PPC$6 for $6."


def test_only_an_order_that_the_player_has_reserved():
    assert Diner("P$2 P$2@Bo P$2@Ann", held=["P"]).legal("fulfil") == ["fulfil 3.1"]


def test_a_double_ingredient_takes_two_cards():
    assert Diner("PPC$6@Ann", held=["PCC"]).legal("fulfil") == []


def test_an_order_can_be_reserved_collected_and_fulfilled_in_one_turn():
    assert Diner("TT$3").play("draw 1, draw 1, reserve 1.1, fulfil 1.1").dollars == [5, 0]
