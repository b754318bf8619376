"""The levels below the network: weaker in turn, with the slips that people make, and never senseless."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import burgernight as bn
from burgernight.core.rng import Rng
from burgernight.games import GAMES
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules import turn
from burgernight.games.cards.rules.mat import LAST_ROW, row_of
from burgernight.tables.offer import game_info
from tests.cards.diner import TALL, Diner
from tests.cards.test_learned_bot import STRONGEST
from tests.conformance import random_rules

SLIPPING = CARDS.levels[:4]
RELEASED_DECK = json.loads((Path(__file__).parents[1] / "samples" / "cards-v1.json").read_text("utf-8"))["deck"]


def choices(level, diner):
    state = diner.match.state
    return {state.action_text(CARDS.bot(level, Rng(seed)).choose(state.view(state.actor))) for seed in range(60)}


def watch(level, setup, rng):
    """Each decision of a game between bots of one level: the View, and the verb and target that were chosen."""
    state, bot = setup.start(), CARDS.bot(level, rng)
    state.settle(rng)
    while not state.over:
        view = state.view(state.actor)
        action = bot.choose(view)
        assert action in view.legal_actions
        yield view, *a.verb_and_target(action)
        state.push(action)
        state.settle(rng)


@cache
def watched(level):
    """Games at every size, under the usual rules and under any, and with odd decks."""
    rng = Rng(level)
    setups = [CARDS.setup(seats, deck=RELEASED_DECK) for seats in CARDS.seats]
    few = RELEASED_DECK["cards"][::3]
    odd = [{"cards": few, "specials": specials} for specials in ([], STRONGEST)]
    for seats, deck in [(2, odd[0]), (3, odd[1]), (2, RELEASED_DECK), (5, RELEASED_DECK)]:
        setups.append(CARDS.setup(seats, random_rules(CARDS, seats, rng, {"deck_copies": 1}), deck))
    return [decision for setup in setups for decision in watch(level, setup, rng)]


def offered(view, wanted):
    return [target for verb, target in map(a.verb_and_target, view.legal_actions) if verb == wanted]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_levels_are_offered_beside_the_released_bots(game):
    assert game_info(game)["bots"] == ["random", "easy", "normal", "expert"]
    assert game_info(game)["levels"] == [f"level{number}" for number in range(1, 9)]
    assert game.bots["level8"] is game.bots["expert"]


@pytest.mark.parametrize(("better", "worse"), [("level3", "level1"), ("level4", "level2")])
def test_a_level_beats_the_one_two_below(better, worse):
    assert bn.play_match("cards", [better, worse], 12, deck=RELEASED_DECK, seed=1)[0] > 0.7


def test_the_weakest_is_about_as_strong_as_easy():
    assert 0.35 < bn.play_match("cards", ["level1", "easy"], 60, deck=RELEASED_DECK, seed=1)[0] < 0.68


def test_a_seed_repeats_a_game():
    def moves():
        game = bn.Game("cards", 5, seed=3)
        game.play_out(list(CARDS.levels[:5]))
        return game.moves

    assert moves() == moves()


@pytest.mark.parametrize("level", SLIPPING)
def test_no_turn_ends_with_a_ready_order_or_an_action_to_spare(level):
    endings = [view for view, verb, _ in watched(level) if verb in (a.MOVE_DOWN, a.END_TURN)]
    assert len(endings) > 100
    for view in endings:
        assert not any(offered(view, verb) for verb in (a.FULFIL, a.DRAW_FROM, a.DRAW_SPECIAL))


@pytest.mark.parametrize("level", SLIPPING)
def test_no_action_is_spent_on_drawing_while_an_order_is_ready(level):
    chosen = Counter(verb for view, verb, _ in watched(level) if turn.servable(view.table) and offered(view, a.FULFIL))
    assert chosen[a.FULFIL] > 50
    assert chosen[a.DRAW_FROM] == chosen[a.DRAW_SPECIAL] == 0


@pytest.mark.parametrize("level", SLIPPING)
def test_it_sends_its_own_customer_away_only_if_no_other_can_move(level):
    for view, verb, space in watched(level):
        table = view.table
        if verb == a.MOVE_DOWN and row_of(space) == LAST_ROW and table.owners[space] == table.seat and table.rules.fine:
            assert all(table.owners[other] == table.seat for other in offered(view, a.MOVE_DOWN))


@pytest.mark.parametrize("level", SLIPPING)
def test_it_plays_every_kind_of_special(level):
    played = {view.table.deck.specials[target].effect for view, verb, target in watched(level) if verb == a.PLAY}
    assert played == {special["effect"] for special in RELEASED_DECK["specials"]}


def test_a_careless_level_may_see_only_its_richest_order_and_the_weakest_may_fancy_any_card():
    diner = Diner("PC$4@Ann LLL$5@Ann", held=["P"], piles=["C " + TALL, "L " + TALL, TALL], special_deck="")
    assert choices("normal", diner) == {"draw 1"}
    assert choices("level3", diner) == {"draw 1", "draw 2"}
    assert choices("level1", diner) == {"draw 1", "draw 2", "draw 3"}


def test_a_careless_level_may_reserve_by_price_but_sees_an_order_that_it_can_serve():
    mat, table = "LLLL$7 PCT$4 LL$2", {"piles": ["T " * 8] * 3, "special_deck": ""}
    assert choices("level2", Diner(mat, held=["PCT"], **table)) == {"reserve 2.1"}
    drawn = Diner(mat, held=["P"], **table).play("draw 1, draw 1")
    assert choices("normal", drawn) == {"reserve 2.1"}
    assert choices("level2", drawn) == {"reserve 1.1", "reserve 2.1", "reserve 3.1"}


@pytest.mark.parametrize(("hand", "forgets"), [("secret-sauce", True), ("secret-sauce secret-sauce", False)])
def test_a_careless_level_may_forget_a_special_but_not_a_pair(hand, forgets):
    diner = Diner("PC$4@Ann", held=["P"], hands=[hand]).play("draw 1, draw 1")
    assert choices("level2", diner) == {"play secret-sauce", *["draw special"] * forgets}


def test_the_weakest_does_not_forget_the_special_that_it_took_a_third_action_for():
    diner = Diner("PC$4@Ann", held=["P"], hands=["secret-sauce overtime"], special_deck="queue-jump")
    assert choices("level1", diner.play("draw 1, draw 1, draw special, play overtime")) == {"play secret-sauce"}


def test_the_weakest_gives_away_a_card_to_spare_though_a_rival_needs_it():
    diner = Diner("PCL$4@Ann TT$5@Bo", held=["PPC", "T"], seats=3, rules={"hand_limit": 4}, special_deck="")
    diner.play("draw 1, draw 1, move 2.1")
    assert "give tomato to 1" not in choices("normal", diner)
    assert choices("level1", diner) == {f"give {kind} to {seat}" for kind in ("patty", "tomato") for seat in (1, 2)}


def test_the_levels_below_the_network_follow_it_more_often_as_they_rise():
    views = [view for view, _, _ in watched("level4")[:150]]
    normal, network = ([CARDS.bot(level, Rng(0)).choose(view) for view in views] for level in ("normal", "level7"))
    disputed = [(view, one, other) for view, one, other in zip(views, normal, network, strict=True) if one != other]
    followed = Counter()
    for seed, (view, by_thumb, by_network) in enumerate(disputed):
        for level in ("level5", "level6"):
            chosen = CARDS.bot(level, Rng(seed)).choose(view)
            # On a bad day level5 can still be careless.
            assert level == "level5" or chosen in (by_thumb, by_network)
            followed[level] += chosen == by_network
    assert 0 < followed["level5"] < followed["level6"] < len(disputed)
