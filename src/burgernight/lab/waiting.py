"""Which bot a process is waiting for, so that a run that hangs can name it."""

import time
from typing import Any, Final, NamedTuple

from burgernight.core.bot import BotPolicy
from burgernight.core.state import SeatView

# A process's line on a board: since when it waits, or 0; the bot's place in the list of bots; the game's number.
NUMBERS: Final = 3
_board: Any = [0.0] * NUMBERS
_line = 0


class Wait(NamedTuple):
    seconds: float
    place: int
    game: int


class WatchedBot(BotPolicy):
    def __init__(self, bot: BotPolicy, place: int, game: int) -> None:
        super().__init__(bot.rng)
        self._bot = bot
        self._who = place, game

    def choose(self, view: SeatView) -> int:
        _board[_line : _line + NUMBERS] = time.time(), *self._who
        try:
            action = self._bot.choose(view)
        except Exception:  # only Ctrl-C leaves the line as it is
            clear()
            raise
        clear()
        return action


def clear() -> None:
    _board[_line] = 0.0


def write_on(board: Any, process: int) -> None:
    global _board, _line
    _board, _line = board, process * NUMBERS % len(board)


def waits_on(board: Any) -> list[Wait]:
    lines = [board[start : start + NUMBERS] for start in range(0, len(board), NUMBERS)]
    return [Wait(time.time() - since, int(place), int(game)) for since, place, game in lines if since]


def waits_here() -> list[Wait]:
    return waits_on(_board)
