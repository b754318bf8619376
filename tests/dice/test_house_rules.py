"""The four house rules."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.games.dice.game import DICE
from tests.dice.kitchen import THREE, TWELVE_CLOSED, ZERO, Kitchen


def test_the_defaults():
    assert DICE.setup(2).rules == {"target": 50, "bust_at": 4, "final_round": "everyone", "noted_points": "at_risk"}


@pytest.mark.parametrize("target", [10, 100])
def test_target(target):
    assert Kitchen(totals=[target - 4, 0], target=target).play(THREE)["stage"] == "main"
    assert Kitchen(totals=[target - 3, 0], target=target).play(THREE)["stage"] == "final_round"


@pytest.mark.parametrize("limit", [3, 4, 5, 6])
def test_bust_at(limit):
    assert Kitchen(waste=limit - 2, bust_at=limit).play("122").active == "Ann"
    assert Kitchen(waste=limit - 1, bust_at=limit).play("122").active == "Bo"


def test_final_round_others_gives_the_starter_no_further_turn():
    game = Kitchen(totals=[0, 47, 0], final_round="others").play(f"{ZERO} {THREE}")
    assert game.order_of_play(ZERO, ZERO) == "Cy Ann"
    assert game.winners == ["Bo"]


def test_final_round_others_still_lets_the_starter_play_off_a_tie():
    game = Kitchen(totals=[47, 47], final_round="others").play(f"{THREE} {THREE}")
    assert game.order_of_play(THREE, ZERO) == "Ann Bo"
    assert game.winners == ["Ann"]


def test_safe_noted_points_survive_a_bust_but_later_burgers_do_not():
    game = Kitchen(noted_points="safe").play(f"{TWELVE_CLOSED} 122 346 234")
    assert game["totals"] == [12, 0]
    assert game.log[-1] == "Bust! Ann keeps the 12 noted points, for a total of 12."


def test_points_are_safe_only_once_they_are_noted():
    assert Kitchen(noted_points="safe").play("123 456 122 222")["totals"] == [0, 0]


@pytest.mark.parametrize(
    ("rule", "value"),
    [("target", 9), ("target", 101), ("bust_at", 2), ("bust_at", 7), ("final_round", "me"), ("noted_points", 1)],
)
def test_other_values_are_refused(rule, value):
    with pytest.raises(BadInput, match=f"The house rule '{rule}' must be"):
        DICE.setup(2, {rule: value})


@pytest.mark.parametrize("seats", [1, 7])
def test_the_game_is_for_2_to_6(seats):
    with pytest.raises(BadInput, match=f"Burger Dice is for 2 to 6 players, not {seats}"):
        DICE.setup(seats)
