"""Random masked play, observations included, beside PettingZoo's texas_holdem and RLCard's uno.

    python bench/environments.py [--seconds 1] [--rounds 5]

It needs the extra `rl` and the group `bench`, and the goals are for the compiled build. Here a step is one action of an
agent, with the observation and mask that it was chosen from. Chance, resets and the calls that retire finished agents
take time but do not count. The environments take turns, and each row is the median of its rounds, in processor time.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import pettingzoo
import rlcard

from burgernight.core.build import build_name
from burgernight.envs import cards_env, dice_env

# Plays one game, and returns its number of steps.
Play = Callable[[], int]
HOLDEM, UNO = "PettingZoo texas_holdem", "RLCard uno"


def aec(env: Any, by_space: bool) -> Play:
    env.reset(seed=0)
    choose = random.Random(0).choice

    def play() -> int:
        steps = 0
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
                continue
            mask = observation["action_mask"]
            env.step(env.action_space(agent).sample(mask) if by_space else choose(mask.nonzero()[0].tolist()))
            steps += 1
        return steps

    return play


def uno() -> Play:
    env, choose = rlcard.make("uno", {"seed": 0}), random.Random(0).choice

    def play() -> int:
        steps = 0
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(choose(list(state["legal_actions"])))
            steps += 1
        return steps

    return play


def rate(play: Play, seconds: float) -> float:
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += sum(play() for _ in range(10))
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    envs = {
        "dice for 2": dice_env(2),
        "dice for 6": dice_env(6),
        "cards for 2": cards_env(2),
        "cards for 5": cards_env(5),
        HOLDEM: pettingzoo.make("aec", "classic/texas_holdem-v4"),
    }
    plays = {(name, by_space): aec(env, by_space) for name, env in envs.items() for by_space in (True, False)}
    plays[UNO, False] = uno()
    rounds = [{key: rate(play, options.seconds) for key, play in plays.items()} for _ in range(options.rounds)]
    rates = {key: statistics.median(each[key] for each in rounds) for key in plays}
    print(f"Build: {build_name()}\n")
    print("| environment | chosen by | steps a second | times texas_holdem (goal 10) | times uno (goal 1) |")
    print("| --- | --- | ---: | ---: | ---: |")
    for (name, by_space), steps in sorted(rates.items(), key=lambda row: row[0][1]):
        ratios = f"{steps / rates[HOLDEM, by_space]:.1f} | {steps / rates[UNO, False]:.1f}"
        print(f"| {name} | `{'action_space.sample' if by_space else 'random.choice'}` | {steps:,.0f} | {ratios} |")


if __name__ == "__main__":
    main()
