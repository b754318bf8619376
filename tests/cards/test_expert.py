"""The searching bot, and the coach that speaks for it."""

import json

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.text import say
from burgernight.games.cards.bots.learned import ExpertCardsBot
from burgernight.games.cards.coach.words import move_words, reason
from burgernight.games.cards.game import CARDS, bundled_deck
from tests.cards.diner import NAMES, Diner
from tests.conformance import assert_real_text

SHORT_DECK = {**bundled_deck().to_json(), "cards": bundled_deck().to_json()["cards"][::3]}


def played(levels, seed, deck=SHORT_DECK):
    match, rng = Match(CARDS.setup(len(levels), deck=deck), [Player(name) for name in NAMES[: len(levels)]]), Rng(seed)
    match.settle(rng)
    while not match.state.over:
        match.push(CARDS.bot(levels[match.state.actor], rng).choose(match.state.view(match.state.actor)))
        match.settle(rng)
    return match


def test_a_budget_in_iterations_repeats_exactly():
    def game():
        state = CARDS.setup(2, deck=SHORT_DECK).start()
        return play_out(state, [ExpertCardsBot(Rng(seat), 20) for seat in range(2)], Rng(1)), state.view(0).to_json()

    assert game() == game()


def test_with_no_time_left_it_plays_as_level7_does():
    state, expert = CARDS.setup(2).start(), ExpertCardsBot(Rng(1), 10**9)
    expert.seconds = 0
    state.settle(Rng(1))
    assert expert.choose(state.view(0)) == CARDS.bot("level7", Rng(1)).choose(state.view(0))


def last_turn():
    """Bo trails by $5 in the game's last turn. Only serving the dearer Order wins."""
    return Diner(
        "PC$2@Bo PL$4@Bo . .", held=["", "PCL"], piles=["T T", "T T", ""], dollars=[5, 0], first="Bo", special_deck=""
    ).match.state


def test_the_hint_is_the_move_that_wins():
    hint = CARDS.coach().hint(last_turn().view(1))
    assert (hint["chances"]["fulfil 2.1"], hint["chances"]["fulfil 1.1"], hint["exact"]) == (1, 0, False)
    assert (hint["action"], say(hint["words"])) == ("fulfil 2.1", "Serve PL$4")
    assert say(hint["why"]) == "It pays $4 and the tip of row 1, and frees a Token."


def test_a_seat_that_is_not_to_act_gets_no_hint():
    with pytest.raises(BadInput, match="no move"):
        CARDS.coach().hint(last_turn().view(0))


def test_every_move_has_words_and_a_reason():
    for seed in range(6):
        match = played(["random", "easy", "normal"], seed, None)
        state = match.setup.start()
        for text in match.moves:
            view = state.view(max(0, state.actor))
            for action in view.legal_actions:
                assert_real_text(move_words(view.table, action))
                assert_real_text(reason(view, action))
            state.push(state.read_move(text))


def test_a_review_finds_more_error_in_random_play_than_in_sensible_play():
    match = played(["random", "normal"], 2)
    review = CARDS.coach().review(match)
    careless, sensible = (player["error"] for player in review["players"])
    assert not review["exact"]
    assert careless > sensible >= 0
    costs = [decision["cost"] for decision in review["decisions"]]
    assert costs == sorted(costs, reverse=True)
    for decision in review["decisions"]:
        position = match.state_after(decision["move"])
        assert (position.actor, match.moves[decision["move"]]) == (decision["seat"], decision["played"])
        assert position.read_move(decision["best"]) != position.read_move(decision["played"])
    assert all(sum(point["chances"]) == pytest.approx(1) for point in review["graph"])
    assert review["graph"][-1]["chances"] == [seat in match.winners() for seat in range(2)]
    assert json.loads(json.dumps(review)) == review
