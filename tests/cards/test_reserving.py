"""Reserving: the duty, the one reservation of a turn, and Orders that appear during it."""

from tests.cards.diner import NEW, TALL, Diner, cells, in_row

CALLS_TRACK_4 = ["P C4 T T T", TALL, TALL]


def test_a_token_goes_on_any_free_order_and_costs_no_action():
    game = Diner("""
        PC$4  PL$3@Bo  .
        .     .        CT$2
    """)
    assert game.legal("reserve") == ["reserve 1.1", "reserve 3.2"]
    game.play("reserve 3.2")
    assert (game.mat["3.2"], game.tokens(), game["actions_left"]) == ("CT$2@Ann", 1, 2)


def test_the_duty_can_be_met_at_any_time_before_time_passes():
    game = Diner("PC$4").play("draw 1, draw 1, draw special")
    assert game.legal("move") == []
    assert game.play("reserve 1.1, move 1.1").active == "Bo"


def test_one_free_token_is_enough_for_the_duty():
    assert Diner("PC$4@Ann PL$3").legal("move") == []


def test_no_duty_without_a_free_order():
    assert Diner("PC$4@Bo").play("move 1.1").active == "Bo"


def test_a_token_that_comes_back_may_be_used_but_need_not():
    game = Diner("P$2@Ann C$2@Ann L$2", held=["P"])
    assert game.legal("reserve") == []
    game.play("fulfil 1.1")
    assert game.legal("reserve") == ["reserve 3.1"]
    assert game.legal("move") == ["move 2.1", "move 3.1"]


def test_a_turn_allows_one_reservation_even_if_that_order_is_fulfilled():
    game = Diner("P$2 C$2", held=["P"]).play("reserve 1.1")
    assert game.legal("reserve") == []
    assert game.play("fulfil 1.1").legal("reserve") == []


def test_an_order_that_appeared_during_the_turn_may_be_reserved_too():
    game = Diner("P$2 C$2", piles=CALLS_TRACK_4).play("reserve 1.1, draw 1, lay 2, draw 2")
    assert game.legal("reserve") == ["reserve 4.1"]
    assert game.play("reserve 4.1").mat == cells(f"P$2@Ann C$2 . {NEW}@Ann")


def test_a_new_order_meets_the_duty_and_leaves_the_one_reservation():
    game = Diner("P$2 C$2", piles=CALLS_TRACK_4).play("draw 1, lay 2, draw 2, reserve 4.1")
    assert game.legal("move") == ["move 1.1", "move 2.1", "move 4.1"]
    assert game.legal("reserve") == ["reserve 1.1", "reserve 2.1"]


def test_a_new_order_creates_no_duty():
    assert Diner("P$2@Bo", piles=CALLS_TRACK_4).play("draw 1, lay 2, draw 2, move 4.1").active == "Bo"


def test_an_order_stays_new_when_it_moves():
    game = Diner("P$2 C$2", piles=CALLS_TRACK_4, hands=["queue-jump"])
    game.play("reserve 1.1, draw 1, lay 2, draw 2, play queue-jump, pick 4.1, pick 2.1")
    assert game.legal("reserve") == ["reserve 2.1"]


def test_an_order_is_new_for_one_turn_only():
    game = Diner("P$2@Ann C$2@Ann L$2", piles=CALLS_TRACK_4).play("draw 1, lay 2, draw 2, move 1.1")
    assert game.play("reserve 3.1").legal("reserve") == []


def test_a_duty_that_cannot_be_met_lapses_and_does_not_come_back():
    game = Diner(in_row(5, "P$2 C$2@Bo"), hands=["hangry-customer"], piles=CALLS_TRACK_4)
    game.play("play hangry-customer, pick 1.5")
    assert game.legal("move") == ["move 2.5"]
    assert game.play("draw 1, lay 2, draw 2").legal("move") == ["move 2.5", "move 4.1"]


def test_the_duty_stays_while_another_order_is_free():
    game = Diner(in_row(5, "P$2 C$2"), hands=["hangry-customer"]).play("play hangry-customer, pick 1.5")
    assert game.legal("move") == []


def test_a_reservation_cannot_be_withdrawn():
    assert Diner("P$2@Ann C$2@Ann").legal() == ["draw 1", "draw 2", "draw 3", "draw special", "move 1.1", "move 2.1"]
