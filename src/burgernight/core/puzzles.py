"""Puzzles: what a game provides for them, and the file in which they are kept. docs/puzzles.md describes both."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Final, TypeVar, cast

from burgernight.core.coach import Reason
from burgernight.core.shapes import Phrase, PuzzleAnswer, PuzzleFile
from burgernight.core.state import GameState

_State = TypeVar("_State", bound=GameState)
# Asks zlib for the gzip format.
_GZIP: Final = 31
# The steps of one compound move, such as a Special and its target.
Steps = tuple[int, ...]


class PuzzleKit:
    """Only `examine` may need NumPy or take long."""

    file: Path
    # The tables at which puzzles are looked for, in turn, and how near the end of their games.
    seats: tuple[int, ...]
    rules: tuple[tuple[str, int | str], ...] = ()
    last_rounds: int
    exact: bool

    def share(self, kind: str) -> float:
        """The most of all puzzles that may be of this kind."""
        return 1 / 3

    def examine(self, state: GameState, seed: str, is_wanted: Callable[[str], bool]) -> PuzzleAnswer | None:
        """The answer, if this position is a puzzle of a kind that is wanted."""
        raise NotImplementedError

    def words(self, state: GameState, action: int) -> Phrase:
        raise NotImplementedError

    def why(self, state: GameState, steps: Steps, answer: PuzzleAnswer) -> Reason:
        """What speaks for one of the right moves."""
        raise NotImplementedError


def whole_moves(state: GameState, begun: Steps = ()) -> Iterator[Steps]:
    """Each way to make one move, up to the next free choice or the next roll or draw."""
    for action in state.legal_actions():
        following = after(state, [action])
        if following.actor == state.actor and following.mid_gesture():
            yield from whole_moves(following, (*begun, action))
        else:
            yield (*begun, action)


def after(state: _State, moves: Iterable[int]) -> _State:
    following = cast(_State, state.copy())
    for move in moves:
        following.push(move)
    return following


def after_texts(state: _State, moves: Iterable[str]) -> _State:
    following = after(state, ())
    for text in moves:
        following.push(following.read_move(text))
    return following


def lead(state: GameState, seat: int) -> int:
    """Over the best rival's score."""
    scores = state.scores()
    return scores.pop(seat) - max(scores)


def move_name(state: GameState, steps: Steps) -> str:
    return ",".join(map(state.action_text, steps))


def split_moves(text: str) -> list[str]:
    return text.split(",") if text else []


def read_puzzles(file: bytes) -> PuzzleFile:
    puzzles: PuzzleFile = json.loads(zlib.decompress(file, _GZIP))
    return puzzles


def write_puzzles(puzzles: PuzzleFile) -> bytes:
    return zlib.compress(json.dumps(puzzles, separators=(",", ":")).encode(), 9, _GZIP)


def day_number(puzzles: PuzzleFile, day: str) -> int | None:
    """Counted from the file's first day. None unless `day` is a date such as 2027-01-31."""
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        return None
    return (asked - date.fromisoformat(puzzles["first_day"])).days if asked.isoformat() == day else None
