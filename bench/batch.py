"""Batched environments beside Pgx's leduc_holdem, on one core, with random legal actions.

    pip install pgx
    python bench/batch.py [--size 1024] [--seconds 1] [--rounds 5]

The goals are for the compiled build. A step gives observations, masks and rewards, and begins finished games anew. Only
the steps are timed, and not the choice of actions. The environments take turns, and each figure is the median of its
rounds, in processor time.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable, Iterator

import numpy as np

from burgernight.core.build import build_name
from burgernight.envs import BatchEnv

# Chooses the next actions, and gives the call that steps with them.
Steps = Iterator[Callable[[], object]]
PEER = "Pgx leduc_holdem"
GOALS = {"dice for 2": 1.0, "cards for 2": 0.3}
# Until then, all games are at about the same point.
WARM_UP_STEPS = 400
choices = np.random.default_rng(0)


def random_actions(masks: np.ndarray) -> np.ndarray:
    rows, actions = np.divmod(np.flatnonzero(masks.view(np.bool_)), masks.shape[1])
    counts = np.bincount(rows)
    return actions[counts.cumsum() - 1 - choices.integers(counts)]


def ours(game: str, players: int, size: int, reward: str = "win") -> Steps:
    env = BatchEnv(game, players, size, reward=reward)
    _, masks, _ = env.reset(seed=0)
    while True:
        actions = random_actions(masks)
        yield lambda actions=actions: env.step(actions)


def leduc_holdem(size: int) -> Steps:
    os.environ.update(JAX_PLATFORMS="cpu", PJRT_NPROC="1", XLA_FLAGS="--xla_cpu_multi_thread_eigen=false")
    import jax
    import pgx
    from pgx.experimental import auto_reset

    jax.config.update("jax_cpu_enable_async_dispatch", False)
    env, key = pgx.make("leduc_holdem"), jax.random.PRNGKey(0)
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, size))

    def advance() -> None:
        nonlocal state
        state = jax.block_until_ready(step(state, actions, keys))

    while True:
        keys = jax.device_put(choices.integers(1 << 32, size=(size, 2), dtype=np.uint32))
        actions = jax.device_put(random_actions(np.asarray(state.legal_action_mask)).astype(np.int32))
        jax.block_until_ready((keys, actions))
        yield advance


def steps_a_second(steps: Steps, seconds: float) -> float:
    count, spent = 0, 0.0
    while spent < seconds:
        step = next(steps)
        began = time.process_time()
        step()
        spent += time.process_time() - began
        count += 1
    return count / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=1024)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    size = options.size
    envs = {
        PEER: leduc_holdem(size),
        "dice for 2": ours("dice", 2, size),
        "dice for 2, reward for the lead": ours("dice", 2, size, "lead"),
        "cards for 2": ours("cards", 2, size),
        "cards for 2, reward for the lead": ours("cards", 2, size, "lead"),
        "cards for 5": ours("cards", 5, size),
    }
    for steps in envs.values():
        for _ in range(WARM_UP_STEPS):
            next(steps)()
    rounds = [
        {name: size * steps_a_second(steps, options.seconds) for name, steps in envs.items()}
        for _ in range(options.rounds)
    ]
    print(f"Build: {build_name()}, {size:,} games\n")
    print("| environment | actions a second | times leduc_holdem | goal |\n| --- | ---: | ---: | ---: |")
    for name in envs:
        rate = statistics.median(each[name] for each in rounds)
        ratio = statistics.median(each[name] / each[PEER] for each in rounds)
        print(f"| {name} | {rate:,.0f} | {ratio:.2f} | {GOALS.get(name, '')} |")


if __name__ == "__main__":
    main()
