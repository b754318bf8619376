import copy
import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot
from open_spiel.python.observation import make_observation

from burgernight.core.errors import BadInput, IllegalMove
from burgernight.envs import register_open_spiel
from burgernight.games import GAMES

register_open_spiel()
SAMPLE_DECK = Path(__file__).parent.parent / "samples" / "deck-v1.csv"
SHORT_DICE = "burgernight_dice(target=10)"


def after(game, steps, seed=0):
    state, rng = pyspiel.load_game(game).new_initial_state(), random.Random(seed)
    while not state.is_terminal() and (state.move_number() < steps or state.is_chance_node()):
        state.apply_action(rng.choice(state.legal_actions()))
    return state


@pytest.fixture
def short_cards(tmp_path):
    deck = tmp_path / "short.csv"
    rows = ["leek,1,Soup,leek,3,12,,,", "egg,,Flan,egg,2,12,,,", ",,,,,4,Salt,bonus,1", ",,,,,4,Thief,steal,1"]
    deck.write_text("\n".join(["Ingredient,Track,Order,Recipe,Value,Copies,Special,Effect,Amount", *rows]))
    return pyspiel.load_game("burgernight_cards", {"deck": str(deck)})


@pytest.mark.parametrize(
    ("name", "params"),
    [
        *[("dice", {"players": seats, "target": 10}) for seats in GAMES["dice"].seats],
        *[("cards", {"players": seats}) for seats in GAMES["cards"].seats],
        ("dice", {}),
        ("dice", {"target": 10, "bust_at": 6, "final_round": "others", "noted_points": "safe"}),
        ("dice", {"max_steps": 9}),
        ("cards", {"dollars": "open", "deck": str(SAMPLE_DECK), "max_steps": 50}),
    ],
)
def test_open_spiel_accepts_it(name, params):
    pyspiel.random_sim_test(pyspiel.load_game(f"burgernight_{name}", params), 1, serialize=True, verbose=False)


def test_chance_is_explicit_with_the_true_odds():
    state = pyspiel.load_game("burgernight_dice").new_initial_state()
    state.apply_action(state.string_to_action("roll"))
    assert state.chance_outcomes() == [(roll, 1 / 216) for roll in range(216)]
    state = pyspiel.load_game("burgernight_cards").new_initial_state()
    while not state.action_to_string(state.legal_actions()[0]).startswith("special"):
        state.apply_action(state.legal_actions()[0])
    copies = [special.copies for special in GAMES["cards"].setup(2).deck.specials]
    assert [chance for _, chance in state.chance_outcomes()] == [count / sum(copies) for count in copies]


def test_a_game_at_its_limit_is_a_draw():
    state = after("burgernight_dice(max_steps=9)", 100)
    assert (state.move_number(), state.returns(), state.legal_actions()) == (9, [0, 0], [])


def test_an_information_state_recalls_every_move_but_the_others_specials():
    state = after("burgernight_cards(players=3)", 150)
    moves = str(state).split(", ")
    recalled = [state.information_state_string(seat).removeprefix(f"player {seat}: ").split(", ") for seat in range(3)]
    assert len(moves) == state.move_number()
    for move, *versions in zip(moves, *recalled, strict=True):
        assert sorted(versions) == (["?", "?", move] if move.startswith("special ") else [move] * 3)
    public = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    told = make_observation(state.get_game(), public).string_from(state, 0).split(", ")
    assert told == ["?" if move.startswith("special ") else move for move in moves]


@pytest.mark.parametrize("steps", [0, 40, 150, 1000])
def test_a_resampled_state_differs_only_in_secrets(steps):
    state, sampler = after("burgernight_cards(players=3)", steps), pyspiel.UniformProbabilitySampler(1, 0, 1)
    for seat in range(3):
        twins = [state.resample_from_infostate(seat, sampler) for _ in range(3)]
        assert len({str(each) for each in [state, *twins]}) > 2
        for twin in twins:
            assert twin.information_state_string(seat) == state.information_state_string(seat)
            assert twin.observation_tensor(seat) == state.observation_tensor(seat)
            assert twin.legal_actions(seat) == state.legal_actions(seat)
            checked = state.get_game().new_initial_state()
            for move in twin.history():
                checked.apply_action_with_legality_check(move)


def test_dice_have_nothing_to_resample():
    state = after(SHORT_DICE, 20)
    assert state.resample_from_infostate(0, random.random).history() == state.history()


def test_its_python_mcts_plays_dice():
    game, rng = pyspiel.load_game(SHORT_DICE), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 1.0, 5, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    bots = [bot, UniformRandomBot(1, rng)]
    assert sorted(evaluate_bots.evaluate_bots(game.new_initial_state(), bots, rng)) == [-1, 1]


