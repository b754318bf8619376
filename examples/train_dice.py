"""Teach an agent Burger Dice with MaskablePPO, and plot its win rate as it learns.

pip install ".[gymnasium]" -r examples/requirements.txt
python examples/train_dice.py [PLOT.png]
"""

import sys

import matplotlib.pyplot as plt
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from burgernight.envs import GymEnv

TABLES, STEPS_A_TABLE, UPDATES = 128, 128, 64
CHECKS = (0, 1, 2, 3, 5, 10, 20, 40)  # after this many updates, and at the end
torch.set_num_threads(1)  # the network is too small to gain from more


def tables(opponent, seed, **options):
    return VecNormalize(make_vec_env(lambda: GymEnv("dice", opponent), TABLES, seed), norm_reward=False, **options)


def win_rate(agent, opponent, games):
    """In percent, on games that it has not trained on."""
    env = tables(opponent, seed=10_000 + agent.num_timesteps, training=False)
    env.obs_rms = agent.get_vec_normalize_env().obs_rms
    mean_reward, _ = evaluate_policy(agent, env, games)
    rate = (mean_reward + 1) / 2
    margin = 1.96 * (rate * (1 - rate) / games) ** 0.5
    print(f"{agent.num_timesteps:>9,} steps: {rate:.1%} ± {margin:.1%} against {opponent}", flush=True)
    return 100 * rate


class Progress(BaseCallback):
    def __init__(self):
        super().__init__()
        self.steps, self.rates = [], {"random": [], "normal": []}

    def check(self, games):
        self.steps.append(self.model.num_timesteps)
        for opponent, rates in self.rates.items():
            rates.append(win_rate(self.model, opponent, games))

    def _on_rollout_start(self):
        if self.model.num_timesteps // (TABLES * STEPS_A_TABLE) in CHECKS:
            self.check(1000)

    def _on_step(self):
        return True


agent = MaskablePPO(
    "MlpPolicy",
    tables("normal", seed=0),
    learning_rate=lambda share_left: 3e-3 * share_left,
    n_steps=STEPS_A_TABLE,
    batch_size=2048,
    n_epochs=4,
    gamma=1.0,
    gae_lambda=0.7,
    ent_coef=0.003,
    seed=0,
)
progress = Progress()
agent.learn(TABLES * STEPS_A_TABLE * UPDATES, progress)
progress.check(4000)
win_rate(agent, "expert", 4000)  # with two players it is perfect, so nobody can expect more than 50%

for opponent, rates in progress.rates.items():
    plt.plot([steps / 1e6 for steps in progress.steps], rates, marker="o", label=f"against {opponent}")
plt.title("An agent learns Burger Dice")
plt.xlabel("training steps, in millions")
plt.ylabel("games won, %")
plt.ylim(-3, 103)
plt.grid(alpha=0.3)
plt.legend(loc="lower right")
plt.savefig(sys.argv[1] if sys.argv[1:] else "training.png")
