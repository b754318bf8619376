"""Correcting what was entered for real dice."""

import pytest

from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.games.dice.game import DICE


@pytest.mark.parametrize(
    ("turn", "entry", "moves", "dropped"),
    [
        (1, "points 13", ["points 12", "points 13"], 0),
        (1, "points 12", ["points 12", "points 12"], 0),
        (1, "points 5", ["points 12", "points 5", "points 0"], 0),
        (0, "points 4", ["points 4", "points 3"], 0),
    ],
)
def test_the_turn_that_only_closed_a_won_game_stands_only_if_it_is_still_won(turn, entry, moves, dropped):
    match = Match(DICE.setup(2, {"target": 10}, real_dice=True), [Player("Ann"), Player("Bo")])
    for move in ("points 12", "points 3", "points 0"):
        match.play(move)
    assert DICE.companion.corrected(match, turn, [entry]) == (moves, dropped)
