"""Rolling on with fewer than three unused dice notes the points, and the closed burgers give their dice back."""

import json

from burgernight.games.dice.game import DICE
from tests.dice.kitchen import TWELVE_CLOSED, Kitchen


def test_three_unused_dice_are_enough():
    game = Kitchen().play(f"{TWELVE_CLOSED} 122")
    assert (game["noted"], game.burgers, game["unused"]) == (0, [6, 6], 0)


def test_only_closed_burgers_give_their_dice_back():
    game = Kitchen().play(f"{TWELVE_CLOSED} 122 roll")
    assert (game["noted"], game.burgers, game.open, game.waste, game["unused"]) == (12, [], "bun patty", 1, 12)
    assert game.log[-1] == "The dice ran out. Ann has 12 points noted, and the closed burgers' dice come back."


def test_one_or_two_unused_dice_are_too_few():
    game = Kitchen().play("126 126 126 123 611 234")
    assert (game["noted"], game.open, game.waste) == (13, "bun patty ketchup pickle", 1)
    game.play("156 this 234 156 next")
    assert (game["noted"], game["unused"]) == (13, 1)
    assert game.play("roll")["noted"] == 24


def test_stopping_banks_noted_and_newly_closed_points():
    assert Kitchen().play(f"{TWELVE_CLOSED} 122 346 stop")["totals"] == [17, 0]


def test_a_later_bust_loses_the_noted_points():
    game = Kitchen().play(f"{TWELVE_CLOSED} 122 222")
    assert (game.active, game["totals"], game["noted"]) == ("Bo", [0, 0], 0)


def test_the_roll_after_running_out_is_not_a_first_roll():
    assert Kitchen().play(f"{TWELVE_CLOSED} 126 234").waste == 3


def test_the_lesson_explains_it_straight_after_a_turn_in_which_it_happened():
    lesson = json.loads(DICE.lesson.read_text("utf-8"))
    kitchen, told = Kitchen(**lesson["rules"]), [words for _, words in lesson["script"]]
    notes = [note for move, _ in lesson["script"][: told.index("ran_out")] for note in kitchen.match.play(move)]
    assert [note[0] for note in notes[-4:]] == ["dice.noted", "dice.rolled", "dice.placed", "dice.banked"]
