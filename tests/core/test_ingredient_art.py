"""Pictures for the Ingredients of anyone's deck."""

import re
from xml.etree.ElementTree import fromstring

import pytest

from burgernight.games.art.ingredients import _FOODS, art_of
from burgernight.games.art.picture import _ART, Picture


def icons(*kinds):
    return [art_of(kinds)[kind].icon for kind in kinds]


def test_other_names_get_the_real_pictures():
    assert icons("Sałata", "fried egg", "jalapeño", "beef") == ["lettuce", "egg", "chili", "patty"]


def test_a_picture_goes_to_one_kind_only_and_first_to_its_own_name():
    assert icons("blue cheese", "cheddar", "cheese") == ["other-1", "other-2", "cheese"]


def test_sixteen_strange_kinds_all_look_different():
    assert len(set(art_of(tuple("abcdefghijklmnop")).values())) == 16


@pytest.mark.parametrize(
    "kinds",
    [("mango", "maple syrup", "marmite", "mascarpone", "mayo"), ("m", "m m", "mm", "Mmm", "m2", "m!", "🥭", "🥭🥭")],
)
def test_each_plain_shape_has_a_mark_of_its_own(kinds):
    marks = [art_of(kinds)[kind].mark for kind in kinds]
    assert len({mark.lower() for mark in marks}) == len(kinds)
    picture = Picture(kinds)
    picture.foods(kinds, 0, 0, 20, 200)
    assert [text.text for text in fromstring(picture.svg(200, 20, "")).findall("{*}text")] == marks


def test_a_picture_is_well_formed_whatever_a_stored_name_holds():
    picture = Picture([])
    picture.text("<Ann\uffff", 0, 0, 200)
    assert "".join(fromstring(picture.svg(200, 20, "\ufffe")).itertext()) == "\ufffd<Ann\ufffd"


def test_every_look_has_its_art():
    drawn = set(re.findall(r'<symbol id="([^"]+)"', (_ART / "food.svg").read_text("utf-8")))
    for look in art_of((*_FOODS, *"abcd")).values():
        assert {look.icon, f"layer-{look.layer}"} <= drawn
