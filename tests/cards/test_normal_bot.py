"""Choices that a sensible player makes."""

import pytest

from burgernight.core.rng import Rng
from burgernight.games.cards.game import CARDS
from tests.cards.diner import TALL, Diner


def choice(game):
    state = game.match.state
    return state.action_text(CARDS.bot("normal", Rng(1)).choose(state.view(state.actor)))


@pytest.mark.parametrize(("dollars", "hastens"), [([9, 0], True), ([0, 9], False)])
def test_only_the_leader_draws_from_a_pile_that_is_nearly_out(dollars, hastens):
    game = Diner("PC$3@Ann", piles=[TALL, "T T", TALL], dollars=dollars)
    assert (choice(game) == "draw 2") is hastens


@pytest.mark.parametrize(("dollars", "hastens"), [([9, 0], True), ([0, 9], False)])
def test_only_the_leader_lays_an_order_from_a_pile_that_is_nearly_out(dollars, hastens):
    game = Diner("PC$3@Ann", piles=["T T4 T T T T", "T T", TALL], dollars=dollars).play("draw 1")
    assert (choice(game) == "lay 2") is hastens


def test_it_makes_room_at_the_top_when_time_passes():
    mat = """
        .         PC$3@Ann  PC$3
        PC$3@Ann
    """
    assert choice(Diner(mat).play("draw 1, draw 1, draw special")) in ("move 2.1", "move 3.1")


def test_room_at_the_top_outweighs_moving_the_cheaper_order():
    mat = """
        .         PC$4  .
        PC$3@Ann  .     PC$3  PC$3
    """
    game = Diner(mat).play("reserve 3.2, draw 1, draw 1, draw special")
    assert choice(game) == "move 2.1"


def test_it_hurries_a_ready_order_to_a_better_tip_before_serving_it():
    game = Diner(".\n.\n.\nP$3@Ann", held=["P"], hands=["hangry-customer"])
    assert choice(game) == "play hangry-customer"
    assert choice(game.play("play hangry-customer, pick 1.4")) == "fulfil 1.5"


def test_it_does_not_hurry_its_only_order_out_of_the_door():
    game = Diner(".\n.\n.\nP$3@Ann", held=["P"], hands=["hangry-customer"], amounts={"hangry-customer": 2})
    assert choice(game) == "fulfil 1.4"
