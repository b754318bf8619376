"""A View of Burger Dice as numbers. docs/environments.md describes each field."""

from typing import Final

from mypy_extensions import i64

from burgernight.core.encoding import Cells, Encoding, place_of
from burgernight.core.state import NOBODY, GameState, SeatView
from burgernight.games.dice.rules.placing import FILLINGS, NO_BURGER, ROLL_COUNT, ROLLS, filling_bit, is_bun
from burgernight.games.dice.rules.play import DICE_COUNT, MAIN_GAME, NO_ROLL, TIE_BREAK
from burgernight.games.dice.rules.state import DiceSeatView, DiceState

# A turn has no last roll, so points have no bound of their own.
_MOST_POINTS: Final = 999
_FILLINGS: Final[list[i64]] = list(FILLINGS)


class DiceEncoding(Encoding):
    def __init__(self, start: DiceState) -> None:
        super().__init__(ROLL_COUNT)
        seats, ingredients = start.seats, 1 + len(FILLINGS)
        self._seat = self.add("seat", [seats])
        self._active = self.add("active", [seats])
        self._totals = self.add("totals", [seats], _MOST_POINTS)
        self._waiting = self.add("waiting", [seats])
        self._stage = self.add("stage", [TIE_BREAK + 1])
        self._first_roll = self.add("first_roll", [1])
        self._points = self.add("points", [1], _MOST_POINTS)
        self._noted = self.add("noted", [1], _MOST_POINTS)
        self._to_lead = self.add("points_to_lead", [1], _MOST_POINTS)
        self._open = self.add("open", [ingredients])
        self._waste = self.add("waste", [1], start.rules.bust_at - 1)
        self._unused = self.add("unused", [1], DICE_COUNT)
        self._unplaced = self.add("unplaced", [ingredients], 3)

    def write(self, view: SeatView, row: Cells) -> None:
        assert isinstance(view, DiceSeatView) and view.seat is not None
        self._write(view.table, view.seat, row)

    def write_seen(self, state: GameState, seat: i64, row: Cells) -> None:
        assert isinstance(state, DiceState)
        self._write(state, seat, row)

    def _write(self, table: DiceState, own: i64, row: Cells) -> None:
        seats = table.seats
        row.flag(self._seat + own)
        for seat, total in enumerate(table.totals):
            row[self._totals + place_of(seat, own, seats)] = min(total, _MOST_POINTS)
        for seat in table.waiting:
            row.flag(self._waiting + place_of(seat, own, seats))
        row.flag(self._stage + table.stage)
        if table.actor == NOBODY:
            return
        row.flag(self._active + place_of(table.seat, own, seats))
        row[self._first_roll] = table.first_roll
        row[self._points] = min(table.points(), _MOST_POINTS)
        row[self._noted] = min(table.noted, _MOST_POINTS)
        if table.stage != MAIN_GAME:
            row[self._to_lead] = min(max(0, table.points_to_lead() - table.points()), _MOST_POINTS)
        if table.open != NO_BURGER:
            row.flag(self._open)
            for face in _FILLINGS:
                if table.open & filling_bit(face):
                    row.flag(self._open + face - 1)
        row[self._waste] = len(table.waste)
        row[self._unused] = table.unused_dice()
        if table.unplaced != NO_ROLL:
            for face in ROLLS[table.unplaced]:
                row[self._unplaced + (0 if is_bun(face) else face - 1)] += 1
