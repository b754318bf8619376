"""Time passes: one Order moves down, and the turn ends."""

from tests.cards.diner import Diner, cells, in_row


def test_any_order_can_move_but_never_onto_another():
    game = Diner("""
        P$2@Ann  C$2@Bo  L$2
        T$2      .       .    PC$4@Ann
    """)
    assert game.legal("move") == ["move 1.2", "move 2.1", "move 3.1", "move 4.2"]


def test_it_moves_one_space_with_its_token_and_ends_the_turn():
    game = Diner("P$2@Bo").play("move 1.1")
    assert (game.mat, game.active) == (cells(in_row(2, "P$2@Bo")), "Bo")


def test_it_is_compulsory_unless_the_mat_is_empty():
    assert Diner("P$2@Bo").legal("end") == []
    assert Diner("P$2@Ann", held=["P"]).play("fulfil 1.1, end").active == "Bo"


def test_a_free_order_leaves_row_5_at_no_cost():
    game = Diner(in_row(5, "P$2 C$2@Ann L$2@Ann")).play("move 1.5")
    assert (game.mat, game.dollars) == (cells(in_row(5, ". C$2@Ann L$2@Ann")), [0, 0])


def test_row_5_does_not_lead_into_the_next_track():
    assert Diner(". C$2@Bo\n.\n.\n.\nP$2@Bo").play("move 1.5").mat == cells(". C$2@Bo")


def test_the_owner_of_a_reserved_one_gets_the_token_back_and_loses_a_dollar():
    game = Diner(in_row(5, "P$9@Bo C$2@Bo"), dollars=[3, 3]).play("move 1.5")
    assert (game.dollars, game.tokens("Bo")) == ([3, 2], 1)
    assert "The customer who wanted P$9 walks out, and Bo pays $1." in game.log


def test_the_fine_is_on_credit_if_need_be():
    game = Diner(in_row(5, "P$9@Bo C$4@Bo"), held=["", "C"]).play("move 1.5")
    assert game.dollars == [0, -1]
    assert game.play("fulfil 2.5").dollars == [0, 3]
