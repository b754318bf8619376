"""How often each level beats the one below it, in games for two.

    python bench/levels.py [dice | cards] [LEVEL ...] [--games N] [--against BOT] [--seed 1]

`python bench/levels.py cards 5 6` plays only level5 against level4 and level6 against level5. Seats rotate.
The numbers that set each level's strength are in games/*/bots/levels.py.
"""

import argparse

import burgernight as bn
from burgernight.games import GAMES

GOALS = {"dice": (0.53, 0.70), "cards": (0.58, 0.80)}


def usual_games(game: str, number: int) -> int:
    if game == "dice":
        return 10_000
    # The network takes far longer than the rules of thumb, and the search longer again.
    return 2000 if number <= 4 else 400 if number <= 7 else 100


def show_step(game: str, number: int, against: str | None, games: int, seed: int) -> None:
    levels = GAMES[game].levels
    level, rival = levels[number - 1], against or levels[number - 2]
    first = bn.simulate(game, [level, rival], games, seed=seed)["bots"][0]
    rate, (low, high), (least, most) = first["win_rate"], first["interval"], GOALS[game]
    goal = "" if against else f"{least:.0%} to {most:.0%}: {'met' if least <= rate <= most else 'MISSED'}"
    print(
        f"| {game} | {level} against {rival} | {games:,} | {rate:.1%} | {low:.1%} to {high:.1%} | {goal} |", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="How often each level beats the one below it.")
    parser.add_argument("game", nargs="?", choices=list(GOALS))
    parser.add_argument("levels", nargs="*", type=int, metavar="LEVEL", help="2 to 8; all of them if none is given")
    parser.add_argument("--games", type=int, help="for each level")
    parser.add_argument("--against", metavar="BOT", help="in place of the level below, so level 1 can play too")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    numbers = range(1 if asked.against else 2, 9)
    if not set(asked.levels) <= set(numbers):
        parser.error(f"a LEVEL is from {numbers[0]} to {numbers[-1]}")
    print("| game | bots | games | the first wins | 95% interval | goal |\n| --- | --- | ---: | ---: | ---: | --- |")
    for game in [asked.game] if asked.game else GOALS:
        for number in asked.levels or numbers:
            show_step(game, number, asked.against, asked.games or usual_games(game, number), asked.seed)


if __name__ == "__main__":
    main()
