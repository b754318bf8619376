"""The dice's faces, and where the three dice of a roll can go."""

from itertools import permutations
from typing import Final

from mypy_extensions import i64

from burgernight.core.bitsets import size
from burgernight.games.dice.rules.shapes import DieSpot

FACE_NAMES: Final = {1: "bun", 2: "patty", 3: "ketchup", 4: "pickle", 5: "cheese", 6: "bun"}
FILLINGS: Final = (2, 3, 4, 5)

# A roll is a number below ROLL_COUNT, which stands for three faces in the order they fell.
DICE_A_ROLL: Final = 3
ROLL_COUNT: Final = 216
ROLLS: Final = [(roll // 36 + 1, roll // 6 % 6 + 1, roll % 6 + 1) for roll in range(ROLL_COUNT)]

# A burger is a bit for each filling on it.
NO_BURGER: Final = -1
BARE_BUN: Final = 0
BURGER_COUNT: Final = 16
# Two buns and a filling.
FEWEST_POINTS: Final = 3


def is_bun(face: i64) -> bool:
    return face == 1 or face == 6


def has_bun(roll: i64) -> bool:
    first, second, third = ROLLS[roll]
    return is_bun(first) or is_bun(second) or is_bun(third)


def filling_bit(face: i64) -> i64:
    return 1 << (face - 2)


def fillings_of(burger: i64) -> list[int]:
    return [face for face in FILLINGS if burger & filling_bit(face)]


def open_dice(burger: i64) -> int:
    """How many dice an open burger holds: its bottom bun and its fillings."""
    return 0 if burger == NO_BURGER else 1 + size(burger)


def score_of(burger: i64) -> int:
    """A closed burger is worth a point a die."""
    return open_dice(burger) + 1


class Placement:
    """What comes of placing the faces, in the given order, with `burger` open."""

    def __init__(self, burger: i64, faces: tuple[int, ...]) -> None:
        self.open = burger
        self.closed: i64 = NO_BURGER  # three dice cannot close two burgers
        self.points = 0
        self.wasted = b""  # faces
        self.steps = [(face, self._place(face)) for face in faces]

    def _place(self, face: i64) -> DieSpot:
        if is_bun(face):
            if self.open == NO_BURGER:
                self.open = BARE_BUN
                return "open"
            if self.open != BARE_BUN:
                self.points = score_of(self.open)
                self.closed = self.open
                self.open = NO_BURGER
                return "close"
        elif self.open != NO_BURGER and not self.open & filling_bit(face):
            self.open |= filling_bit(face)
            return "fill"
        self.wasted += bytes([face])
        return "waste"


_known: Final[list[list[Placement] | None]] = [None] * ((BURGER_COUNT + 1) * ROLL_COUNT)


def placements(burger: i64, roll: i64) -> list[Placement]:
    """The different ways to use as many of the dice as can be used. Of two, the first closes the bigger burger."""
    index = (burger + 1) * ROLL_COUNT + roll
    ways = _known[index]
    if ways is None:
        ways = _known[index] = _work_out(burger, roll)
    return ways


def _work_out(burger: i64, roll: i64) -> list[Placement]:
    tried = [Placement(burger, order) for order in permutations(ROLLS[roll])]
    least_waste = min(len(way.wasted) for way in tried)
    different: dict[tuple[i64, i64], Placement] = {}
    for way in tried:
        if len(way.wasted) == least_waste:
            different.setdefault((way.closed, way.open), way)
    return sorted(different.values(), key=lambda way: -way.points)
