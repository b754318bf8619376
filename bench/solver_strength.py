"""How strong the dice bots are, and how good the estimate for three to six players is.

    python bench/solver_strength.py [--scale 1]

Seeded, with seats rotated, under the default rules. The intervals are 95%.
"""

import argparse
import statistics
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from burgernight.core.bot import BotPolicy
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.games.dice.game import DICE
from burgernight.games.dice.rules.play import MAIN_GAME
from burgernight.games.dice.rules.state import DiceSeatView, DiceState
from burgernight.games.dice.solver.solution import solution

LEVELS = ["expert", "normal", "easy", "random"]
CALIBRATION_EDGES = [0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1]


class BestMean(BotPolicy):
    """Plays every turn for the best mean points."""

    def choose(self, view: SeatView) -> int:
        assert isinstance(view, DiceSeatView)
        return solution(view.table.rules).action_for_points(view.table)


def new_game(seats: int) -> DiceState:
    table = DICE.setup(seats).start()
    assert isinstance(table, DiceState)
    return table


def interval(samples: Sequence[float], sign: str = "") -> str:
    margin = 1.96 * statistics.stdev(samples) / len(samples) ** 0.5
    return f"{100 * statistics.fmean(samples):{sign}.1f} ± {100 * margin:.1f}"


def wins(challenger: BotPolicy, other: BotPolicy, seats: int, games: int, luck: Rng) -> list[float]:
    results = []
    for game in range(games):
        table, seat = new_game(seats), game % seats
        play_out(table, [challenger if each == seat else other for each in range(seats)], luck)
        results.append(float(table.winners() == [seat]))
    return results


def until_the_final_round(bots: list[BotPolicy], seed: str) -> list[DiceState]:
    """The start of each turn. A turn has its own dice, so two games with one seed differ only by their decisions."""
    table, starts = new_game(len(bots)), []
    while table.stage == MAIN_GAME:
        starts.append(table.copy())
        turn, luck = table.turn, Rng(f"{seed}/{table.turn}")
        while table.turn == turn:
            table.push(bots[table.actor].choose(table.view(table.actor)))
            table.settle(luck)
    return [*starts, table]


def exact_chances(table: DiceState) -> list[float]:
    return solution(table.rules).chances(table)


def gains_before_the_final_round(expert: BotPolicy, other: BotPolicy, seats: int, games: int) -> list[float]:
    """The same dice with and without the expert, each scored by its exact chance as the final round begins."""
    gains = []
    for game in range(games):
        seat, seed = game % seats, f"{seats}/{game}"
        with_it = until_the_final_round([expert if each == seat else other for each in range(seats)], seed)[-1]
        without = until_the_final_round([other] * seats, seed)[-1]
        alike = (with_it.totals, with_it.seat) == (without.totals, without.seat)
        gains.append(0.0 if alike else exact_chances(with_it)[seat] - exact_chances(without)[seat])
    return gains


def show_calibration(expert: BotPolicy, games: int) -> None:
    """One turn is drawn from each game, so that the games are independent samples."""
    pairs, rng = [], Rng("calibration")
    for game in range(games):
        *starts, ending = until_the_final_round([expert] * (3 + game % 4), f"calibration/{game}")
        pairs += zip(exact_chances(starts[rng.below(len(starts))]), exact_chances(ending), strict=True)
    said, came = np.array(pairs).T
    print("\n| estimates | seats | mean estimate, % | mean exact chance at the final round, % |")
    print("| --- | ---: | ---: | ---: |")
    for low, high in pairwise(CALIBRATION_EDGES):
        chosen = (low < said) & (said <= high)
        if chosen.sum() > 1:
            row = f"{chosen.sum()} | {100 * said[chosen].mean():.1f} | {interval(came[chosen].tolist())}"
            print(f"| {low:.0%} to {high:.0%} | {row} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    scale = parser.parse_args().scale
    luck = Rng("strength")
    bots = {level: DICE.bot(level, Rng(level)) for level in LEVELS} | {"best mean": BestMean(Rng(0))}
    expert, best_mean = bots["expert"], bots["best mean"]

    games = round(20_000 * scale)
    print("| two players | games | the first-named wins, % |\n| --- | ---: | ---: |")
    for better, worse in [*pairwise(LEVELS), ("expert", "best mean")]:
        results = wins(bots[better], bots[worse], 2, games, luck)
        print(f"| {better} against {worse} | {games:,} | {interval(results)} |", flush=True)

    games = round(1200 * scale)
    print("\n| players | games | fair share, % | `expert` wins, % | gain from the estimate alone, points |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    for seats in range(3, 7):
        whole = interval(wins(expert, best_mean, seats, games, luck))
        early = interval(gains_before_the_final_round(expert, best_mean, seats, games), "+")
        print(f"| {seats} | {games:,} | {100 / seats:.1f} | {whole} | {early} |", flush=True)

    show_calibration(expert, round(800 * scale))


if __name__ == "__main__":
    main()
