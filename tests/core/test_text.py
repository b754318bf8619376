"""Phrases and their English text."""

import re
from pathlib import Path

import pytest

import burgernight
from burgernight.core.errors import BadInput
from burgernight.core.text import catalogue, phrase, quote, say
from burgernight.games import GAMES

SOURCE = Path(burgernight.__file__).parent


def test_every_key_that_the_rules_name_has_english_text():
    """Keys that are put together while playing are covered by the conformance suite and the tests of reasons."""
    code = "".join(file.read_text("utf-8") for part in ("core", "games") for file in (SOURCE / part).rglob("*.py"))
    keys = set(re.findall(rf'"((?:move|name|rule|setup|{"|".join(GAMES)})\.[a-z_.]*[a-z])"', code))
    assert {"move.over", "dice.tie_break", "cards.reshuffled"} <= keys
    assert keys - set(catalogue()) == set()


def test_seats_become_names_and_counts_pick_the_form():
    one, two = (phrase("cards.tip.specials", seat=1, count=count) for count in (1, 2))
    assert say(one, ["Ann", "Bo"]) == "Bo's tip is a Special."
    assert say(two, ["Ann", "Bo"]) == "Bo's tip is 2 Specials."


@pytest.mark.parametrize("name", ["{other}", "{key}", "{0}", r"\1", "%s"])
def test_a_persons_text_is_never_a_template(name):
    assert say(phrase("cards.gave", seat=0, other=1, ingredient="egg"), [name, "Bo"]) == f"{name} gives egg to Bo."
    assert str(BadInput(f"No such thing as {name}.")) == f"No such thing as {name}."


def test_quoted_input_is_short_and_printable():
    assert quote("a\x1b\n") == r"'a\x1b\n'"
    assert quote("x" * 1000) == "'" + "x" * 44 + "..."
