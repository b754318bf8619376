"""A review's summary agrees with itself."""

import pytest

from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.reviewing import ReviewSheet
from burgernight.core.text import say
from burgernight.games.dice.game import DICE


@pytest.mark.parametrize(
    ("swings", "words", "luckiest"),
    [
        ([[0.1] * 3, [0.1, 0.1, -0.05]], ["very lucky", "lucky"], 0),
        ([[0.1] * 3, [0.1] * 3], ["very lucky", "very lucky"], None),
        ([[0.1, -0.1], [0.1, -0.09]], ["usual luck", "usual luck"], None),
    ],
)
def test_the_luck_is_called_even_only_if_all_have_the_same_word_for_it(swings, words, luckiest):
    match = Match(DICE.setup(2, {"target": 10}), [Player("Ann"), Player("Bo")])
    while not match.state.over:
        for entry in ("roll", "126", "stop"):
            match.play(entry)
    sheet = ReviewSheet(match)
    for seat, changes in enumerate(swings):
        for change in changes:
            sheet.add_luck(seat, change)
    review = sheet.review(True, [{"move": 0, "turn": 0, "chances": [0.5, 0.5]}])
    assert [say(player["luck_words"]) for player in review["players"]] == words
    assert review["luckiest"] == luckiest
