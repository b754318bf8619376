import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from burgernight import BadInput, Bot, BotError, Game, load_bot
from burgernight.envs import GymEnv


class NeverStops(Bot):
    def choose(self, view):
        return view.legal_moves[0]


def episode(env, bot, seed):
    """What the last step returns."""
    _, info = env.reset(seed=seed)
    while True:
        assert info["action_mask"].tolist() == env.action_masks().tolist()
        observation, reward, terminated, truncated, info = env.step(env.action_number(bot.choose(env.view())))
        assert env.observation_space.contains(observation)
        if terminated or truncated:
            return reward, terminated, truncated, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponents", ["normal", ["easy", "random", "normal"]])
@pytest.mark.parametrize("name", ["burgernight/Dice-v0", "burgernight/Cards-v0"])
def test_gymnasium_accepts_it(name, opponents):
    check_env(gymnasium.make(name, opponents=opponents, render_mode="ansi").unwrapped)


@pytest.mark.parametrize("game", ["dice", "cards"])
def test_a_good_agent_is_rewarded_from_every_seat(game):
    env, agent = GymEnv(game, ["random", load_bot("random")]), load_bot("normal")
    endings = [episode(env, agent, seed) for seed in range(20)]
    assert {info["seat"] for *_, info in endings} == {0, 1, 2}
    assert all((reward == 1) == (info["winners"] == [info["seat"]]) for reward, *_, info in endings)
    assert sum(reward for reward, *_ in endings) > 10


def test_opponents_sit_in_order_after_the_agent():
    seats = []

    def spy(name):
        class Spy(NeverStops):
            def choose(self, view):
                seats.append((name, view.seat))
                return super().choose(view)

        return Spy

    episode(GymEnv("dice", [spy("first"), spy("second")], seat=1), load_bot("normal"), 0)
    assert set(seats) == {("first", 2), ("second", 0)}


def test_an_illegal_action_forfeits_and_says_why():
    env = GymEnv("dice", seat=0)
    env.reset(seed=0)
    _, reward, terminated, truncated, info = env.step(1)
    assert (reward, terminated, truncated, "roll" in info["illegal"]) == (-1, True, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("limit", [1, 200])
def test_a_game_that_nobody_finishes_is_cut_off(limit):
    env = GymEnv("dice", NeverStops, seat=1, max_actions=limit)
    assert episode(env, NeverStops(), 0)[:3] == (0, False, True)


def test_an_opponent_that_fails_is_reported_with_a_record():
    class Tiring(Bot):
        def choose(self, view):
            self.shown = view.to_json()
            return view.legal_moves[0] if self.shown["turn"] < 4 else "go home"

    bot = Tiring()
    with pytest.raises(BotError, match="Tiring failed in seat 1") as caught:
        episode(GymEnv("cards", bot, seat=0), load_bot("normal"), 0)
    assert Game.from_record(caught.value.record).view(1).to_json() == bot.shown


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"game": "chess"}, "no game 'chess'"),
        ({"opponents": "clever"}, "no bot 'clever'"),
        ({"opponents": []}, "2 to 6 players"),
        ({"seat": 2}, "seat must be from 0 to 1"),
        ({"deck": "deck.csv"}, "does not use a deck"),
    ],
)
def test_a_bad_setting_is_named(options, reason):
    with pytest.raises(BadInput, match=reason):
        GymEnv(**{"game": "dice", **options})


def test_it_runs_in_other_processes():
    envs = gymnasium.make_vec("burgernight/Cards-v0", 2, "async", vector_kwargs={"context": "spawn"})
    _, info = envs.reset(seed=0)
    _, rewards, terminated, _, _ = envs.step(info["action_mask"].argmax(axis=1))
    envs.close()
    assert (rewards.tolist(), terminated.tolist()) == ([0, 0], [False, False])


def test_what_gymnasium_makes_has_all_the_methods():
    env = gymnasium.make("burgernight/Dice-v0", render_mode="ansi")
    for too_early in (env.action_masks, env.view, env.render, lambda: env.step(0)):
        with pytest.raises(gymnasium.error.ResetNeeded):
            too_early()
    env.reset(seed=1)
    wrapped = gymnasium.wrappers.RecordEpisodeStatistics(env)
    assert env.action_masks().tolist() == wrapped.unwrapped.action_masks().tolist() == [1, 0, 0, 0]
