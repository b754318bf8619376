"""The commands `backup`, `restore` and `prune` on a large SQLite database, beside SQLite's own `VACUUM INTO`.

    python bench/backup.py [--tables 100000] [--folder FOLDER] [--unmarked]

The tables are copies of 100 games between `normal` bots, nine of dice to one of cards, stored 100 at a time with their
moves interleaved. With --unmarked, no entry says whether it ended its game, as in format 1, so `prune` replays them.
"""

import argparse
import json
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import orjson

from burgernight.core.rng import Rng
from burgernight.core.shapes import Json
from burgernight.games import GAMES
from burgernight.server.db.database import file_url, open_database
from burgernight.tables import opening, requests
from burgernight.tables.applying import apply, open_table
from burgernight.tables.seats import WantedSeat

DIFFERENT_GAMES = 100
YEAR = 365 * 86400


def play(game: str, seed: int) -> list[Json]:
    first, _ = opening.for_new_table(GAMES[game].setup(2), [WantedSeat("Ann"), WantedSeat("Bo")], {})
    entries = [{**first, "at": time.time(), "code": "BCDFGH", "code_expires": 0.0}]
    table = open_table("", entries[0], GAMES)
    bot = table.game.bots["normal"](Rng(seed))
    while table.status == "playing":
        action = bot.choose(table.match.state.view(table.actor))
        entries.append({**requests.moves_entry(table, action, bot=False), "at": time.time()})
        apply(table, entries[-1])
    return entries


def fill(file: Path, tables: int, unmarked: bool) -> None:
    games = [play("dice" if seed % 10 else "cards", seed) for seed in range(DIFFERENT_GAMES)]
    rows = sorted(
        (number, game, orjson.dumps({key: entry[key] for key in entry if key != "over" or not unmarked}).decode())
        for game, entries in enumerate(games)
        for number, entry in enumerate(entries, 1)
    )
    open_database(file_url(file)).dispose()
    chance = random.Random(1)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-1000000")
        for done in range(0, tables, DIFFERENT_GAMES):
            ids = [chance.randbytes(12).hex() for _ in range(min(DIFFERENT_GAMES, tables - done))]
            at = time.time() - 2 * YEAR + done / tables * YEAR
            some = ((ids[game], number, at + number, body) for number, game, body in rows if game < len(ids))
            database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", some)
        database.commit()
        database.execute("PRAGMA journal_mode=WAL")
        (count,) = database.execute("SELECT max(rowid) FROM entries").fetchone()
    print(f"{tables:,} tables, {count:,} entries, {file.stat().st_size / 1e6:,.0f} MB; SQLite {sqlite3.sqlite_version}")


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(folder: Path, tables: int) -> None:
    source, backup = folder / "tables.db", folder / "backup.db"
    with closing(sqlite3.connect(source)) as database:
        peer = seconds_of(lambda: database.execute("VACUUM INTO ?", [str(folder / "vacuum.db")]))
    (folder / "vacuum.db").unlink()
    print(f"{'VACUUM INTO':<34}{peer:>7.1f} s", flush=True)

    def command(title: str, words: list[str], database: Path, field: str) -> None:
        words = [sys.executable, "-m", "burgernight", *words, "--json", f"--db=sqlite:///{database}"]
        start = time.perf_counter()
        done = json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)[field]
        seconds = time.perf_counter() - start
        assert (len(done) if isinstance(done, list) else done) == tables
        print(f"{title:<34}{seconds:>7.1f} s {seconds / peer:>5.1f} times", flush=True)

    command("backup", ["backup", str(backup)], source, "tables")
    command("prune --dry-run", ["prune", "--days=30", "--dry-run"], source, "tables")
    command("restore, into a new file", ["restore", str(backup)], folder / "new.db", "restored")
    (folder / "new.db").unlink()
    open_database(file_url(folder / "used.db")).dispose()
    command("restore, into an existing database", ["restore", str(backup)], folder / "used.db", "restored")
    command("prune", ["prune", "--days=30"], source, "tables")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100_000)
    parser.add_argument("--folder", type=Path, help="on the disk to measure")
    parser.add_argument("--unmarked", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        fill(Path(folder) / "tables.db", options.tables, options.unmarked)
        measure(Path(folder), options.tables)


if __name__ == "__main__":
    main()
