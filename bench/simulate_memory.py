"""The peak memory of `simulate` at 100,000 games and at a million.

    python bench/simulate_memory.py [--cluster] [GAME AND OPTIONS OF simulate]

By default, random bots play dice on two local workers. With --cluster, they play on a Dask cluster of two workers
that is started on this machine, and which needs the extra `cluster`.
"""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import psutil

SIZES = (100_000, 1_000_000)


def resident(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss
    return 0


def measure(games: int, words: list[str], on_cluster: bool) -> None:
    with ExitStack() as stack:
        where = ["--workers=2"]
        if on_cluster:
            from distributed import LocalCluster

            cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
            where = [f"--scheduler={stack.enter_context(cluster).scheduler_address}"]
        command = [sys.executable, "-m", "burgernight", "simulate", *words, *where, f"--games={games}", "--seed=1"]
        run = psutil.Popen([*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        own = everything = 0
        while run.poll() is None:
            # The scheduler runs in this process.
            processes = psutil.Process().children(recursive=True) + [psutil.Process()] * on_cluster
            own, everything = max(own, resident(run)), max(everything, sum(map(resident, processes)))
            time.sleep(0.25)
        result = json.loads(run.stdout.read())
    print(f"{result['games']:>10,} {result['seconds']:>8.1f} {own / 1e6:>12.1f} {everything / 1e6:>14.1f}", flush=True)


def main() -> None:
    words = [word for word in sys.argv[1:] if word != "--cluster"] or ["dice", "--bots=random,random"]
    print(f"{'games':>10} {'seconds':>8} {'command, MB':>12} {'in all, MB':>14}")
    for games in SIZES:
        measure(games, words, "--cluster" in sys.argv)


if __name__ == "__main__":
    main()
