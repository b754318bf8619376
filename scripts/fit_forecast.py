"""Finds the weights of games/cards/bots/forecast.py from games between `normal` bots, and shows how well they forecast.

python scripts/fit_forecast.py [GAMES AT EACH PLAYER COUNT]
"""

import sys

import numpy as np

from burgernight.core.rng import Rng
from burgernight.games.cards.bots import forecast
from burgernight.games.cards.game import CARDS
from burgernight.games.cards.rules.effects import EFFECTS
from burgernight.games.cards.rules.state import CardsState

# At the start of a turn: assets, dollars, final dollars and share of the win, each by seat, and the turns left.
Sample = tuple[list[list[float]], list[int], list[int], list[float], float]


def play(seats: int, rng: Rng) -> list[Sample]:
    state, bot = CARDS.setup(seats).start(), CARDS.bot("normal", rng)
    assert isinstance(state, CardsState)
    seen: list[tuple[list[list[float]], list[int], float]] = []
    state.settle(rng)
    while not state.over:
        if state.turn == len(seen):
            assets = [forecast.assets(state, seat) for seat in range(seats)]
            seen.append((assets, state.scores(), forecast.turns_left(state.table, state.table.seat)))
        state.push(bot.choose(state.view(state.actor)))
        state.settle(rng)
    return [(assets, dollars, state.scores(), forecast.forecast(state), turns) for assets, dollars, turns in seen]


def main() -> None:
    games, rng = int(sys.argv[1]) if sys.argv[1:] else 3000, Rng(0)
    tables = []
    for seats in CARDS.seats:
        samples = [sample for _ in range(games) for sample in play(seats, rng)]
        tables.append([np.array(column) for column in zip(*samples, strict=True)])

    def against_the_table(values: np.ndarray) -> np.ndarray:
        """Only a lead over the others counts. The seats of all samples end up in one list."""
        return np.concatenate(values - values.mean(axis=1, keepdims=True))

    held = np.concatenate([against_the_table(assets) for assets, *_ in tables])
    earned = np.concatenate([against_the_table(final - dollars) for _, dollars, final, *_ in tables])
    weights = np.linalg.lstsq(held, earned, rcond=None)[0].round(2)

    def forecasts(scale: float) -> tuple[np.ndarray, np.ndarray]:
        chances = []
        for assets, dollars, _, _, turns in tables:
            spread = CARDS.setup(2).deck.mean_value * scale * np.sqrt(turns)
            odds = np.exp((dollars + assets @ weights) / spread[:, None])
            chances.append((odds / odds.sum(axis=1, keepdims=True)).ravel())
        return np.concatenate(chances), np.concatenate([wins.ravel() for *_, wins, _ in tables])

    def surprise(spread: float) -> float:
        chances, wins = forecasts(spread)
        return float(-(wins * np.log(chances)).sum())

    spread = min((hundredths / 100 for hundredths in range(15, 60)), key=surprise)
    fitted, first_effect = weights.tolist(), len(forecast.WEIGHTS)
    by_effect = dict(zip(EFFECTS, fitted[first_effect:], strict=True))
    print(f"WEIGHTS = {fitted[:first_effect]}\nEFFECT_WEIGHTS = {by_effect}\nSPREAD = {spread}")
    chances, wins = forecasts(spread)
    for tenth in range(10):
        these = (chances * 10).astype(int) == tenth
        print(f"forecast {chances[these].mean():.1%}, won {wins[these].mean():.1%}")


if __name__ == "__main__":
    main()
