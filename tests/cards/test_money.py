"""Each payment is shown, but no totals until the end, unless the house rule opens them."""

import random

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.rng import Rng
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


def test_the_end_tells_where_each_dollar_came_from():
    mat = "P$4@Ann\n.\n.\n.\n. C$3@Bo"
    game = Diner(mat, held=["P"], hands=["big-spender"], amounts={"big-spender": 3}, piles=["", "", ""])
    assert "takings" not in game.view("Ann")
    game.play("play big-spender, pick 1.1, fulfil 1.1, move 2.5, end")
    assert game.view(None)["takings"] == [
        {"head_start": [], "orders": [4], "tips": [2], "specials": [3], "fines": []},
        {"head_start": [], "orders": [], "tips": [], "specials": [], "fines": [-1]},
    ]


@pytest.mark.parametrize("seed", range(20))
def test_the_takings_add_up_under_any_house_rules(seed):
    rng, seats = Rng(seed), 2 + seed % 4
    whim = random.Random(seed)
    rules = {rule.name: whim.choice(list(rule.allowed)) for rule in CARDS.house_rules}
    state = CARDS.setup(seats, rules | {"head_start": [whim.randrange(3) for _ in range(seats)]}).start()
    bot = CARDS.bot("easy", rng)
    state.settle(rng)
    while not state.over:
        state.push(bot.choose(state.view(state.actor)))
        state.settle(rng)
    takings = state.view(None).to_json()["takings"]
    assert [sum(map(sum, each.values())) for each in takings] == state.scores()
