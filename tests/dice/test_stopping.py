"""Stopping banks the closed burgers, and is allowed only between rolls."""

from tests.dice.kitchen import THREE, Kitchen


def test_closed_burgers_are_banked_and_the_open_one_is_not():
    game = Kitchen(totals=[10, 0]).play("126 123 456 134 stop")
    assert game["totals"] == [19, 0]
    assert game.log[-1] == "Ann stops and banks 9 points, for a total of 19."


def test_the_next_player_starts_with_all_the_dice():
    game = Kitchen().play("126 122 stop")
    assert (game.burgers, game.open, game.waste, game["unused"]) == ([], "", 0, 15)


def test_a_turn_begins_with_a_roll():
    assert Kitchen().refusal("stop") == "Roll first: a turn begins with a roll."


def test_nobody_stops_with_the_dice_in_the_air():
    assert "'stop' is not a roll" in Kitchen().play("126 roll").refusal("stop")


def test_play_goes_clockwise():
    assert Kitchen(totals=[0] * 6).order_of_play(*[THREE] * 7) == "Ann Bo Cy Di Ed Flo Ann"
