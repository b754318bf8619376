"""An undo stays within the player's own turn, and never goes past a roll or a newly seen card."""

import pytest

from burgernight.core.errors import IllegalMove
from tests.cards.diner import TALL, Diner, in_row
from tests.dice.kitchen import Kitchen


def test_the_placing_choice_can_be_taken_back_but_not_its_roll():
    game = Kitchen().play("123 156 next")
    game.match.undo()
    assert (game.legal, game.match.moves) == (["this", "next"], ["roll", "123", "roll", "156"])
    with pytest.raises(IllegalMove, match="nothing to take back"):
        game.match.undo()
    assert game.play("this").burgers == [5]


@pytest.mark.parametrize("moves", ["", "126", "234", "126 stop", "122 222", "123 156 next stop"])
def test_no_roll_and_no_finished_turn_can_be_taken_back(moves):
    assert not Kitchen().play(moves).match.can_undo()


def test_moves_come_back_one_at_a_time():
    game = Diner("P$2 C$2", held=["P"])
    start = game.view("Ann")
    reserved = game.play("reserve 1.1").view("Ann")
    game.play("fulfil 1.1").match.undo()
    assert (game.view("Ann"), game.dollars) == (reserved, [0, 0])
    game.match.undo()
    assert (game.view("Ann"), game.match.can_undo()) == (start, False)


@pytest.mark.parametrize(
    "gesture",
    [
        "play queue-jump",
        "play queue-jump, pick 1.1, pick 2.1",
        "play secret-sauce, pick 1.1, replace cheese",
        "play secret-sauce, pick 1.1, replace cheese, play big-spender, fulfil 1.1",
    ],
)
def test_a_special_comes_back_whole(gesture):
    game = Diner("PC$4@Ann L$2@Bo", held=["P"], hands=["queue-jump secret-sauce big-spender"])
    start = game.view("Ann")
    game.play(gesture).match.undo()
    assert (game.view("Ann"), game.match.moves) == (start, [])


@pytest.mark.parametrize("move", ["draw 1", "draw special", "fulfil 1.2", "move 1.2"])
def test_a_newly_seen_card_or_the_end_of_the_turn_fixes_all_before_it(move):
    assert not Diner(in_row(2, "P$2"), held=["P"]).play(f"reserve 1.2, {move}").match.can_undo()


def test_a_move_after_a_newly_seen_card_can_be_taken_back():
    game = Diner("P$2").play("draw 1, draw 1, reserve 1.1")
    game.match.undo()
    assert (game.mat, game.held(), game.match.can_undo()) == ({"1.1": "P$2"}, "TT", False)


def test_the_last_move_of_the_game_stands():
    game = Diner("P$2@Ann", piles=["", TALL, TALL], first="Bo").play("move 1.1")
    assert (game.active, game.match.can_undo()) == (None, False)
