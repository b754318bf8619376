"""What makes a usable name."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.players import clean_name, stored_name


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
        ("A\uffff", "control character U+FFFF"),
        ("A\U0001fffe", "control character U+1FFFE"),
        *((blank, "cannot be empty") for blank in ("\u3164", "\uffa0\u115f", "\u2800", "\u3164\u0301", "\ufe0f")),
        *(
            (twin, "already called")
            for twin in ("Zoë\u200b", "Z\u200doë", "Zoë\u3164", "Zoë\ufe0f", "Zoe\u034f\u0308", "Ｚoë", "Z\u043e\u0451")
        ),
        (7, "must be text, not 7"),
        ("ZOE\u0308", "already called ZOË"),
    ],
)
def test_a_bad_name_is_refused_with_the_cause(name, cause):
    with pytest.raises(BadInput) as caught:
        clean_name(name, taken=["Zoë"])
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("name", "other"), [("Zoe", "Zoë"), ("Jo Ann", "JoAnn"), ("Вера", "Vera"), ("👩\u200d🍳", "👩")]
)
def test_names_that_look_different_share_a_table(name, other):
    assert clean_name(name, [other]) == name


def test_a_stored_name_hides_no_twin():
    with pytest.raises(BadInput, match="already called"):
        clean_name("вова", ["ВОВА\u200b"])


@pytest.mark.parametrize("name", ["\u3164", "Ann\uffff", "Ann\u200b"])
def test_a_name_that_the_first_release_stored_is_kept(name):
    assert stored_name(name) == name
