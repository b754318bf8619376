"""How long the dice solver takes from cold, beside OpenSpiel's value iteration on pig.

    python bench/solver.py

Each row is a new process on one core with an empty cache, timed from start to exit. It needs the `bench` group.
"""

import json
import os
import subprocess
import sys
import tempfile
import time

PIG = """
import json, pyspiel
from open_spiel.python.algorithms.value_iteration import value_iteration
game = pyspiel.load_game("pig", {"winscore": 50})
values = value_iteration(game, depth_limit=-1, threshold=1e-6, cyclic_game=True)
print(json.dumps({"first_player": (values[str(game.new_initial_state())] + 1) / 2}))
"""
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def solve(*rules: str) -> list[str]:
    return ["-m", "burgernight", "solve", "--json", *(f"--rule={rule}" for rule in rules)]


def measure(label: str, words: list[str], cache: str) -> None:
    environment = {**os.environ, **ONE_THREAD, "BURGERNIGHT_CACHE_DIR": cache}
    began = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen([sys.executable, *words], env=environment, stdout=subprocess.PIPE, stderr=errors)
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            errors.seek(0)
            sys.exit(f"{label} failed:\n{errors.read().decode()}")
    chance, megabytes = json.loads(output)["first_player"], usage.ru_maxrss * MAXRSS_BYTES / 1e6
    cpu = usage.ru_utime + usage.ru_stime
    print(f"| {label} | {seconds:.2f} | {cpu:.2f} | {megabytes:.0f} | {chance:.6f} |", flush=True)


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| solve | seconds | CPU seconds | peak MB | first player wins |\n| --- | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as cache:
        measure("OpenSpiel's value iteration, pig to 50", ["-c", PIG], cache)
        measure("default rules (target 50)", solve(), cache)
        measure("default rules, from the cache", solve(), cache)
    for rules in (
        ["target=75"],
        ["target=100"],
        ["noted_points=safe"],
        ["target=100", "bust_at=6", "noted_points=safe"],
    ):
        with tempfile.TemporaryDirectory() as cache:
            measure(", ".join(f"`{rule}`" for rule in rules), solve(*rules), cache)


if __name__ == "__main__":
    main()
