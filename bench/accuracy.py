"""Whether a review's accuracy means something: it should follow a player's strength, and little else.

    python bench/accuracy.py cards --games 12

Each bot plays `normal`, in turn first and second. The careless player is a strong bot with one move in five made at
random, so it is as careless in a long game as in a short one, and whether a head start puts it ahead or behind.
"""

import argparse
from statistics import fmean, stdev

from burgernight.core.game import GameDefinition
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.rng import Rng
from burgernight.core.shapes import Rules
from burgernight.games import GAMES

LEVELS = ("random", "easy", "normal", "expert")
CARELESS = "careless"
STRONG = {"cards": "level7", "dice": "expert"}
LONGER: dict[str, Rules] = {"cards": {"deck_copies": 2}, "dice": {"target": 100}}
HEAD_START = 20


def accuracy(game: GameDefinition, level: str, seed: int, rules: Rules, lead: int) -> int | None:
    seat, rng = seed % 2, Rng(seed)
    levels = [level if each == seat else "normal" for each in range(2)]
    starts = ",".join(str(max(0, lead if each == seat else -lead)) for each in range(2))
    match = Match(game.setup(2, {**rules, "head_start": starts}), [Player(name) for name in ("Ann", "Bo")])
    bots = [game.bot(STRONG[game.name] if each == CARELESS else each, rng) for each in levels]
    match.settle(rng)
    while not match.state.over:
        actor = match.state.actor
        slips = levels[actor] == CARELESS and rng.below(5) == 0
        match.push(match.state.random_action(rng) if slips else bots[actor].choose(match.state.view(actor)))
        match.settle(rng)
    assert game.coach
    return game.coach().review(match)["players"][seat]["accuracy"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=LONGER)
    parser.add_argument("--games", type=int, default=12, help="for each row")
    arguments = parser.parse_args()
    rows: list[tuple[str, str, Rules, int]] = [
        *((level, "", {}, 0) for level in (*LEVELS, CARELESS)),
        (CARELESS, ", in a game twice as long", LONGER[arguments.game], 0),
        (CARELESS, f", {HEAD_START} ahead", {}, HEAD_START),
        (CARELESS, f", {HEAD_START} behind", {}, -HEAD_START),
    ]
    print("| player | mean accuracy | 95% interval |\n| --- | ---: | ---: |")
    for level, note, rules, lead in rows:
        found = [accuracy(GAMES[arguments.game], level, seed, rules, lead) for seed in range(arguments.games)]
        marks = [each for each in found if each is not None]
        print(f"| {level}{note} | {fmean(marks):.0f} | ±{2 * stdev(marks) / len(marks) ** 0.5:.0f} |", flush=True)


if __name__ == "__main__":
    main()
