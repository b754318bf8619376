"""A turn that starts with an empty mat lays four Orders."""

from tests.cards.diner import NEW, TALL, Diner, cells


def test_the_player_picks_the_pile_for_each_of_four_orders():
    game = Diner("")
    assert game.legal() == ["lay 1", "lay 2", "lay 3"]
    assert game.refusal("draw 1").startswith("First refill the empty mat")
    game.play("lay 1, lay 3, lay 3, lay 3")
    assert (game.mat, game.pile_sizes) == (cells(f"{NEW} {NEW} {NEW} {NEW}"), [7, 8, 5])
    assert game["actions_left"] == 2


def test_one_order_anywhere_is_enough_to_need_no_refill():
    assert Diner(".\n.\n. . PC$4@Bo").legal("lay") == []


def test_they_count_as_there_from_the_start_of_the_turn():
    game = Diner("").play("lay 1, lay 1, lay 1, lay 1")
    assert game.legal("move") == []
    assert game.play("reserve 2.1").legal("reserve") == []


def test_the_tops_that_are_uncovered_trigger_nothing():
    game = Diner("", piles=["P C4 C4 C4 C4 P", TALL, TALL]).play("lay 1")
    assert (game["task"], game["space"]) == ("refill", "2.1")
    game.play("lay 1, lay 1, lay 1")
    assert (game["task"], game.pile_sizes) == ("main", [2, 8, 8])


def test_only_while_cards_last():
    game = Diner("", piles=["P", "", "C"]).play("lay 1")
    assert game.legal() == ["lay 3"]
    assert (game.play("lay 3").mat, game["task"]) == (cells(f"{NEW} {NEW}"), "main")


def test_with_no_cards_at_all_the_turn_goes_on_without_orders():
    assert Diner("", piles=["", "", ""]).legal() == ["draw special", "end"]


def test_a_mat_that_empties_during_a_turn_waits_for_the_next_turn():
    game = Diner("P$2@Ann", held=["P"]).play("fulfil 1.1")
    assert game.legal("lay") == []
    assert (game.play("end").active, game["task"]) == ("Bo", "refill")
