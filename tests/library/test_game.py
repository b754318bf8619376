"""The public Game, State and Views."""

import copy
import pickle
from random import Random
from xml.etree import ElementTree

import pytest

import burgernight as bn
from tests.cli.conftest import run  # noqa: F401
from tests.lab.decks import SAMPLE

BOTH = pytest.mark.parametrize("name", ["dice", "cards"])


def play(game, moves=10**6):
    pick = Random(1).choice
    for _ in range(moves):
        if not game.over:
            game.play(pick(game.legal_moves))
    return game


def dice_after(moves):
    game = bn.Game("dice", manual_chance=True)
    for move in moves.split():
        game.play(move)
    return game


@BOTH
def test_a_saved_game_loads_finished_or_not(name, tmp_path):
    game = bn.Game(name, ["Zoë", "小明", "Bo"], seed=1)
    for moves in (30, 10**6):
        play(game, moves).save(tmp_path / "game.json")
        again = bn.Game.load(tmp_path / "game.json")
        assert (again.record(), str(again), again.legal_moves) == (game.record(), str(game), game.legal_moves)
    assert (again.over, again.seat) == (True, None)
    assert again.scores[again.winners[0]] == max(again.scores)


@BOTH
def test_looking_and_copying_leave_the_luck_alone(name):
    plain, probed = (play(bn.Game(name, seed=1), 10) for _ in range(2))
    play(probed.copy())
    play(probed.state())
    play(probed.view(0).sample())
    probed.rollout()
    assert play(probed).moves == play(plain).moves


@BOTH
def test_looking_and_copying_leave_the_bots_alone(name):
    plain, probed = (bn.Game(name, seed=1) for _ in range(2))
    probed.view(0)
    probed.rollout()
    twins = [probed.copy(seed=5), probed.copy(seed=5)]
    for game in (*twins, plain, probed):
        game.play_out(["random", "random"])
    assert probed.moves == plain.moves != twins[0].moves == twins[1].moves


def test_a_wrong_number_cannot_spoil_a_record():
    game = bn.Game("cards", seed=1)
    before = game.record()
    for action in (20, -1, 10**6):
        with pytest.raises(bn.IllegalMove, match="not one of the actions"):
            game.push(action)
    assert game.record() == before


@BOTH
def test_a_copy_has_its_own_luck_unless_it_is_seeded_deep_or_pickled(name):
    game = play(bn.Game(name, seed=1), 10)
    assert play(game.copy()).moves != play(game.copy()).moves
    assert play(game.copy(seed=5)).moves == play(game.copy(seed=5)).moves
    deep, pickled = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
    assert play(deep).moves == play(pickled).moves == play(game).moves


@BOTH
def test_numbers_play_the_same_game_as_text(name):
    game = bn.Game(name, seed=1)
    by_text, by_number = game.copy(seed=2), game.state().copy(seed=2)
    while not by_text.over:
        by_text.play(by_text.legal_moves[0 if by_text.turn % 2 else -1])
        by_number.push(by_number.actions[0 if by_number.turn % 2 else -1])
    assert str(by_number) == str(by_text)
    assert by_number.rollout() == [(seat in by_text.winners) / len(by_text.winners) for seat in range(2)]


def test_an_illegal_move_names_the_rule_and_the_player():
    game = bn.Game("cards", ["Ann", "Bo"], seed=1)
    game.play("Reserve  1.1")
    game.play("move 2.1")
    before = game.record()
    for move, rule in [("reserve 1.1", "Ann has reserved"), ("dance", "legal moves now are: reserve"), (3, "is text")]:
        with pytest.raises(bn.IllegalMove, match=rule):
            game.play(move)
    assert game.record() == before


def test_undo_stops_at_a_new_card_and_spares_a_copy():
    game = bn.Game("cards", seed=1)
    start = str(game)
    game.play("reserve 1.1")
    twin = game.copy()
    game.undo()
    assert (str(game), twin.moves[-1]) == (start, "reserve 1.1")
    game.play("draw special")
    assert game.events == ["Seat 0 draws a Special."]
    with pytest.raises(bn.IllegalMove, match="nothing to take back"):
        game.undo()


