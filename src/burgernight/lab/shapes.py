"""What `simulate --json` prints, and the figure that every report is made of."""

from typing_extensions import TypedDict

from burgernight.core.shapes import Rules


class EstimateJson(TypedDict):
    """A measured value, with the ends of its 95% interval."""

    value: float
    low: float
    high: float


class BotWinRate(TypedDict):
    name: str
    win_rate: float
    interval: list[float]


class SimulationSummary(TypedDict):
    game: str
    rules: Rules
    seed: int
    games: int
    steps: int
    seconds: float
    bots: list[BotWinRate]
    seats: list[float]  # win rates
    seat_intervals: list[list[float]]
