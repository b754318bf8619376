"""The tip of each row."""

import pytest

from tests.cards.diner import NEW, TALL, Diner, in_row


def served_in(row, **position):
    return Diner(in_row(row, ". P$4@Ann"), held=["P"], **position).play(f"fulfil 2.{row}")


@pytest.mark.parametrize(("row", "dollars", "specials"), [(1, 2, 0), (2, 0, 2), (4, 0, 1), (5, 0, 2)])
def test_the_fixed_tips(row, dollars, specials):
    game = served_in(row)
    assert (game.dollars, len(game.hand()), game["task"]) == ([4 + dollars, 0], specials, "main")


def test_row_3_is_a_dollar_or_two_ingredients():
    assert served_in(3).legal() == ["tip dollar", "tip ingredients"]
    money, food = served_in(3).play("tip dollar"), served_in(3).play("tip ingredients, draw 1, draw 3")
    assert (money.dollars, money.held()) == ([5, 0], "")
    assert (food.dollars, food.held(), food["task"]) == ([4, 0], "TT", "main")


def test_a_tip_uses_up_no_action():
    assert served_in(3).play("tip ingredients, draw 1, draw 1, draw 2, draw 2").held() == "TTTT"
    assert len(served_in(2).play("draw special").hand()) == 3


def test_a_tip_of_ingredients_can_bring_a_new_order():
    game = served_in(3, piles=["P C2 T", TALL, TALL]).play("tip ingredients, draw 1, lay 2, draw 2")
    assert game.mat == {"2.1": NEW}


def test_row_3_gives_what_cards_there_are():
    game = served_in(3, piles=["C", "", ""]).play("tip ingredients, draw 1")
    assert (game.held(), game.dollars, game["task"]) == ("C", [4, 0], "main")


def test_with_all_piles_empty_row_3_pays_a_dollar():
    game = served_in(3, piles=["", "", ""])
    assert game.legal() == ["tip dollar"]
    assert game.play("tip dollar").dollars == [5, 0]


@pytest.mark.parametrize(("row", "left", "dollars"), [(2, 0, 2), (2, 1, 1), (4, 0, 1), (5, 0, 2), (5, 1, 1), (5, 2, 0)])
def test_a_dollar_for_each_special_that_cannot_be_drawn(row, left, dollars):
    game = served_in(row, special_deck="overtime " * left)
    assert (game.dollars, len(game.hand())) == ([4 + dollars, 0], left)
