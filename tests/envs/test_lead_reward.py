import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test

from burgernight.core.episode import lead_changes
from burgernight.core.rng import Rng
from burgernight.envs import GymEnv, dice_env, register_open_spiel
from tests.envs.tables import aec_env, random_steps


def leads(scores):
    return [score - max(scores[:seat] + scores[seat + 1 :]) for seat, score in enumerate(scores)]


def test_a_lead_is_over_the_best_of_the_others():
    assert lead_changes([10, 4], [10, 9]) == [-5, 5]
    assert lead_changes([10, 4, 0], [10, 4, 3]) == [0, 0, 3]
    assert lead_changes([10, 4, 0], [10, 4, 12]) == [-8, -2, 12]
    assert lead_changes([0, 0, 0], [-1, 0, 0]) == [-1, 0, 0]


@pytest.mark.parametrize(("name", "seats"), [("dice", 2), ("cards", 3)])
def test_in_pettingzoo_each_agent_has_been_paid_its_lead_whenever_it_acts(name, seats):
    env, paid = aec_env(name, seats, reward="lead"), [0] * seats
    for agent, observation, reward, *_ in random_steps(env, 1):
        seat = env.possible_agents.index(agent)
        paid[seat] += reward
        assert paid[seat] == leads(env.fields(observation)["totals" if name == "dice" else "dollars"].tolist())[0]
    assert any(paid)


@pytest.mark.filterwarnings("ignore")
def test_pettingzoo_accepts_it():
    api_test(dice_env(3, reward="lead"), num_cycles=100)


def test_in_gymnasium_it_includes_what_the_bots_scored_before_the_first_step():
    env, rng, paid, over = GymEnv("dice", ["normal", "normal"], seat=2, reward="lead"), Rng(1), 0, False
    observation, _ = env.reset(seed=1)
    assert env.fields(observation)["totals"].any()
    while not over:
        observation, reward, over, *_ = env.step(rng.pick(np.flatnonzero(env.action_masks()).tolist()))
        paid += reward
        assert paid == leads(env.fields(observation)["totals"].tolist())[0]


@pytest.mark.parametrize(("name", "seats"), [("dice", 2), ("cards", 3)])
def test_in_open_spiel_the_rewards_add_up_to_the_returns_and_those_are_the_leads(name, seats):
    register_open_spiel()
    game, rng = pyspiel.load_game(f"burgernight_{name}(players={seats},reward=lead)"), Rng(1)
    assert game.get_type().reward_model == pyspiel.GameType.RewardModel.REWARDS
    assert (game.get_type().utility == pyspiel.GameType.Utility.ZERO_SUM) == (seats == 2)
    state, paid = game.new_initial_state(), np.zeros(seats)
    while not state.is_terminal():
        state = state.child(rng.pick(state.legal_actions()))
        if not state.is_chance_node():
            paid += state.rewards()
            assert paid.tolist() == state.returns() == leads(state.position.state.scores())
    assert paid.any()


def test_open_spiel_accepts_it():
    register_open_spiel()
    game = pyspiel.load_game("burgernight_dice(players=3,target=10,reward=lead)")
    pyspiel.random_sim_test(game, 2, serialize=True, verbose=False)
