"""Finds puzzles for a game and adds them to its file. Those that are there keep their days.

python scripts/make_puzzles.py cards --count 50

The same seed, counts and bots give the same file. Ctrl-C keeps what was found.
"""

import argparse
import math
import signal
import time
from collections import Counter
from datetime import date
from pathlib import Path
from threading import Event

from threadpoolctl import threadpool_limits

from burgernight.core.puzzles import read_puzzles, write_puzzles
from burgernight.games import GAMES
from burgernight.lab.puzzles import add_puzzles, no_puzzles


def main() -> None:
    kits = {name: game.puzzles() for name, game in GAMES.items() if game.puzzles}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=kits)
    parser.add_argument("--count", type=int, default=30, help="how many to add")
    parser.add_argument("--seconds", type=float, default=math.inf, help="of CPU time, after which it stops with fewer")
    parser.add_argument("--file", type=Path, help="in place of the game's own")
    parser.add_argument("--anew", type=date.fromisoformat, metavar="FIRST_DAY", help="start over, with today's deck")
    parser.add_argument("--seed", type=int, default=1, help="with --anew")
    options = parser.parse_args()
    game, kit = GAMES[options.game], kits[options.game]
    path = options.file or kit.file
    if not options.anew and not path.is_file():
        parser.error(f"{path} does not exist. Begin it with --anew.")
    file = no_puzzles(game, kit, options.seed, options.anew) if options.anew else read_puzzles(path.read_bytes())
    interrupted = Event()
    signal.signal(signal.SIGINT, lambda *_: interrupted.set())

    def goes_on(found: int) -> bool:
        print(f"\r{found} found, {file['games_played']:,} games, {time.process_time():.0f} s", end="", flush=True)
        return found < options.count and time.process_time() < options.seconds and not interrupted.is_set()

    add_puzzles(game, kit, file, goes_on)
    path.write_bytes(write_puzzles(file))
    kinds = Counter(puzzle["answer"]["kind"] for puzzle in file["daily"] + file["more"])
    print(f"\n{len(file['daily'])} days from {file['first_day']}, and {len(file['more'])} more")
    print(", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
