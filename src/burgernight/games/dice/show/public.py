"""A View of Burger Dice for people who write bots."""

from functools import cached_property
from typing import Literal

from burgernight.core.public import View
from burgernight.games.dice.rules import state as engine
from burgernight.games.dice.rules.placing import FACE_NAMES, ROLL_COUNT, has_bun, placements
from burgernight.games.dice.rules.play import NO_ROLL, DiceTable
from burgernight.games.dice.rules.shapes import DiceViewJson


class DiceView(View):
    """The turn's burgers, waste and points are those of the `active` seat."""

    _view: engine.DiceSeatView

    @property
    def active(self) -> int | None:
        """Whose turn it is, or None at the end."""
        return None if self._table.over else self._table.seat

    @property
    def scores(self) -> list[int]:
        """The banked points, by seat."""
        return self._table.scores()

    @property
    def resigned(self) -> list[int]:
        """The seats that have resigned. They play on, but cannot win."""
        return [seat for seat in range(self._table.seats) if self._table.has_resigned(seat)]

    @property
    def target(self) -> int:
        """The total that starts the final round."""
        return self._table.rules.target

    @property
    def stage(self) -> Literal["main", "final_round", "tie_break"]:
        return self._json["stage"]

    @property
    def waiting(self) -> list[int]:
        """In the final round or a tie-break, the seats that play after this turn."""
        return self._table.waiting.copy()

    @property
    def points(self) -> int:
        """What stopping now would bank."""
        return self._table.points()

    @property
    def noted(self) -> int:
        """How many of `points` were noted down when the dice ran out."""
        return self._table.noted

    @property
    def points_to_lead(self) -> int:
        """What this turn must score to put its player alone in the lead, among those who have not resigned."""
        return self._table.points_to_lead()

    @property
    def open_burger(self) -> list[str] | None:
        """Its fillings: empty for a bare bun, and None with no burger open."""
        return None if self._json["open"] is None else list(self._json["open"])

    @property
    def closed_burgers(self) -> list[list[str]]:
        """The fillings of each."""
        return [list(fillings) for fillings in self._json["closed"]]

    @property
    def waste(self) -> list[str]:
        return [FACE_NAMES[face] for face in self._table.waste]

    @property
    def bust_at(self) -> int:
        """The number of dice in the waste that ends the turn."""
        return self._table.rules.bust_at

    @property
    def unused_dice(self) -> int:
        return self._table.unused_dice()

    @property
    def filling(self) -> str | None:
        """The filling that waits for the move "this" or "next", if one does."""
        choice = self._json["choice"]
        return choice["filling"] if choice else None

    @cached_property
    def bust_chance(self) -> float:
        """The probability that a roll now busts, and 0 when no roll can be made."""
        table = self._table
        if table.over or table.unplaced != NO_ROLL:
            return 0.0
        rolls = [roll for roll in range(ROLL_COUNT) if not table.first_roll or has_bun(roll)]
        return sum(table.busts(placements(table.open, roll)[0]) for roll in rolls) / len(rolls)

    @property
    def _table(self) -> DiceTable:
        return self._view.table

    @cached_property
    def _json(self) -> DiceViewJson:
        return self._view.to_json()
