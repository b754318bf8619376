"""Set-up: four Orders in row 1, an Ingredient and two Specials each, and three even piles."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_deal(seats):
    state = CARDS.setup(seats).start()
    state.settle(Rng(seats))
    view = state.view(0).to_json()
    assert [(order["space"], order["owner"]) for order in view["orders"]] == [(f"{n}.1", None) for n in (1, 2, 3, 4)]
    assert [(len(p["ingredients"]), p["specials"], p["tokens"]) for p in view["players"]] == [(1, 2, 2)] * seats
    sizes = [pile["size"] for pile in view["piles"]]
    assert (len(sizes), sum(sizes)) == (3, 85 - 4 - seats)
    assert max(sizes) - min(sizes) <= 1
    assert all(pile["ingredient"] for pile in view["piles"])
    assert (view["special_deck"], state.scores(), state.actor) == (24 - 2 * seats, [0] * seats, 0)


def test_every_card_is_equally_likely_to_be_the_first_order():
    assert [weight for _, weight in CARDS.setup(2).start().chance_outcomes()] == [1] * 85


@pytest.mark.parametrize("seats", [1, 6])
def test_the_game_is_for_2_to_5(seats):
    with pytest.raises(BadInput, match=f"Big Fat Burger is for 2 to 5 players, not {seats}"):
        CARDS.setup(seats)
