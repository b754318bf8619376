import copy
import pickle

import numpy as np
import pytest

from burgernight import BadInput, Bot, Game, IllegalMove, play_match
from burgernight.core.rng import Rng
from burgernight.envs import BatchEnv, cards_env, observe
from burgernight.games.cards.game import CARDS
from tests.envs.tables import SUBJECTS, aec_env, random_actions


def batch_env(name, seats, size, **options):
    subject = SUBJECTS[name]
    return BatchEnv(subject.game.name, seats, size, rules=subject.rules, deck=subject.deck, **options)


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [
        ("dice", 2, {}),
        ("dice", 4, {"reward": "lead"}),
        ("dice", 2, {"reward": "lead", "max_actions": 40}),
        ("cards", 2, {}),
        ("cards", 5, {"reward": "lead"}),
        ("cards-strong-specials", 3, {"max_actions": 90}),
    ],
)
def test_each_row_is_the_pettingzoo_environment_game_after_game(name, seats, options):
    batch, rng = batch_env(name, seats, 3, **options), Rng(1)
    tables = [aec_env(name, seats, **options) for _ in range(3)]
    for row, table in enumerate(tables):
        table.reset(seed=7 + row * 2**32)
    observations, masks, actors = batch.reset(seed=7)
    games = np.zeros(3, int)
    while games.min() < 2:
        for row, table in enumerate(tables):
            shown = table.observe(table.agent_selection)
            assert f"player_{actors[row]}" == table.agent_selection
            assert np.array_equal(observations[row], shown["observation"])
            assert np.array_equal(masks[row], shown["action_mask"])
        actions = random_actions(masks, rng)
        observations, masks, actors, rewards, done = batch.step(actions)
        games += done
        for row, table in enumerate(tables):
            table.step(actions[row])
            _, _, terminated, truncated, info = table.last(observe=False)
            assert rewards[row].tolist() == np.float32(list(table.rewards.values())).tolist()
            assert (done[row], batch.truncated[row]) == (terminated or truncated, truncated)
            assert batch.final_scores[row].tolist() == info.get("scores", [0] * seats)
            assert np.flatnonzero(batch.winners[row]).tolist() == info.get("winners", [])
            if done[row]:
                table.reset()


def test_numbers_too_large_for_a_byte_reach_the_rows():
    deck = CARDS.setup(2).deck.to_json()
    deck["cards"] *= 10
    env, rng = BatchEnv("cards", size=2, deck=deck, max_actions=15), Rng(1)
    observations, masks, _ = env.reset(seed=1)
    for _ in range(20):
        env.step(random_actions(masks, rng))
        for row in range(2):
            piles = [pile["size"] for pile in env.view(row).to_json()["piles"]]
            assert env.fields(observations)["pile_sizes"][row].tolist() == piles and min(piles) > 255
            assert np.array_equal(observations[row], observe(env.view(row))[0])


def test_the_arrays_are_kept_and_writing_to_them_harms_no_game():
    env, twin, rng = BatchEnv("cards", size=4), BatchEnv("cards", size=4), Rng(1)
    first, _ = env.reset(seed=1), twin.reset(seed=1)
    assert [(array.shape, array.dtype) for array in first] == [((4, 369), "f4"), ((4, 298), "i1"), ((4,), "i8")]
    for _ in range(20):
        actions = random_actions(first[1], rng)
        for array in first:
            array.fill(1)
        with pytest.raises(IllegalMove):
            env.step([297] * 4)
        arrays = env.step(actions)
        assert all(new is old for new, old in zip(arrays, first, strict=False))
        assert all(map(np.array_equal, arrays, twin.step(actions)))


def test_a_seed_repeats_and_no_two_rows_or_near_seeds_share_a_game():
    env = BatchEnv("cards", size=8)
    deals = [[row.tobytes() for row in env.reset(seed)[0]] for seed in (1, None, 2, np.int64(1), None)]
    assert deals[:2] == deals[3:]
    assert len({deal for each in deals for deal in each}) == 24


