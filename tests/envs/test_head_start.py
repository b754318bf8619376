import pickle

import pyspiel
import pytest

from burgernight import Bot, BotError, Game
from burgernight.envs import BatchEnv, GymEnv, GymVectorEnv, register_open_spiel


def test_against_bots_it_follows_the_agent_to_any_seat():
    env = GymVectorEnv("cards", ["random", "random"], 12, rules={"head_start": "20,0,9"})
    observations, info = env.reset(seed=1)
    assert set(info["seat"]) == {0, 1, 2}
    assert (abs(env.fields(observations)["dollars"] - [20, 0, 9]) < 4).all()


def test_a_failing_bots_record_has_it_where_it_was():
    with pytest.raises(BotError) as caught:
        GymEnv("dice", Bot, seat=1, rules={"head_start": "10,0"}).reset()
    assert Game.from_record(caught.value.record).scores == [0, 10]


def test_it_is_no_reward():
    env = BatchEnv("dice", size=1, rules={"head_start": [0, 10]}, reward="lead")
    assert env.fields(env.reset(seed=1)[0])["totals"].tolist() == [[0, 10]]
    assert env.step([0])[3].tolist() == [[0, 0]]


def test_open_spiel_keeps_it_in_a_game_string():
    register_open_spiel()
    game = pyspiel.load_game("burgernight_dice", {"head_start": "0,10"})
    for same in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert same.new_initial_state().position.state.scores() == [0, 10]
