import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from burgernight import BadInput, Bot, BotError, Game
from burgernight.core.rng import Rng
from burgernight.envs import GymEnv, GymVectorEnv
from tests.envs.tables import random_actions


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.dtype, value.tolist()
    return [plain(each) for each in value] if isinstance(value, tuple | np.ndarray) else value


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize(
    ("game", "opponents", "options"),
    [
        ("dice", "normal", {"rules": {"target": 15}}),
        ("dice", ["easy", "random", "normal"], {"seat": 2, "reward": "lead", "max_actions": 50}),
        ("cards", ["easy"] * 3, {}),
    ],
)
def test_it_is_gymnasiums_own_vector_of_single_environments(game, opponents, options, mode):
    ours, rng = GymVectorEnv(game, opponents, 3, autoreset_mode=mode, **options), Rng(1)
    theirs = SyncVectorEnv([lambda: GymEnv(game, opponents, **options)] * 3, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert plain(ours.reset(seed=5)) == plain(theirs.reset(seed=5))
    endings = 0
    for step in range(130):
        actions = random_actions(ours.action_masks(), rng)
        if step in (3, 100):
            actions[1] = int(ours.action_masks()[1].argmin())
        result = ours.step(actions)
        assert plain(result) == plain(theirs.step(actions))
        endings += (result[2] | result[3]).sum()
    assert endings > 3
    assert plain(ours.reset(seed=[1, None, 9])) == plain(theirs.reset(seed=[1, None, 9]))


def test_gymnasiums_wrappers_count_its_rewards():
    env = GymVectorEnv("dice", "easy", 4, seat=0, rules={"target": 10}, reward="lead")
    wrapped, rng = RecordEpisodeStatistics(NormalizeObservation(env)), Rng(1)
    _, info = wrapped.reset(seed=1)
    while "episode" not in info:
        *_, info = wrapped.step(random_actions(info["action_mask"], rng))
    row = info["_episode"].argmax()
    own, other = info["scores"][row]
    assert info["episode"]["r"][row] == own - other != 0


def test_make_vec_still_gives_single_environments_that_take_wrappers():
    env = gymnasium.make_vec("burgernight/Dice-v0", 2, wrappers=[gymnasium.wrappers.RecordEpisodeStatistics])
    assert isinstance(env, SyncVectorEnv)


def test_a_bot_that_fails_is_reported_with_its_own_game():
    class FailsWithPoints(Bot):
        def choose(self, view):
            if view.points > 8:
                raise ValueError(f"too many: {view.points}")
            return "stop" if view.points > 3 and "stop" in view.legal_moves else view.legal_moves[0]

    env, rng = GymVectorEnv("dice", FailsWithPoints, 6, seat=0), Rng(1)
    env.reset(seed=1)
    with pytest.raises(BotError) as caught:
        for _ in range(200):
            env.step(random_actions(env.action_masks(), rng))
    assert f"too many: {Game.from_record(caught.value.record).view(1).points}" in str(caught.value)
    with pytest.raises(ResetNeeded):
        env.step([0] * 6)


@pytest.mark.parametrize(
    ("attempt", "says"),
    [
        (lambda: GymVectorEnv("dice", num_envs=0), "num_envs"),
        (lambda: GymVectorEnv("dice", "genius", 2), "genius"),
        (lambda: GymVectorEnv("dice", num_envs=2, autoreset_mode="Disabled"), "NextStep"),
        (lambda: GymVectorEnv("dice", num_envs=2).reset(seed=[1]), "must have 2"),
        (lambda: GymVectorEnv("dice", num_envs=2).reset(options={"reset_mask": np.ones(2, bool)}), "reset_mask"),
    ],
)
def test_bad_input_names_its_cause(attempt, says):
    with pytest.raises(BadInput, match=says):
        attempt()
