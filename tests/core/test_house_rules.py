"""What both games' house rules share: head starts, presets, and how they are stored."""

import json

import pytest

from burgernight import Game
from burgernight.core.errors import BadInput
from burgernight.core.text import catalogue
from burgernight.games import GAMES

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


@every_game
@pytest.mark.parametrize("given", ["0,5,1", " 0, 5 ,1 ", "0;5;1", "0，5，1", [0, 5, 1], (0, "5", 1)])
def test_a_head_start_is_each_seats_first_score(game, given):
    setup = game.setup(3, {"head_start": given})
    assert (setup.rules["head_start"], setup.start().scores()) == ("0,5,1", [0, 5, 1])


@every_game
@pytest.mark.parametrize("given", ["0,0", "", [0, 0]])
def test_zeros_are_no_head_start(game, given):
    assert game.setup(2, {"head_start": given}) == game.setup(2)


@every_game
@pytest.mark.parametrize("given", ["5", 5, "0,5,0", "0,0,0", "0,5,", [], {"0": 5}])
def test_every_seat_needs_an_amount(game, given):
    with pytest.raises(BadInput, match="needs an amount for each of the 2 seats, such as 0,5"):
        game.setup(2, {"head_start": given})


@pytest.mark.parametrize(("name", "rules", "most"), [("cards", {}, 20), ("dice", {}, 25), ("dice", {"target": 11}, 5)])
def test_its_limit(name, rules, most):
    assert GAMES[name].setup(2, rules | {"head_start": [most, 0]}).start().scores() == [most, 0]
    for amount in (most + 1, -1, 1.5, True, "", "five", None):
        with pytest.raises(BadInput, match=f"a whole number from 0 to {most},"):
            GAMES[name].setup(2, rules | {"head_start": [amount, 0]})


@every_game
@pytest.mark.parametrize(
    ("order", "scores"),
    [([1, 2, 0], [5, 1, 0]), ([2, 1], [1, 5]), ([1, None, 0, 2], [5, 0, 0, 1]), ([0, None], [0, 0])],
)
def test_a_head_start_follows_its_player(game, order, scores):
    moved = game.setup(3, {"head_start": "0,5,1"}).reseated(order)
    assert moved == game.setup(len(order), {"head_start": scores})


@pytest.mark.parametrize(
    ("name", "released"),
    [
        ("cards", {"dollars": "hidden"}),
        ("dice", {"target": 50, "bust_at": 4, "final_round": "everyone", "noted_points": "at_risk"}),
    ],
)
def test_a_record_of_the_default_rules_names_only_those_of_the_first_release(name, released):
    assert json.loads(Game(name).record())["rules"] == released


def test_a_record_names_what_was_changed():
    game = Game("cards", rules={"fine": 0, "tokens": 2, "head_start": [3, 0]})
    assert json.loads(game.record())["rules"] == {"dollars": "hidden", "fine": 0, "head_start": "3,0"}
    assert Game.from_record(game.record()).rules == game.rules


@every_game
def test_each_preset_changes_just_its_own_rules_and_has_words(game):
    for name, rules in game.presets.items():
        assert game.changed_rules(game.setup(2, rules).rules) == rules
        assert {f"preset.{name}", f"preset.{game.name}.{name}"} <= set(catalogue())


@every_game
def test_each_rule_and_choice_has_words(game):
    for rule in game.house_rules:
        key = f"rule.{game.name}.{rule.name.rstrip('_12345')}"
        choices = [] if isinstance(rule.allowed, range) else [f"{key}.{choice}" for choice in rule.allowed]
        assert {key, *choices} <= set(catalogue())
