import copy
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from burgernight import BadInput, IllegalMove, load_bot
from burgernight.envs import cards_env, dice_env
from tests.envs.tables import TABLES, aec_env, random_steps

SAMPLE_DECK = Path(__file__).parent.parent / "samples" / "deck-v1.xlsx"


def story(env, seed):
    return [(agent, seen["observation"].tobytes(), *rest) for agent, seen, *rest in random_steps(env, seed)]


# A finished agent has no legal action.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_pettingzoo_accepts_it(name, seats):
    api_test(aec_env(name, seats), num_cycles=60)
    seed_test(lambda: aec_env(name, seats), num_cycles=20)


@pytest.mark.parametrize("make", [dice_env, cards_env])
def test_pettingzoo_accepts_its_truncation_and_rendering(make):
    api_test(make(3, max_actions=7))
    render_test(make)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_whole_game_stays_in_its_spaces_and_pays_only_the_winners(name, seats):
    env, rewards = aec_env(name, seats), {}
    for agent, observation, reward, terminated, truncated, info in random_steps(env, seats):
        assert env.observation_space(agent).contains(observation)
        assert list(map(env.action_text, observation["action_mask"].nonzero()[0])) == env.view(agent).legal_moves
        assert not truncated
        if terminated:
            rewards[agent], winners = reward, info["winners"]
        else:
            assert reward == 0
    assert sum(rewards.values()) == pytest.approx(0)
    assert [seat for seat in range(seats) if rewards[f"player_{seat}"] > -1 / (seats - 1)] == winners
    assert len(winners) > 1 or max(rewards.values()) == 1


def test_the_action_space_samples_a_mask_evenly_and_still_refuses_a_bad_one():
    space = dice_env().action_space("player_0")
    space.seed(0)
    counts = np.bincount([space.sample(np.array([1, 0, 1, 1], np.int8)) for _ in range(3000)])
    assert counts.tolist() == pytest.approx([1000, 0, 1000, 1000], rel=0.1)
    assert space.sample(np.zeros(4, np.int8)) == 0
    for mask in (np.array([2, 0, 1, 1], np.int8), np.ones(3, np.int8), np.ones(4)):
        with pytest.raises((AssertionError, TypeError, ValueError)):
            space.sample(mask)


def test_only_the_acting_agent_has_legal_actions():
    env = cards_env(players=3)
    assert [env.observe(agent)["action_mask"].any() for agent in env.agents] == [True, False, False]


@pytest.mark.parametrize("make", [dice_env, cards_env])
def test_a_seed_gives_the_games_that_follow_it_too(make):
    def next_game(env):
        env.reset()
        for _ in range(30):
            env.step(env.action_number(env.view(env.agent_selection).legal_moves[-1]))
        return env.view("player_0").to_json()

    one, other = make(), make()
    assert story(one, 1) == story(other, 1)
    assert next_game(one) == next_game(other) != next_game(one)
    assert story(one, 1) != story(other, 2)


def test_a_bot_plays_from_views_and_looking_changes_nothing():
    def ending(looks):
        env, bot = cards_env(), load_bot("easy")
        env.reset(seed=1)
        while not env.terminations["player_0"]:
            for _ in range(looks):
                env.view("player_1").sample()
            env.step(env.action_number(bot.choose(env.view(env.agent_selection))))
        return env.infos["player_0"]

    assert ending(0) == ending(1)
    with pytest.raises(IllegalMove, match="'fly' is not a move"):
        dice_env().action_number("fly")


def test_agents_that_never_stop_rolling_are_cut_off():
    env, steps, endings = dice_env(), 0, []
    env.reset(seed=0)
    for _ in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        endings += [(reward, terminated)] * truncated
        steps += not truncated
        env.step(None if truncated else observation["action_mask"].argmax())
    assert (steps, endings) == (10_000, [(0, False), (0, False)])
    with pytest.raises(IllegalMove, match="over"):
        env.step(0)


def test_a_game_that_ends_on_the_last_allowed_action_is_not_cut_off():
    whole = story(cards_env(), 3)
    assert story(cards_env(max_actions=len(whole) - 2), 3) == whole != story(cards_env(max_actions=len(whole) - 3), 3)


