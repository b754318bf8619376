"""What makes a usable name."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.players import clean_name


@pytest.mark.parametrize(
    "name", ["Zoë", "小明", "Борис", "محمد", "שרה", "प्रिया", "علی\u200cرضا", "👩\u200d🍳", "<b>O'Neil</b>", "x" * 40]
)
def test_any_script_is_kept_as_it_is(name):
    assert clean_name(name) == name


def test_padding_goes_and_accents_are_composed():
    assert clean_name("  Zoe\u0308 \u00a0Ann\n") == "Zoë Ann"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "cannot be empty"),
        (" \u200b ", "cannot be empty"),
        ("x" * 41, "at most 40 characters, and this one has 41"),
        ("A\nB", "control character U+000A"),
        ("\x1b[31mAnn", "control character U+001B"),
        ("A\u202eB", "control character U+202E"),
        ("A\ud800", "control character U+D800"),
        (7, "must be text, not 7"),
        ("ZOE\u0308", "already called ZOË"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(BadInput) as caught:
        clean_name(name, taken=["Zoë"])
    assert cause in str(caught.value)
