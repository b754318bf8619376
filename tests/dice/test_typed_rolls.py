"""Refereeing from typed rolls."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.games.dice.rules.typed_rolls import referee
from tests.dice.kitchen import Kitchen


def scores(typed, **rules):
    match = Kitchen(**rules).match
    referee(match, typed)
    return match.state.scores()


@pytest.mark.parametrize(
    "typed",
    [
        "234 126 135 456 stop",
        "234,126, 135 ,456,stop,",
        "\n234\r\n126\r135\t456\n\nSTOP\n",
        '"234";"126";"135";"456";"Stop"',
        "234\u00a0126\u200b 135\u3000456 stop",
        "２３４，１２６，１３５，４５６，ｓｔｏｐ",
        "٢٣٤ ١٢٦ १३५ ४५६ stop",
    ],
)
def test_however_the_words_are_typed(typed):
    assert scores(typed) == [8, 0]


def test_a_bust_passes_the_turn_by_itself():
    assert scores("122 222 126 stop") == [0, 3]


def test_the_filling_goes_on_the_burger_being_closed_unless_next_follows():
    assert scores("123 156 stop") == scores("123 156 this stop") == [5, 0]
    assert scores("123 156 next stop") == [4, 0]
    assert scores("123 156 next 234 611 stop") == [10, 0]


def test_a_choice_left_open_at_the_end_gets_the_default():
    game = Kitchen()
    referee(game.match, "123 156")
    assert game.burgers == [5]


@pytest.mark.parametrize(
    ("typed", "place", "cause"),
    [
        ("126 127", "Line 1, word 2 ('127')", "three faces from 1 to 6"),
        ("126\n\n1 2 6", "Line 3, word 1 ('1')", "three faces"),
        ("1266", "Line 1, word 1 ('1266')", "three faces"),
        ("126\nstpo", "Line 2, word 1 ('stpo')", "or 'stop', or 'next'"),
        ("stop", "Line 1, word 1 ('stop')", "Roll first"),
        ("234 stop", "Line 1, word 2 ('stop')", "no bun is rolled again"),
        ("122 222 stop", "Line 1, word 3 ('stop')", "was a bust, which passes the turn by itself"),
        ("126 next", "Line 1, word 2 ('next')", "no filling to place"),
        ("234 next", "Line 1, word 2 ('next')", "no filling to place"),
        ("123 156 next next", "Line 1, word 4 ('next')", "no filling to place"),
        ("123 456 123 456 stop\n166 stop\n166 stop\n126", "Line 4, word 1 ('126')", "The game is over"),
        ("{key}", "Line 1, word 1 ('{key}'): Expected", "three faces"),
    ],
)
def test_a_mistake_is_named_with_its_place(typed, place, cause):
    with pytest.raises(BadInput) as caught:
        scores(typed, target=10)
    assert str(caught.value).startswith(place)
    assert cause in str(caught.value)
