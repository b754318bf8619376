"""A revealed track card brings a new Order to its track, if row 1 is empty there."""

from tests.cards.diner import NEW, TALL, Diner, cells

MAT = """
    PC$4@Ann  .
    .         PL$3@Ann
"""


def with_pile(pile, second=TALL):
    return Diner(MAT, piles=[pile, second, TALL])


def test_the_player_picks_the_pile_at_once_even_between_two_draws():
    game = with_pile("P C2 T").play("draw 1")
    assert game.legal() == ["lay 1", "lay 2", "lay 3"]
    game.play("lay 3")
    assert (game.mat, game.pile_sizes) == (cells(MAT) | {"2.1": NEW}, [2, 8, 7])
    assert game.legal() == ["draw 1", "draw 2", "draw 3"]


def test_the_second_draw_can_bring_one_too():
    assert with_pile("P P C3 T").play("draw 1, draw 1, lay 2").mat["3.1"] == NEW


def test_nothing_comes_if_row_1_is_taken():
    assert with_pile("P C1 T").play("draw 1").legal("lay") == []


def test_a_track_card_that_was_already_on_top_triggers_nothing():
    assert with_pile("C2 T T").play("draw 2, draw 1").mat == cells(MAT)


def test_the_track_card_itself_can_be_the_order():
    assert with_pile("P C2 T T").play("draw 1, lay 1, draw 1").held() == "PT"


def test_the_top_that_laying_uncovers_is_checked_in_the_same_way():
    game = with_pile("P C2 T", "P L3 L4 T T").play("draw 1, lay 2, lay 2, lay 2")
    assert game.mat == cells(MAT) | {"2.1": NEW, "3.1": NEW, "4.1": NEW}
    assert game["task"] == "draw"


def test_the_card_is_laid_before_the_uncovered_top_is_checked():
    assert with_pile("P C2 T", "P L2 T").play("draw 1, lay 2")["task"] == "draw"


def test_a_track_card_does_not_wait_for_its_row_to_empty():
    game = Diner("P$2@Ann C$2@Ann", piles=["P C1 T", TALL, TALL]).play("draw 1, draw 2, fulfil 1.1")
    assert game.mat == cells(". C$2@Ann")
