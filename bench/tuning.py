"""How many of a poor deck's missed aims `deck tune` meets, by its check on seeds that the search did not use.

    python bench/tuning.py [--seconds 180] [--workers 2]

| deck in poor_decks/ | what is wrong with it |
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


def main() -> None:
    parser = argparse.ArgumentParser()
    for name, default in (("seconds", 180), ("workers", 2), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=default)
    budget = [f"--{name}={value}" for name, value in vars(parser.parse_args()).items()]
    met_in_all, missed_in_all = 0, 0
    print(build_name(), *budget)
    print("| deck | seconds | games | changes | missed before | of those, met after | newly missed |")
    print("| --- | ---: | ---: | ---: | --- | --- | --- |")
    for deck in DECKS:
        with tempfile.TemporaryDirectory() as folder:
            out, began = Path(folder, deck.name), time.monotonic()
            command = [sys.executable, "-m", "burgernight", "deck", "tune", deck, "--out", out, *budget, "--json"]
            tuned = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            seconds = time.monotonic() - began
        before, after = tuned["missed_before"], tuned["missed_after"]
        met, newly_missed = [aim for aim in before if aim not in after], [aim for aim in after if aim not in before]
        lists = " | ".join(", ".join(aims) or "none" for aims in (before, met, newly_missed))
        print(f"| {deck.stem} | {seconds:.0f} | {tuned['games']:,} | {len(tuned['changes'])} | {lists} |", flush=True)
        met_in_all, missed_in_all = met_in_all + len(met), missed_in_all + len(before)
    print(f"{met_in_all} of {missed_in_all} missed aims are met. The goal is half.")


if __name__ == "__main__":
    main()
