"""What `tournament --json` prints."""

from typing import NotRequired

from typing_extensions import TypedDict

from burgernight.core.shapes import Rules


class ForfeitJson(TypedDict):
    game: int  # from 1
    seat: int
    move: int  # how many moves came before it
    seed: int  # of the View
    cause: str
    # The game up to there, as text. The command gives its `file` instead.
    record: NotRequired[str]
    file: NotRequired[str]


class StandingJson(TypedDict):
    name: str
    rating: float
    interval: list[float]
    games: int
    win_rate: float
    forfeits: int
    first_forfeit: ForfeitJson | None
    head_start: int


class NotLoadedJson(TypedDict):
    name: str
    cause: str


class TournamentSummary(TypedDict):
    game: str
    rules: Rules
    seed: int
    players: int
    games: int
    called_off: int  # of those games, for going on without end
    standings: list[StandingJson]
    # In the order of the standings: how often each finished ahead of each, as a share of the games in `meetings`.
    cross_table: list[list[float | None]]
    meetings: list[list[int]]
    not_loaded: list[NotLoadedJson]
    helpers: list[str]
