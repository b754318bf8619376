"""A seat that resigns plays on, and is nobody's rival."""

from burgernight import Game
from burgernight.core.match import Match
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.core.text import say
from burgernight.games.cards.bots.network.opinions import winning_chances
from burgernight.games.cards.coach.words import explain
from burgernight.games.cards.game import CARDS
from tests.cards.diner import NAMES, Diner
from tests.cards.test_expert import played


def choice(level, state):
    return state.action_text(CARDS.bot(level, Rng(0)).choose(state.view(state.actor)))


def test_the_game_is_played_to_its_end_even_if_all_resign():
    diner = Diner("P$2@Ann", piles=["", "", ""], dollars=[9, 0])
    diner.match.resign(0)
    assert diner.play("move 1.1").active == "Bo"
    diner.match.resign(1)
    assert (diner.play("move 1.2").active, diner.winners) == (None, [])


def test_the_hint_goes_for_the_win_among_the_rest():
    """Only the dearer Order beats Bo, and nothing beats Ann."""
    mat, piles = "PC$2@Cy PL$4@Cy . .", ["T T", "T T", ""]
    diner = Diner(mat, held=["", "", "PCL"], piles=piles, dollars=[40, 5, 0], seats=3, first="Cy", special_deck="")
    assert max(CARDS.coach().hint(diner.match.state.view(2))["chances"].values()) < 0.01
    diner.match.resign(0)
    hint = CARDS.coach().hint(diner.match.state.view(2))
    assert hint["chances"]["fulfil 2.1"] > 0.5 > hint["chances"]["fulfil 1.1"]
    assert choice("expert", diner.match.state) == "fulfil 2.1"


def test_normal_hinders_a_rival_and_not_a_richer_seat_that_resigned():
    diner = Diner(".\n.\n.\n.\nPC$4@Bo PC$4@Cy", dollars=[0, 30, 5], seats=3).play("draw 1, draw 1, draw special")
    state = diner.match.state
    state.hands[0] = [0] * len(state.hands[0])
    assert choice("normal", state) == "move 1.5"
    diner.match.resign(1)
    assert choice("normal", state) == "move 2.5"
    assert say(explain(state.view(0), state.read_move("move 1.5")).why, NAMES).startswith("Bo has resigned")


def test_the_network_gives_it_no_chance():
    match = Diner("P$2", dollars=[30, 0, 0], seats=3).match
    match.resign(0)
    for chances in winning_chances([match.state, match.state.copy(), match.state.view(1).sample(Rng(0))]):
        assert (chances[0], round(sum(chances), 9)) == (0, 1)


def test_a_review_lists_the_decisions_before_resigning():
    whole = played(["random", "normal"], 2)
    match, moment = Match(whole.setup, whole.players), len(whole.moves) // 2
    for number, move in enumerate(whole.moves):
        if number == moment:
            match.resign(0)
        match.play(move)
    review = CARDS.coach().review(match)
    assert 0 < max(each["move"] for each in review["decisions"] if each["seat"] == 0) < moment
    assert {tuple(point["chances"]) for point in review["graph"] if point["move"] > moment} == {(0, 1)}
    assert Game.from_record(dump_record(match)).view(1).resigned == [0]
