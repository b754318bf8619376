"""Burger Night beside boardgame.io, on loopback: two WebSockets a table, and a move a second at each.

    python bench/load.py                  the table of docs/figures.md
    python bench/load.py --tables 1000    one size

It needs Node and npm. Keep the machine quiet: the server takes one core, and the clients another.
"""

import argparse
import json
import os
import platform
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

HERE = Path(__file__).parent
OURS, PEER = "burgernight", "boardgame.io"
GOAL_TABLES = 1000
FLAT_OUT_SECONDS = 5
LONGEST_RUN_SECONDS = 180
# Every client comes from one address.
LIMITS = ["--limit", "new_tables_per_minute=100000", "--limit", "connections_per_address=20000"]


@dataclass
class Run:
    server: str
    game: str
    tables: int
    paced: dict[str, float]
    flat_out: dict[str, float] | None
    cpu: float
    megabytes: float

    @property
    def full(self) -> bool:
        return self.paced["rate"] < 0.95 * self.tables

    def row(self) -> str:
        cells = [
            "Burger Night, stored" if self.server == OURS else "boardgame.io, in memory",
            self.game,
            f"{self.tables:,}",
            f"{self.paced['rate']:,.0f}" + (" (full)" if self.full else ""),
            *(f"{self.paced[figure]:,.1f}" for figure in ("p50", "p99", "worst")),
            f"{self.cpu:.0%}",
            f"{self.megabytes:.0f}",
            f"{self.flat_out['rate']:,.0f}" if self.flat_out else "",
        ]
        return f"| {' | '.join(cells)} |"


@contextmanager
def started(command: list[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, cwd=HERE, **options) as process:
        watchdog = threading.Timer(LONGEST_RUN_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(process: "subprocess.Popen[bytes]", port: int) -> None:
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    sys.exit(f"The server did not start: {process.args!r}")


def next_report(clients: "subprocess.Popen[bytes]") -> dict[str, Any]:
    assert clients.stdout is not None
    report: dict[str, Any] = json.loads(clients.stdout.readline() or '{"failed": "they stopped early"}')
    if "failed" in report:
        sys.exit(f"The clients failed: {report['failed']}")
    return report


def measure(server: str, game: str, tables: int, seconds: int, folder: Path) -> Run:
    port, database = str(free_port()), folder / f"{game}-{tables}.db"
    ours = [sys.executable, "-m", OURS, "serve", "--no-browser", "--port", port, "--db", f"sqlite:///{database}"]
    command = [*ours, *LIMITS] if server == OURS else ["node", "load_peer.js", port]
    flat_out_seconds = FLAT_OUT_SECONDS if tables == GOAL_TABLES else 0
    playing = ["node", "load_clients.js", server, game, port, str(tables), str(seconds), str(flat_out_seconds)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with started(command, env={**os.environ, "NODE_ENV": "production"}, **quiet) as process:
        wait_for(process, int(port))
        watched = psutil.Process(process.pid)
        with started(playing, stdout=subprocess.PIPE) as clients:
            next_report(clients)
            watched.cpu_percent()
            paced = next_report(clients)
            cpu, megabytes = watched.cpu_percent() / 100, watched.memory_info().rss / 1e6
            flat_out = next_report(clients) if flat_out_seconds else None
            answered = next_report(clients)["answered"]
    if server == OURS:
        check_stored(database, answered)
    return Run(server, game, tables, paced, flat_out, cpu, megabytes)


def check_stored(database: Path, answered: int) -> None:
    """The server has been killed, so this is what it had really stored."""
    with closing(sqlite3.connect(database)) as connection:
        (stored,) = connection.execute("SELECT count(*) FROM entries WHERE number > 1").fetchone()
    if stored != answered:
        sys.exit(f"{answered} moves were answered, but {stored} are stored.")


def fsync_milliseconds(folder: Path) -> float:
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(101):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * sorted(times)[50]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, nargs="+", default=[500, GOAL_TABLES, 2000, 4000, 6000, 8000])
    parser.add_argument("--seconds", type=int, default=12, help="measured at each size, after a warm-up")
    parser.add_argument("--servers", nargs="+", choices=[OURS, PEER], default=[OURS, PEER])
    options = parser.parse_args()
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock"], cwd=HERE, check=True, stdout=sys.stderr)
    print("| server | game | tables | moves/s | p50 ms | p99 ms | worst ms | CPU | MB | moves/s flat out |")
    print("| --- | --- |" + " ---: |" * 8)
    # Beside this file, because the system's temporary folder may be in memory, where an fsync is free.
    with tempfile.TemporaryDirectory(dir=HERE, prefix=".load-") as name:
        folder = Path(name)
        for server in options.servers:
            for tables in options.tables:
                run = measure(server, "dice", tables, options.seconds, folder)
                print(run.row(), flush=True)
                if run.full:
                    break
            if server == OURS and GOAL_TABLES in options.tables:
                print(measure(server, "cards", GOAL_TABLES, options.seconds, folder).row(), flush=True)
        node = subprocess.check_output(["node", "--version"], text=True).strip()
        print(
            f"\n{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, Node {node}. "
            f"An fsync took {fsync_milliseconds(folder):.2f} ms."
        )


if __name__ == "__main__":
    main()
