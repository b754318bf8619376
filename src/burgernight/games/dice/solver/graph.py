"""What one roll can do to a turn, found by walking the real rules."""

import hashlib
from collections import Counter
from functools import cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from burgernight.core.house_rules import read_rules
from burgernight.games.dice.rules.placing import ROLL_COUNT, ROLLS, open_dice
from burgernight.games.dice.rules.play import HOUSE_RULES, NO_ROLL, ROLL, DiceRules
from burgernight.games.dice.rules.state import DiceState
from burgernight.games.threads import one_thread

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# The solver follows a turn until no way of playing gets further with more than this chance.
CUT_OFF: Final = 1e-11
# The number of the shape that a turn begins with.
START: Final = 0

# One roll for each set of three faces, with the number of orders that they can fall in.
_DIFFERENT_ROLLS: Final = Counter(ROLLS.index((a, b, c)) for a, b, c in map(sorted, ROLLS))


class Shape(NamedTuple):
    """All of a turn, apart from its points, that bears on what follows. The four fillings are interchangeable."""

    first_roll: bool
    open: int
    waste: int
    # Running out of dice changes nothing unless noted points are safe. Otherwise this stays 0.
    closed: int


def dice_rolled(table: DiceState) -> int:
    """Every die of a turn is a point, on the open burger or in the waste."""
    return table.points() + open_dice(table.open) + len(table.waste)


class TurnGraph:
    """The shapes of a turn, and the chances that a roll leads from one to another."""

    def __init__(self, bust_at: int, noted_safe: bool) -> None:
        self.bust_at = bust_at
        self.noted_safe = noted_safe
        self.shapes: dict[Shape, int] = {}
        self._examples: list[DiceState] = []
        chosen = {"bust_at": bust_at, "noted_points": "safe" if noted_safe else "at_risk"}
        self._meet(DiceState(2, DiceRules(read_rules(HOUSE_RULES, chosen))))
        # The list of examples grows as the walk meets new shapes.
        walked = [self._walk(example) for example in self._examples]
        self.size = len(walked)
        pairs: list[tuple[int, ...]] = sorted({ways for outcomes, _ in walked for ways in outcomes if len(ways) == 2})

        self.bust: Floats = np.zeros(self.size)
        self.moves: Floats = np.zeros((self.size, self.size))  # to a shape, with no choice to make
        self.choices: Floats = np.zeros((self.size, len(pairs)))  # to a choice between two shapes
        self.this: Ints = np.array([pair[0] for pair in pairs])
        self.next: Ints = np.array([pair[1] for pair in pairs])
        for shape, (outcomes, _) in enumerate(walked):
            for ways, count in outcomes.items():
                chance = count / outcomes.total()
                if not ways:
                    self.bust[shape] = chance
                elif len(ways) == 1:
                    self.moves[shape, ways[0]] = chance
                else:
                    self.choices[shape, pairs.index(ways)] = chance

        # How many of the dice rolled score nothing: after a stop, and after a bust that keeps the noted points.
        self.unscored: Ints = np.array([shape.open + shape.waste for shape in self.shapes])
        self.unnoted: Ints = np.array([unnoted for _, unnoted in walked])
        self.depth = self._rolls_to_follow()
        tables = (self.bust, self.moves, self.choices, self.this, self.next, self.unscored, self.unnoted)
        self.fingerprint = hashlib.sha256(b"".join(table.tobytes() for table in tables)).hexdigest()

    def number(self, table: DiceState) -> int:
        return self.shapes[self._shape(table)]

    def reachable(self, rolls: int) -> list[Shape]:
        """The shapes that a turn can have after this many rolls."""
        leads = self.moves > 0
        for shape, choice in zip(*np.nonzero(self.choices), strict=True):
            leads[shape, [self.this[choice], self.next[choice]]] = True
        reached = np.arange(self.size) == START
        for _ in range(rolls):
            reached = np.asarray(leads[reached].any(axis=0))
        return [shape for shape, number in self.shapes.items() if reached[number]]

    def _shape(self, table: DiceState) -> Shape:
        closed = table.closed_points if self.noted_safe else 0
        return Shape(table.first_roll, open_dice(table.open), len(table.waste), closed)

    def _meet(self, table: DiceState) -> int:
        number = self.shapes.setdefault(self._shape(table), len(self.shapes))
        if number == len(self._examples):
            self._examples.append(table)
        return number

    def _walk(self, example: DiceState) -> tuple[Counter[tuple[int, ...]], int]:
        """How many rolls lead to each set of shapes (none for a bust), and how many dice are then not noted."""
        rolling = after(example, ROLL) if example.legal_actions() else example
        self._meet(rolling)
        outcomes: Counter[tuple[int, ...]] = Counter()
        for roll, count in _DIFFERENT_ROLLS.items():
            landed = after(rolling, roll)
            if landed.turn != rolling.turn:
                outcomes[()] += count
            elif landed.unplaced != NO_ROLL:
                outcomes[tuple(self._meet(after(landed, way)) for way in landed.legal_actions())] += count
            elif not landed.first_roll:
                outcomes[(self._meet(landed),)] += count
        assert rolling.first_roll or outcomes.total() == ROLL_COUNT
        return outcomes, dice_rolled(rolling) - rolling.noted if self.noted_safe else 0

    @one_thread()
    def _rolls_to_follow(self) -> int:
        survival, rolls = np.ones(self.size), 0
        while survival.max() > CUT_OFF:
            survival = self.moves @ survival + self.choices @ np.maximum(survival[self.this], survival[self.next])
            rolls += 1
        return rolls


def after(table: DiceState, move: int) -> DiceState:
    twin = table.copy()
    twin.push(move)
    return twin


@cache
def turn_graph(bust_at: int, noted_safe: bool) -> TurnGraph:
    return TurnGraph(bust_at, noted_safe)
