"""How many of a poor deck's missed aims `deck tune` meets.

    python bench/tuning.py [--seconds 180] [--workers 2] [--games 500]

Each deck in poor_decks/ is tuned, and then `deck report` judges the old and the new one on a seed of its own, with
`--games` games and as many trials at each size. Those reports take about three times as long as the tuning.

| deck | what is wrong with it |
| --- | --- |
| sushi | few track numbers, none for track 4, and almost nothing that hurries a customer |
| pizza | prices that ignore the recipes, and two Specials far too strong |
| tacos | too few cards, and one Ingredient much too scarce |
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from burgernight.core.build import build_name

DECKS = sorted(Path(__file__).with_name("poor_decks").glob("*.csv"))


def deck_command(*words: object) -> dict:
    command = [sys.executable, "-m", "burgernight", "deck", *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    workers, met_in_all, missed_in_all = ("--workers", options.workers), 0, 0
    print(f"{build_name()}, {options.seconds} s, {options.workers} workers")
    print("| deck | seconds | games | changes | surely missed before | of those, met after | newly missed for sure |")
    print("| --- | ---: | ---: | ---: | --- | --- | --- |")
    for deck in DECKS:
        with tempfile.TemporaryDirectory() as folder:
            out, began = Path(folder, deck.name), time.monotonic()
            budget = ("--seconds", options.seconds, "--seed", options.seed)
            tuned = deck_command("tune", deck, "--out", out, *budget, *workers)
            seconds = time.monotonic() - began
            judged = deck_command("report", out, "--against", deck, "--games", options.games, "--seed", 99, *workers)
        before, after = (
            [aim["id"] for aim in side["aims"] if aim["verdict"] == "missed"] for side in (judged["against"], judged)
        )
        met = [aim["id"] for aim in judged["aims"] if aim["met"] and aim["id"] in before]
        lists = " | ".join(", ".join(aims) or "none" for aims in (before, met, [a for a in after if a not in before]))
        print(f"| {deck.stem} | {seconds:.0f} | {tuned['games']:,} | {len(tuned['changes'])} | {lists} |", flush=True)
        met_in_all, missed_in_all = met_in_all + len(met), missed_in_all + len(before)
    print(f"{met_in_all} of {missed_in_all} missed aims are met. The goal is half.")


if __name__ == "__main__":
    main()
