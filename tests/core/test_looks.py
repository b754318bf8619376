"""Pictures for the Ingredients of anyone's deck."""

import re

from burgernight.core.looks import _FOODS, looks_of
from burgernight.core.picture import _ART


def icons(*kinds):
    return [looks_of(kinds)[kind].icon for kind in kinds]


def test_other_names_get_the_real_pictures():
    assert icons("Sałata", "fried egg", "jalapeño", "beef") == ["lettuce", "egg", "chili", "patty"]


def test_a_picture_goes_to_one_kind_only_and_first_to_its_own_name():
    assert icons("blue cheese", "cheddar", "cheese") == ["other-1", "other-2", "cheese"]


def test_sixteen_strange_kinds_all_look_different():
    assert len(set(looks_of(tuple("abcdefghijklmnop")).values())) == 16


def test_every_look_has_its_art():
    drawn = set(re.findall(r'<symbol id="([^"]+)"', (_ART / "food.svg").read_text("utf-8")))
    for look in looks_of((*_FOODS, *"abcd")).values():
        assert {look.icon, f"layer-{look.layer}"} <= drawn
