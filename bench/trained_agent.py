"""Runs examples/train_dice.py, and then asks the solver how far its agent is from perfect play.

    python bench/trained_agent.py [PLOT.png]

Against a perfect opponent, each mistake costs a known part of the chance to win. Their sum over a game has the same
mean as the shortfall from 50%, without the noise of the dice.
"""

import runpy
import statistics
from pathlib import Path

from burgernight.envs import GymEnv
from burgernight.games.dice.solver.solution import solution

GAMES = 2000
# A choice counts as a mistake if it costs more than this chance of winning.
NEGLIGIBLE = 1e-6


def main() -> None:
    agent = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "train_dice.py"))["agent"]
    env, scale = GymEnv("dice", "expert"), agent.get_vec_normalize_env().normalize_obs
    games: list[list[float]] = []
    for number in range(GAMES):
        observation, _ = env.reset(seed=10**9 + number)
        games.append([])
        table = env._episode.state  # the solver takes the engine's own state
        while legal := table.legal_actions():
            action = legal[0]
            if len(legal) > 1:
                action = int(agent.predict(scale(observation), action_masks=env.action_masks(), deterministic=True)[0])
                chances = solution(table.rules).action_chances(table)
                games[-1].append(max(chances.values()) - chances[action])
            observation, *_ = env.step(action)
    losses, mistakes = [sum(costs) for costs in games], [cost > NEGLIGIBLE for costs in games for cost in costs]
    loss, margin = statistics.mean(losses), 1.96 * statistics.stdev(losses) / GAMES**0.5
    print(f"In {GAMES:,} games, {statistics.mean(mistakes):.1%} of its {len(mistakes):,} choices were mistakes.")
    print(f"So it can expect {0.5 - loss:.1%} ± {margin:.1%} against perfect play.")


if __name__ == "__main__":
    main()