@pytest.mark.parametrize(
    ("make", "action", "reason"),
    [
        (dice_env, 1, "roll"),
        (dice_env, 4, "from 0 to 3, not 4"),
        (dice_env, -1, "not -1"),
        (dice_env, 0.0, "not 0.0"),
        (dice_env, None, "not None"),
        (cards_env, 40, "Reserve an Order first"),
        (cards_env, 297, "means nothing with this deck"),
    ],
)
def test_an_illegal_action_is_explained_and_changes_nothing(make, action, reason):
    env = make()
    before = env.view("player_0").to_json()
    with pytest.raises(IllegalMove, match=reason):
        env.step(action)
    assert env.view("player_0").to_json() == before


def test_every_illegal_card_action_gets_a_reason():
    env = cards_env(3)
    for number, (_, observation, _, terminated, *_) in enumerate(random_steps(env, 1)):
        for action in np.flatnonzero(observation["action_mask"] == 0)[number % 5 :: 5] if not terminated else []:
            with pytest.raises(IllegalMove, match=r"\w \w"):
                env.step(action)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 6}, "2 to 5 players"),
        ({"players": 2.0}, "players must be a whole number"),
        ({"rules": {"target": 5}}, "no house rule 'target'"),
        ({"deck": "missing.csv"}, "Cannot read missing.csv"),
        ({"deck": __file__}, "test_pettingzoo.py: "),
        ({"max_actions": 0}, "max_actions"),
        ({"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_a_bad_setting_is_named(options, reason):
    with pytest.raises(BadInput, match=reason):
        cards_env(**options)


def test_a_deck_comes_from_a_spreadsheet(tmp_path):
    assert story(cards_env(deck=SAMPLE_DECK), 1)[-1][3]
    (tmp_path / "soup.csv").write_text("Ingredient,Track,Order,Recipe,Value,Copies\nleek,1,Soup,leek,3,30\n")
    env = cards_env(deck=tmp_path / "soup.csv")
    assert env.fields(env.observe("player_0"))["ingredients"].tolist() == [[1], [1]]


def test_rendering_shows_the_selected_agents_hand(capsys):
    env = cards_env(render_mode="ansi")
    env.reset(seed=1)
    own, other = ({card["name"] for card in env.view(agent).to_json()["hand"]} for agent in env.agents)
    assert {name for name in own | other if name in env.render()} == own != own | other
    cards_env(render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == env.render() + "\n"


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("name", ["dice-house-rules", "cards-strong-specials"])
def test_a_copy_plays_on_alike(name, copier):
    env = aec_env(name, 3)
    twin = copier(env)
    for each in (env, twin):
        for _ in range(10):
            each.step(each.last()[0]["action_mask"].argmax())
    assert env.last()[0]["observation"].tolist() == twin.last()[0]["observation"].tolist()


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("missing", "works", "fails", "extra"),
    [
        (
            "gymnasium pettingzoo pyspiel",
            "from burgernight import envs; env = envs.BatchEnv('dice', size=1); env.reset(); envs.observe(env.view(0))",
            "envs.GymEnv",
            "gymnasium",
        ),
        (
            "pettingzoo pyspiel",
            "from burgernight import envs; envs.GymEnv('dice').reset()",
            "envs.dice_env",
            "pettingzoo",
        ),
        ("pyspiel", "from burgernight.envs import *; cards_env().reset()", "register_open_spiel()", "rl"),
    ],
)
def test_each_kind_needs_only_its_own_extra_and_says_how_to_install_it(missing, works, fails, extra):
    hide = f"import sys; sys.modules.update(dict.fromkeys({missing.split()}))"
    result = run_python("\n".join([hide, works, "print('so far so good')", fails]))
    assert (result.stdout, result.stderr.splitlines()[-1].split(":")[0]) == ("so far so good\n", "ImportError")
    assert f'pip install ".[{extra}]"' in result.stderr


def test_an_observation_of_another_table_is_refused():
    with pytest.raises(BadInput, match="has the shape"):
        cards_env(2).fields(cards_env(3).last()[0])


def test_the_encodings_load_no_numpy():
    modules = "burgernight.games.cards.show.encoding, burgernight.games.dice.show.encoding"
    assert run_python(f"import sys, {modules}; print('numpy' in sys.modules)").stdout == "False\n"
