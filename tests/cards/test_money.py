"""Each payment is shown, but no totals until the end, unless the house rule opens them."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.games.cards.game import CARDS
from tests.cards.diner import Diner


def totals(view):
    return [player["dollars"] for player in view["players"]]


def test_payment_is_in_full_and_announced():
    game = Diner("P$40@Ann", held=["P"]).play("fulfil 1.1")
    assert game.dollars == [42, 0]
    assert game.log == ["Ann serves P$40 for $40.", "Ann gets a tip of $2."]


def test_stacks_are_shown_during_play_and_totals_at_the_end():
    game = Diner("P$2@Ann", dollars=[9, 0, -1], piles=["", "", ""], seats=3, first="Cy")
    assert totals(game.view("Ann")) == [None, None, None]
    rich, broke, in_debt = (player["stack"] for player in game["players"])
    assert rich > broke == 0 > in_debt
    assert totals(game.play("move 1.1").view(None)) == [9, 0, -1]


@pytest.mark.parametrize(("rules", "shown"), [({}, None), ({"dollars": "hidden"}, None), ({"dollars": "open"}, 0)])
def test_the_house_rule(rules, shown):
    assert totals(CARDS.setup(2, rules).start().view(None).to_json()) == [shown, shown]


def test_it_has_no_other_value():
    with pytest.raises(BadInput, match="must be one of: hidden, open"):
        CARDS.setup(2, {"dollars": "yes"})
