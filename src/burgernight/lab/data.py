"""Games as data: a CSV row for each game, and one for each decision."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from burgernight.core.match import Match
from burgernight.core.state import CHANCE, win_shares
from burgernight.lab.batches import Batch

# In place of a bot that has forfeited.
_STAND_IN: Final = "(stand-in)"


@dataclass(frozen=True)
class WantedRows:
    games: bool = False
    decisions: bool = False

    def __bool__(self) -> bool:
        return self.games or self.decisions

    def add(self, batch: Batch, number: int, match: Match, bots: list[str], winners: list[int], *more: object) -> None:
        """`bots` are the names by seat, and `more` fills a game's last columns."""
        state = match.state
        if self.games:
            wins = win_shares(winners, state.seats)
            batch.game_rows += lines([[number + 1, state.turn, len(match.moves), *bots, *state.scores(), *wins, *more]])
        if self.decisions:
            batch.decision_rows += lines(_decisions(number, match, bots))


def game_columns(seats: int) -> list[str]:
    return ["game", "turns", "steps", *by_seat("bot", seats), *by_seat("score", seats), *by_seat("win", seats)]


def decision_columns(seats: int) -> list[str]:
    return ["game", "step", "turn", "seat", "bot", "move", *by_seat("score", seats)]


def by_seat(column: str, seats: int) -> list[str]:
    return [f"{column}_{seat}" for seat in range(seats)]


def _decisions(number: int, match: Match, bots: list[str]) -> Iterable[Sequence[object]]:
    for step, (move, state) in enumerate(zip(match.moves, match.positions(), strict=False)):
        if (seat := state.actor) != CHANCE:
            bot = _STAND_IN if state.has_resigned(seat) else bots[seat]
            yield number + 1, step, state.turn, seat, bot, move, *state.scores()


def lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would take these for the start of a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