@pytest.mark.parametrize(
    ("actions", "error", "says"),
    [
        ([0, 1, 0], IllegalMove, "Row 1, action 1: .*[Rr]oll"),
        ([0, 0, 4], IllegalMove, "Row 2, action 4: .*from 0 to 3"),
        ([4, 0, 0], IllegalMove, "Row 0, action 4"),
        ([0, -4, 0], IllegalMove, "Row 1, action -4"),
        ([0, -1, 0], IllegalMove, "Row 1, action -1"),
        ([0, 0], BadInput, r"3 whole numbers.*\(2,\)"),
        ([[0], [0], [0]], BadInput, r"\(3, 1\)"),
        ([0.0, 0.0, 0.0], BadInput, "float64"),
        ([0, [0], 0], BadInput, "3 whole numbers"),
        (None, BadInput, "3 whole numbers"),
    ],
)
def test_bad_actions_are_refused_and_change_no_game(actions, error, says):
    env, twin = BatchEnv("dice", size=3), BatchEnv("dice", size=3)
    env.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(error, match=says):
        env.step(actions)
    assert all(map(np.array_equal, env.step(np.zeros(3, np.uint8)), twin.step([0, 0, 0])))


@pytest.mark.parametrize(
    ("attempt", "says"),
    [
        (lambda: BatchEnv("chess"), "dice, cards"),
        (lambda: BatchEnv("cards", players=6), "2 to 5"),
        (lambda: BatchEnv("dice", size=0), "size must be"),
        (lambda: BatchEnv("dice", size=10**9), "at most"),
        (lambda: BatchEnv("dice", reward="points"), "'win' or 'lead'"),
        (lambda: BatchEnv("dice", rules={"goal": 3}), "goal"),
        (lambda: BatchEnv("dice", size=1).step([0]), "reset"),
        (lambda: BatchEnv("dice", size=1).reset(seed="one"), "seed"),
        (lambda: observe(Game("dice")), "takes a View"),
        (lambda: observe(Game("dice").view(None)), "spectator"),
    ],
)
def test_bad_input_names_its_cause(attempt, says):
    with pytest.raises(BadInput, match=says):
        attempt()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    env, rng = BatchEnv("cards", size=2, reward="lead", max_actions=20), Rng(1)
    _, masks, _ = env.reset(seed=1)
    twin = duplicate(env)
    for _ in range(30):
        actions = random_actions(masks, rng)
        assert all(map(np.array_equal, env.step(actions), twin.step(actions)))


def test_fields_name_the_parts_of_all_rows_at_once():
    env = BatchEnv("cards", players=3, size=5)
    observations, _, _ = env.reset(seed=1)
    assert np.array_equal(env.fields(observations)["recipes"][4], env.fields(observations[4])["recipes"])
    assert env.fields(observations)["recipes"].shape == (5, 20, 6)


@pytest.mark.parametrize(("name", "seats"), [("dice", 3), ("cards", 2), ("cards-strong-specials", 4)])
def test_observe_gives_what_the_environment_does(name, seats):
    env, rng = batch_env(name, seats, 1), Rng(1)
    (observations, masks, _), done = env.reset(seed=1), [False]
    while not done[0]:
        view = env.view(0)
        observation, mask = observe(view)
        assert (observation.dtype, mask.dtype) == (observations.dtype, masks.dtype)
        assert np.array_equal(observation, observations[0]) and np.array_equal(mask, masks[0])
        assert [env.action_text(action) for action in np.flatnonzero(mask)] == view.legal_moves
        *_, done = env.step(random_actions(masks, rng))


def test_observe_serves_a_seat_that_waits():
    env = cards_env(3)
    env.reset(seed=1)
    observation, mask = observe(env.view("player_2"))
    assert np.array_equal(observation, env.observe("player_2")["observation"]) and not mask.any()


def test_an_agent_that_sees_only_observations_plays_a_match():
    fields = BatchEnv("dice", size=1).fields

    class StopsAtSix(Bot):
        def choose(self, view):
            observation, mask = observe(view)
            return "stop" if mask[1] and fields(observation)["points"] >= 6 else view.legal_moves[0]

    assert play_match("dice", [StopsAtSix, "random"], 20, seed=1)[0] >= 0.8
