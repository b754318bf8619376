"""What a game tells programs that learn it: a View as a row of numbers, and who sees what chance gives."""

from math import prod
from typing import Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.rng import Rng
from burgernight.core.state import Copyable, GameState, SeatView

# A number of less than this size fits a signed byte.
SMALL: Final = 128


class Cells:
    """Rows of whole numbers, end to end. Compiled, bytes are the quickest to fill, and nearly every number fits one."""

    def __init__(self, size: int) -> None:
        self.small = bytearray(size)  # signed
        self.large: dict[int, int] = {}  # by their place in `small`
        # Of the row that is being written: where it starts, and the encoding's notes on its `kept` cells.
        self.start: i64 = 0
        self.notes: object = None

    def __getnewargs__(self) -> tuple[int]:
        return (0,)

    def __getitem__(self, index: i64) -> i64:
        at = self.start + index
        if len(self.large) > 0 and at in self.large:
            return self.large[at]
        return (self.small[at] ^ SMALL) - SMALL

    def __setitem__(self, index: i64, number: i64) -> None:
        """A large number must not be overwritten by a small one."""
        if -SMALL <= number < SMALL:
            self.small[self.start + index] = number & 255
        else:
            self._set_large(index, number)

    def flag(self, index: i64) -> None:
        self.small[self.start + index] = 1

    def _set_large(self, index: i64, number: i64) -> None:
        self.large[self.start + index] = number


def place_of(seat: i64, own: i64, seats: i64) -> i64:
    """In playing order, from the one who looks."""
    return seat - own if seat >= own else seat - own + seats


@mypyc_attr(serializable=True)
class Field:
    """A named run of the row, with the bounds of each of its numbers."""

    def __init__(self, name: str, start: int, shape: list[int], low: int, high: int) -> None:
        self.name = name
        self.shape = shape
        self.cells = slice(start, start + prod(shape))
        self.low = low
        self.high = high


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Encoding(Copyable):
    """For one set-up. Fields that go by player begin with the one who looks, and go on in playing order."""

    def __init__(self, outcome_count: int, has_secrets: bool = False) -> None:
        self.outcome_count = outcome_count  # every chance outcome is below this number
        self.has_secrets = has_secrets
        self.fields: list[Field] = []
        self.size: i64 = 0
        # Small numbers that seldom change. In a row that has `notes`, they are as last written, and not zeros.
        self.kept = slice(0, 0)

    def add(self, name: str, shape: list[int], high: int = 1, low: int = 0) -> i64:
        """Add a field to the row. Returns where it starts."""
        start = self.size
        self.fields.append(Field(name, start, shape, low, max(1, high)))
        self.size += prod(shape)
        return start

    def write(self, view: SeatView, row: Cells) -> None:
        """Fill in a row of zeros from a seat's View."""
        raise NotImplementedError

    def write_seen(self, state: GameState, seat: i64, row: Cells) -> None:
        """The same without making the View, and after the first time into a row with its `notes`.

        A game overrides this only for speed.
        """
        self.write(state.view(seat), row)

    def only_witness(self, state: GameState) -> int | None:
        """The seat that alone will see the next move. None if all will."""
        return None

    def redeal(self, start: GameState, moves: list[int], seat: int, rng: Rng) -> list[int]:
        """Legal moves from `start` that the seat cannot tell from these, drawn as likely as chance makes them."""
        return moves
