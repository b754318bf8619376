"""What programmers hand the library by habit or by mistake."""

import json

import numpy as np
import pytest

import burgernight as bn


class Roller(bn.Bot):
    def choose(self, view):
        return view.legal_moves[0]


def test_bots_that_never_stop_are_reported_with_their_record():
    with pytest.raises(bn.BotError, match="has not ended after 20,000 moves") as caught:
        bn.play_match("dice", [Roller, Roller], games=1)
    assert bn.Game.from_record(caught.value.record).scores == [0, 0]


def test_numpy_integers_count_as_integers():
    game, plain = bn.Game("cards", np.int64(3), seed=np.int64(1)), bn.Game("cards", 3, seed=1)
    state = game.state().copy(seed=np.int64(2))
    for position in (game, state):
        position.push(np.int64(position.actions[0]))
    plain.push(plain.actions[0])
    assert game.moves == plain.moves
    assert str(state.view(0, seed=np.int64(3))) == str(plain.view(0))


def test_a_parsed_record_and_its_deck_are_taken():
    record = json.loads(bn.Game("cards", seed=1).record())
    assert bn.Game.from_record(record).moves == bn.Game("cards", deck=record["deck"], seed=1).moves


def test_a_bots_file_can_be_a_path(tmp_path):
    file = tmp_path / "last.py"
    file.write_text("class Last:\n    def choose(self, view):\n        return view.legal_moves[-1]\n")
    assert bn.play_match("dice", [file, "easy"], 2, seed=1) == bn.play_match("dice", [str(file), "easy"], 2, seed=1)


def test_the_experts_budget_changes_its_choices():
    def choices(iterations):
        views = [bn.Game("cards", seed=seed).view(0, seed=1) for seed in range(8)]
        return [bn.load_bot("expert", iterations=iterations).choose(view) for view in views]

    assert choices(60) == choices(60) != choices(1)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: bn.Game("dice", rules="target=30"), "rules must be a dict"),
        (lambda: bn.Game("dice", seed=1.5), "A seed is a whole number"),
        (lambda: bn.load_bot("normal").choose(bn.Game("dice")), "chooses from a View"),
        (lambda: bn.load_bot("normal", iterations=5), "is for the bot 'expert'"),
        (lambda: bn.load_bot("expert", iterations=2.5), "iterations must be a whole number"),
        (lambda: bn.play_match("dice", ["easy", "easy"], "2"), "games must be a whole number"),
        (lambda: bn.play_match("dice", {"easy", "normal"}), "bots must be a list"),
        (lambda: bn.Game("dice").play_out(bn.load_bot("easy")), "bots must be a list"),
        (lambda: bn.Game("cards", deck=b"Ingredient,Track"), "deck must be the path"),
        (lambda: bn.Game("cards", deck=__file__), "test_slips.py: "),
        (lambda: bn.Game.from_record(bn.Game("dice")), "A record is JSON"),
        (lambda: bn.Game.from_record("126 135 stop"), "not a Burger Night record"),
    ],
)
def test_a_slip_gets_its_cause(slip, cause):
    with pytest.raises(bn.BadInput, match=cause):
        slip()