def test_its_compiled_mcts_plays_dice():
    game = pyspiel.load_game(SHORT_DICE)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 1.0, 5, 100, False, 0, False)
    bots = [bot, pyspiel.make_uniform_random_bot(1, 0)]
    assert sorted(pyspiel.evaluate_bots(game.new_initial_state(), bots, 0)) == [-1, 1]


def test_its_mcts_banks_a_sure_win():
    game, rng = pyspiel.load_game("burgernight_dice(target=10,final_round=others)"), np.random.RandomState(0)
    state = game.new_initial_state()
    six = "roll 123 roll 456 "
    for move in f"{six * 2} stop {six * 3} roll 122 roll 223".split():
        state.apply_action(state.string_to_action(move))
    bot = mcts.MCTSBot(game, 1.0, 30, mcts.RandomRolloutEvaluator(2, rng), random_state=rng)
    assert state.action_to_string(bot.step(state)) == "stop"


def test_its_ismcts_plays_cards(short_cards):
    rng = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(short_cards, mcts.RandomRolloutEvaluator(1, rng), 1.0, 12, random_state=rng)
    # Its own resampling ignores `random_state`, and would play another game at each run.
    sampler = pyspiel.UniformProbabilitySampler(0, 0, 1)
    bot.set_resampler(lambda seen, player: seen.resample_from_infostate(player, sampler))
    state = short_cards.new_initial_state()
    while not state.is_terminal():
        state.apply_action_with_legality_check(bot.step(state) if state.is_player_node() else state.legal_actions()[0])
    assert sum(state.returns()) == 0 < max(player["dollars"] for player in state.view(0).to_json()["players"])


def test_its_environment_for_learning_plays_cards(short_cards):
    env, rng = rl_environment.Environment(short_cards), random.Random(0)
    step = env.reset()
    while not step.last():
        player = step.observations["current_player"]
        assert len(step.observations["info_state"][player]) == short_cards.observation_tensor_size()
        step = env.step([rng.choice(step.observations["legal_actions"][player])])
    assert step.rewards == env.get_state.returns()


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_games_and_states_can_be_copied(copier):
    state = after("burgernight_cards(players=3)", 40)
    twin = copier(state)
    assert (twin.history(), twin.observation_string(1)) == (state.history(), state.observation_string(1))
    assert twin.child(twin.legal_actions()[0]).move_number() == state.move_number() + 1
    assert copier(state.get_game()).new_initial_state().num_players() == 3


def test_a_pickled_game_loads_in_a_new_process_which_ends_cleanly():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).new_initial_state().legal_actions())"
    result = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(pyspiel.load_game(SHORT_DICE)), stdout=-1)
    assert (result.returncode, result.stdout.strip()) == (0, b"[0]")


@pytest.mark.parametrize("game", ["cards(players=6)", "dice(target=5)", "dice(max_steps=0)", "cards(deck=missing)"])
def test_a_bad_parameter_is_refused(game):
    with pytest.raises(BadInput):
        pyspiel.load_game(f"burgernight_{game}")


@pytest.mark.parametrize("game", ["burgernight_cards(max_steps=70)", "burgernight_dice(max_steps=20)"])
def test_only_legal_actions_and_possible_outcomes_are_taken(game):
    state, rng = pyspiel.load_game(game).new_initial_state(), random.Random(0)
    while True:
        legal, before = state.legal_actions(), (state.history(), str(state), state.observation_string(0))
        for action in {-2, 20, 10**6, *rng.sample(range(300), 10)} - set(legal):
            with pytest.raises(IllegalMove):
                state.apply_action(action)
        assert (state.history(), str(state), state.observation_string(0)) == before
        if state.is_terminal():
            break
        state.apply_action(rng.choice(legal))


@pytest.mark.parametrize("player", [-1, 2])
def test_there_is_no_view_of_a_player_who_is_not_there(player):
    state = after("burgernight_cards", 0)
    observer = make_observation(state.get_game())
    for look in (
        lambda: state.view(player),
        lambda: observer.set_from(state, player),
        lambda: observer.string_from(state, player),
        lambda: state.resample_from_infostate(player, random.random),
    ):
        with pytest.raises(BadInput, match=f"no player {player}"):
            look()


@pytest.mark.parametrize("name", ["Ann, Bo.csv", "deck (1).csv", "a=b) 100%2C ż.csv"])
def test_a_decks_path_may_hold_the_signs_of_a_game_string(tmp_path, name):
    deck = tmp_path / name
    deck.write_bytes(SAMPLE_DECK.read_bytes())
    game = pyspiel.load_game("burgernight_cards", {"deck": str(deck)})
    state = game.new_initial_state()
    state.apply_action(state.legal_actions()[0])
    _, restored = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    twins = [restored, pickle.loads(pickle.dumps(state))]
    deck.unlink()
    for twin in [*twins, copy.deepcopy(state)]:
        assert (twin.history(), twin.chance_outcomes()) == (state.history(), state.chance_outcomes())
