"""What `deck report --json` prints. An estimate is None where the games say nothing about it."""

from typing import Literal

from typing_extensions import TypedDict

from burgernight.core.shapes import Rules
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
    tracks: list[int]  # the cards with each number
    ingredients: dict[str, int]
    rules: Rules
    bot: str
    seed: int
    tables: list[TableFigures]
    orders: list[OrderFigures]
    specials: list[SpecialFigures]
    aims: list[JudgedAim]


class Difference(TypedDict):
    """One figure of two decks. A card that only one of them has is None in the other."""

    of: Literal["table", "order", "special"]
    name: str  # of the card, or such as "3 players"
    figure: str  # a field of its figures; for a list, with the place, as in "seats.0"
    first: EstimateJson | None
    second: EstimateJson | None
    difference: EstimateJson | None  # the first less the second
    clear: bool  # more than luck would explain, given how many figures are compared


class DeckComparison(TypedDict):
    """What `--against` adds to the first deck's figures."""

    against: DeckFigures
    differences: list[Difference]
