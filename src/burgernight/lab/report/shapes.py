"""What `deck report --json` prints. An estimate is None where the games say nothing about it."""

from typing_extensions import TypedDict

from burgernight.lab.shapes import EstimateJson


class TableFigures(TypedDict):
    """For one number of players."""

    players: int
    games: int
    trials: int
    seats: list[EstimateJson | None]
    turns_per_player: EstimateJson | None
    games_by_turns: dict[str, int]
    idle_turns: EstimateJson | None
    filled_per_player: EstimateJson | None
    walked_out: EstimateJson | None
    walked_out_reserved: EstimateJson | None
    dollars_per_player: EstimateJson | None
    tips_by_row: list[EstimateJson | None]
    half_time_leader_wins: EstimateJson | None


class OrderFigures(TypedDict):
    name: str
    recipe: list[str]
    value: int
    copies: int
    picked: EstimateJson | None
    filled: EstimateJson | None
    lost: EstimateJson | None
    worth_dollars: EstimateJson | None
    worth_wins: EstimateJson | None


class SpecialFigures(TypedDict):
    name: str
    effect: str
    amount: int
    copies: int
    played: EstimateJson | None
    worth_dollars: EstimateJson | None
    worth_wins: EstimateJson | None


class JudgedAim(TypedDict):
    id: str
    aim: str
    met: bool  # by the estimates
    sure: bool  # their intervals agree
    verdict: str
    findings: list[str]


class DeckFigures(TypedDict):
    fingerprint: str
    cards: int
    track_cards: int
    bot: str
    seed: int
    tables: list[TableFigures]
    orders: list[OrderFigures]
    specials: list[SpecialFigures]
    aims: list[JudgedAim]
