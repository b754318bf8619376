"""Hangry Customer, Queue Jump and Table Swap."""

import pytest

from tests.cards.diner import Diner, cells, in_row

MAT = """
    P$2@Ann  C$3@Bo
    L$4      .
    .        .       T$5@Cy
"""


def holding(special, mat=MAT, **position):
    return Diner(mat, hands=[special], seats=3, **position)


def test_hangry_customer_moves_an_order_as_time_does_but_the_turn_goes_on():
    game = holding("hangry-customer").play("play hangry-customer")
    assert game.legal() == ["pick 1.2", "pick 2.1", "pick 3.3"]
    assert game.play("pick 2.1").mat == cells("""
        P$2@Ann  .
        L$4      C$3@Bo
        .        .       T$5@Cy
    """)
    assert (game.active, game["task"], game.legal("end")) == ("Ann", "main", [])


def test_hangry_customer_can_make_a_customer_walk_out():
    game = holding("hangry-customer", in_row(5, "P$2@Bo")).play("play hangry-customer, pick 1.5")
    assert (game.mat, game.dollars, game.tokens("Bo"), game.legal("end")) == ({}, [0, -1, 0], 2, ["end"])


def test_hangry_customer_needs_an_order():
    game = holding("hangry-customer", "P$2@Ann", held=["P"]).play("fulfil 1.1")
    assert game.refusal("play hangry-customer") == "There is no Order on the mat."


@pytest.mark.parametrize(("row", "left"), [(1, {"1.4": "P$2@Bo"}), (4, {})])
def test_a_hurry_of_amount_3_makes_three_moves_while_orders_last(row, left):
    game = holding("hangry-customer", in_row(row, "P$2@Bo"), amounts={"hangry-customer": 3})
    game.play("play hangry-customer")
    for step in range(row, min(row + 3, 6)):
        game.play(f"pick 1.{step}")
    assert (game.mat, game["task"], game["used_specials"]) == (left, "main", 1)


def test_queue_jump_swaps_two_orders_with_their_tokens():
    game = holding("queue-jump").play("play queue-jump, pick 3.3")
    assert game.legal() == ["pick 1.1", "pick 1.2", "pick 2.1"]
    assert game.play("pick 1.1").mat == cells("""
        T$5@Cy  C$3@Bo
        L$4     .
        .       .       P$2@Ann
    """)


def test_the_tip_is_that_of_the_new_row():
    game = holding("queue-jump", "C$3@Bo\nP$2@Ann", held=["P"])
    assert game.play("play queue-jump, pick 1.1, pick 1.2, fulfil 1.1").dollars == [4, 0, 0]


def test_queue_jump_needs_two_orders():
    assert holding("queue-jump", "P$2@Ann").refusal("play queue-jump") == "That takes two Orders on the mat."


def test_table_swap_swaps_one_own_token_with_another_players():
    game = holding("table-swap").play("play table-swap")
    assert game.legal() == ["pick 1.1"]
    assert game.play("pick 1.1").legal() == ["pick 2.1", "pick 3.3"]
    assert game.play("pick 3.3").mat == cells("""
        P$2@Cy  C$3@Bo
        L$4     .
        .       .       T$5@Ann
    """)
    assert [game.tokens(name) for name in ("Ann", "Bo", "Cy")] == [1, 1, 1]


def test_table_swap_is_not_a_reservation():
    game = holding("table-swap").play("play table-swap, pick 1.1, pick 2.1")
    assert (game.legal("move"), game.legal("reserve")) == ([], ["reserve 1.2"])


@pytest.mark.parametrize("mat", ["P$2@Ann C$2@Ann L$2", "P$2@Bo C$2@Cy L$2"])
def test_table_swap_needs_a_token_of_each(mat):
    reason = holding("table-swap", mat).refusal("play table-swap")
    assert reason == "You and another player must each have reserved an Order."
