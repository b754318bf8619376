"""The game that the rules give to check against."""

from tests.dice.kitchen import Kitchen


def test_three_turns_score_12_5_and_0():
    game = Kitchen().play("234 626 135 456 635 135")
    assert (game.burgers, game.waste) == ([3, 5, 4], 3)

    game.play("stop 645 125 133 242")
    assert (game.burgers, len(game.open.split()), game.waste) == ([5], 4, 3)

    game.play("stop 166 341")
    assert (game.burgers, game.waste) == ([4], 2)

    game.play("235")
    assert game["sheet"] == [(0, 12, False, "main"), (1, 5, False, "main"), (0, 0, True, "main")]
    assert game["totals"] == [12, 5]
