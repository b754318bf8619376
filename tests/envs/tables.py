"""Set-ups and random play for the tests of the environments."""

from burgernight.core.rng import Rng
from burgernight.envs import cards_env, dice_env
from tests.test_conformance import SUBJECTS, TABLES

__all__ = ["SUBJECTS", "TABLES", "aec_env", "random_actions", "random_steps"]


def aec_env(name, seats, **options):
    subject = SUBJECTS[name]
    if subject.game.name == "dice":
        return dice_env(seats, rules=subject.rules, **options)
    return cards_env(seats, rules=subject.rules, deck=subject.deck, **options)


def random_steps(env, seed):
    """Plays a game, and stops before each step with what `last` gives. A finished agent is then retired."""
    rng = Rng(seed)
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        yield agent, observation, reward, terminated, truncated, info
        env.step(None if terminated or truncated else rng.pick(observation["action_mask"].nonzero()[0].tolist()))


def random_actions(masks, rng):
    """A legal action for each row, and 0 where there is none."""
    return [rng.pick(mask.nonzero()[0].tolist() or [0]) for mask in masks]
