"""Hints and reviews of Big Fat Burger."""

import json
import time
from functools import cache
from itertools import count
from statistics import fmean

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.record import dump_record, parse_record
from burgernight.core.rng import Rng
from burgernight.core.text import say
from burgernight.games import GAMES
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.games.cards.rules import actions as a
from tests.cards.diner import NAMES, Diner
from tests.conformance import assert_real_text

COACH = CARDS.coach()
WHOLE = bundled_deck().to_json()
SHORT_DECK = {**WHOLE, "cards": WHOLE["cards"][::3]}
OWN_DECK = {
    "cards": [
        {
            "ingredient": "abcd"[card % 4],
            "track": card % 5 or None,
            "order": f"<b>{{order}} {card}",
            "recipe": list("aabcdd"[card % 4 : card % 4 + 2 + card % 2]),
            "value": 1 + card % 7,
        }
        for card in range(28)
    ],
    "specials": [{**card, "amount": 2} if card["effect"] in ("steal", "draw") else card for card in WHOLE["specials"]],
}


def play(choosers, seed, deck=SHORT_DECK, rules=None):
    """A chooser is a bot's level, or a function of a View."""
    seats, rng = len(choosers), Rng(seed)
    match = Match(CARDS.setup(seats, rules, deck=deck), [Player(name) for name in NAMES[:seats]])
    choose = [CARDS.bot(each, rng).choose if isinstance(each, str) else each for each in choosers]
    match.settle(rng)
    while not match.state.over:
        match.push(choose[match.state.actor](match.state.view(match.state.actor)))
        match.settle(rng)
    return match


@cache
def reviewed(level, seed):
    match = play([level, "normal"], seed)
    return match, COACH.review(match)


def as_hinted(view):
    return view.sample(Rng(0)).read_move(COACH.hint(view)["action"])


def last_turn():
    """Bo trails by $5 in the game's last turn. Only serving the dearer Order wins."""
    return Diner(
        "PC$2@Bo PL$4@Bo . .", held=["", "PCL"], piles=["T T", "T T", ""], dollars=[5, 0], first="Bo", special_deck=""
    )


def test_the_hints_win_a_game_that_can_be_won():
    match = last_turn().match
    match.state.table.last_round = True
    while not match.state.over:
        hint = COACH.hint(match.state.view(1))
        assert not hint["exact"]
        assert hint["chances"][hint["action"]] == max(hint["chances"].values())
        match.play(hint["action"])
        match.settle(Rng(0))
    assert "fulfil 2.1" in match.moves
    assert match.winners() == [1]


def test_a_seat_that_is_not_to_act_gets_no_hint():
    with pytest.raises(BadInput, match="no move"):
        COACH.hint(last_turn().match.state.view(0))


@pytest.mark.parametrize(
    ("rivals", "deck", "rules"),
    [
        (["normal"], SHORT_DECK, {}),
        (["easy", "normal"], OWN_DECK, {"hand_limit": 3, "tokens": 3, "drawing": "one_pile", "tip_1": "choice"}),
    ],
)
def test_who_follows_every_hint_makes_no_mistake_however_slow_the_machine(rivals, deck, rules, monkeypatch):
    match = play([as_hinted, *rivals], 1, deck, rules)
    monkeypatch.setattr(time, "monotonic", count(step=60).__next__)
    review = COACH.review(parse_record(dump_record(match), GAMES))
    player = review["players"][0]
    assert (player["accuracy"], player["error"], player["lessons"]) == (100, 0, [])
    assert 0 not in [decision["seat"] for decision in review["decisions"]]


def test_a_listed_decision_is_what_a_hint_says_there():
    match, review = reviewed("random", 2)
    assert len(review["decisions"]) >= 3
    for decision in review["decisions"]:
        position = match.state_after(decision["move"])
        hint = COACH.hint(position.view(decision["seat"]))
        assert match.moves[decision["move"]] == decision["played"] != decision["best"] == hint["action"]
        assert decision["marks"] == hint["marks"]
        assert decision["cost"] == pytest.approx(hint["chances"][hint["action"]] - hint["chances"][decision["played"]])


def test_a_review_is_plain_and_whole():
    match, review = reviewed("random", 2)
    assert json.loads(json.dumps(review, allow_nan=False)) == review
    assert not review["exact"]
    assert all(sum(point["chances"]) == pytest.approx(1) for point in review["graph"])
    assert review["graph"][-1]["chances"] == [seat in match.winners() for seat in range(2)]
    lessons = review["players"][0]["lessons"]
    assert 1 <= len(lessons) <= 3
    assert all(lesson in review["decisions"] for lesson in lessons)
    point = review["turning_point"]
    assert (match.state_after(point["move"]).actor, [point["winner"]]) == (point["seat"], match.winners())
    assert say(point["words"], NAMES).startswith(tuple(NAMES))
    for words in (point["words"], review["luck_words"], *(lesson["why"] for lesson in lessons)):
        assert_real_text(words)


def test_accuracy_rises_with_strength():
    random, easy, strong = (
        fmean(reviewed(level, seed)[1]["players"][0]["accuracy"] for seed in (1, 2))
        for level in ("random", "easy", "level7")
    )
    assert random < easy < strong
    assert random < 60 < 90 < strong


def test_an_omission_in_every_turn_is_listed_once():
    def takes_no_action(view):
        moves = [action for action in view.legal_actions if a.verb_and_target(action)[0] == a.MOVE_DOWN]
        return (moves or view.legal_actions)[0]

    # With a Special in hand, the omission might as well be that of playing it.
    decisions = COACH.review(play([takes_no_action, "easy"], 3, {**OWN_DECK, "specials": []}))["decisions"]
    wasted = [each for each in decisions if each["seat"] == 0 and "wastes an action" in say(each["why"], NAMES)]
    assert [each["times"] > 1 for each in wasted] == [True]


def test_a_step_that_was_only_put_off_is_not_listed():
    """Ann leaves each reservation until her turn's end."""
    bot = CARDS.bot("level7", Rng(0))

    def reserves_last(view):
        action = bot.choose(view)
        if a.verb_and_target(action)[0] == a.RESERVE and a.DRAW_SPECIAL in view.legal_actions:
            return a.DRAW_SPECIAL
        return action

    match = play([reserves_last, "normal"], 1)
    assert any(move.startswith("reserve") for move in match.moves)
    for decision in COACH.review(match)["decisions"]:
        ahead = range(decision["move"] + 1, len(match.moves))
        rest = [match.moves[move] for move in ahead if match.state_after(move).turn == decision["turn"]]
        assert not (decision["best"].startswith("reserve") and decision["best"] in rest)


@pytest.mark.parametrize("resigning", [{0: 0}, {0: 0, 20: 1}, {21: 1, 22: 0}], ids=str)
def test_a_game_is_reviewed_whoever_resigns_and_when(resigning):
    whole = play(["easy", "easy"], 1)
    match = Match(whole.setup, whole.players)
    for number, move in enumerate(whole.moves):
        if number in resigning:
            match.resign(resigning[number])
        match.play(move)
    review = COACH.review(match)
    assert json.loads(json.dumps(review, allow_nan=False)) == review
    assert [player["resigned"] for player in review["players"]] == [seat in resigning.values() for seat in range(2)]
    assert (review["players"][0]["accuracy"] is None) or 0 not in resigning
    assert review["turning_point"] is None
