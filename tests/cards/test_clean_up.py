"""A player with more than 5 Ingredients gives the excess away."""

from tests.cards.diner import Diner

MAT = "PPPP$8@Ann CCCC$8@Bo"


def test_five_can_be_kept():
    assert Diner(MAT, held=["PPPCC"]).play("move 1.1").active == "Bo"


def test_the_giver_picks_each_card_and_its_receiver_after_time_has_passed():
    game = Diner(MAT, held=["PPPCC"], seats=3).play("draw 1, draw 1")
    assert game.legal("give") == []
    game.play("move 1.1")
    assert game.legal() == [f"give {kind} to {seat}" for kind in ("cheese", "patty", "tomato") for seat in (1, 2)]
    game.play("give cheese to 2, give tomato to 1")
    assert ([game.held(name) for name in ("Ann", "Bo", "Cy")], game.active) == (["PPPCT", "T", "C"], "Bo")


def test_a_receiver_may_go_above_five_until_the_end_of_their_own_turn():
    game = Diner(MAT, held=["PPPCCC", "TTTTT"]).play("move 1.1, give cheese to 1")
    assert (game.held("Bo"), game.active, game["task"]) == ("CTTTTT", "Bo", "main")
    assert game.play("move 1.2").legal() == ["give cheese to 0", "give tomato to 0"]


def test_a_receiver_can_use_the_gift_and_so_keep_the_rest():
    game = Diner(MAT, held=["PPPCCC", "CCCTT"]).play("move 1.1, give cheese to 1, fulfil 2.1, move 1.2")
    assert (game.held("Bo"), game.active) == ("TT", "Ann")


def test_it_also_follows_a_turn_that_ends_on_an_empty_mat():
    assert Diner("P$2@Ann", held=["PTTTTTT"]).play("fulfil 1.1, end").legal() == ["give tomato to 1"]
