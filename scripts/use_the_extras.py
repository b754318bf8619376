"""A short use of each extra, which try_installs.py runs on their lowest versions."""

import subprocess
import sys

import psycopg
import pyspiel
from distributed import LocalCluster

from burgernight.envs import GymEnv, dice_env, register_open_spiel


def command(*words: str) -> None:
    subprocess.run([sys.executable, "-m", "burgernight", *words], check=True)


def main() -> None:
    assert psycopg.pq.version()
    env = GymEnv("cards")
    env.reset(seed=1)
    assert "illegal" not in env.step(env.action_space.sample(env.action_masks()))[-1]
    table = dice_env()
    table.reset(seed=1)
    table.step(table.action_number("roll"))
    register_open_spiel()
    pyspiel.random_sim_test(pyspiel.load_game("burgernight_dice(target=10)"), 1, serialize=True, verbose=False)
    command("deck", "report", "--games=10", "--workers=1", "--out=report.html")
    command("tournament", "dice", "easy", "normal", "--games=10", "--workers=1", "--html=ranking.html")
    free_port = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=free_port) as cluster:
        command("simulate", "dice", "--bots=easy,easy", "--games=10", "--scheduler", cluster.scheduler_address)


if __name__ == "__main__":
    main()