def test_a_dice_view_reads_like_the_table():
    view = dice_after("roll 126 roll 133 roll 156").view(0)
    assert (view.closed_burgers, view.open_burger, view.waste) == ([["patty"]], ["ketchup"], ["ketchup"])
    assert (view.points, view.filling, view.unused_dice, view.legal_moves) == (3, "cheese", 6, ["this", "next"])
    assert (view.active, view.scores, view.target, view.stage, view.bust_at) == (0, [0, 0], 50, "main", 4)


@pytest.mark.parametrize("moves", ["", "roll 126", "roll 122 roll 223", "roll 111", "roll 123 roll 456 roll 122"])
def test_the_bust_chance_is_what_the_rolls_give(moves):
    game, busts = dice_after(moves), 0
    stated = game.view(0).bust_chance
    game.play("roll")
    for roll, chance in game.chances.items():
        after = game.copy()
        after.play(roll)
        if "this" in after.legal_moves:
            after.play("this")
        busts += chance * after.turn
    assert stated == pytest.approx(busts)


def test_a_cards_view_keeps_to_its_own_hand_and_samples_the_others():
    game = bn.Game("cards", seed=1)
    view, other = game.view(0), game.view(1)
    samples = [view.sample() for _ in range(20)]
    assert {sample.view(0).hand for sample in samples} == {view.hand}
    assert len({sample.view(1).hand for sample in samples}) > 5
    assert (game.view(None).hand, other.legal_moves) == ((), [])
    for special in view.hand + other.hand:
        assert special.name not in str(game) + game._repr_svg_()
    assert view.hand[0].name in str(view)


def test_an_order_can_be_served_when_nothing_is_missing():
    game, bot, served = bn.Game("cards", seed=2), bn.load_bot("normal"), 0
    while not game.over:
        view = game.view(game.seat)
        move = bot.choose(view)
        if move.startswith("fulfil"):
            order = next(order for order in view.orders if move == f"fulfil {order.space}")
            assert (order.owner, order.missing) == (view.seat, ())
            served += 1
        game.play(move)
    assert served > 5


@BOTH
def test_every_position_prints_and_draws_with_names_as_text(name):
    hostile = '</text><b x="&">'
    game, pick = bn.Game(name, [hostile, "Bo"], seed=1, manual_chance=True), Random(1).choice
    while not game.over:
        game.play(pick(game.legal_moves))
        assert hostile in str(game)
        if len(game.moves) % 15 == 1 or game.over:
            nodes = list(ElementTree.fromstring(game.view(0)._repr_svg_()).iter())
            used = {node.get("href")[1:] for node in nodes if node.get("href")}
            assert "burgernight-people-fox" in used <= {node.get("id") for node in nodes}
            assert hostile in [node.text for node in nodes]


def test_a_deck_and_house_rules_are_used():
    game = bn.Game("cards", rules={"dollars": "open"}, deck=SAMPLE, seed=1)
    assert (game.rules["dollars"], game.rules["hand_limit"]) == ("open", 5)
    assert game.moves != bn.Game("cards", seed=1).moves


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bn.Game("chess"), "no game 'chess'"),
        (lambda: bn.Game("dice", 10**9), "2 to 6 players"),
        (lambda: bn.Game("dice", "Ann,Bo"), "a list of names"),
        (lambda: bn.Game("dice", ["Ann", "ann"]), "already called"),
        (lambda: bn.Game("dice", deck=SAMPLE), "does not use a deck"),
        (lambda: bn.Game("cards", deck="nowhere.csv"), "Cannot read nowhere.csv"),
        (lambda: bn.Game("cards").view(-1), "no seat -1"),
        (lambda: bn.Game.load(__file__), "test_game.py: This is not"),
        (lambda: bn.Game("dice").play_out(["easy"]), "one for each seat"),
        (lambda: bn.play_match("dice", ["easy", print]), "method choose"),
        (lambda: bn.play_match("dice", ["easy", "easy"], 0), "at least 1"),
        (lambda: bn.load_bot("easy").choose(bn.Game("dice").view(1)), "not to move"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(bn.BadInput, match=cause):
        call()


def test_a_match_plays_the_games_of_simulate(run):  # noqa: F811
    words = ["--bots=easy,random,easy", "--games=30", "--seed=4", "--workers=1", "--json"]
    rates = [bot["win_rate"] for bot in run("simulate", "dice", *words).json()["bots"]]
    assert bn.play_match("dice", ["easy", "random", "easy"], 30, seed=4) == pytest.approx(rates)
