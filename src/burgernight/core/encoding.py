"""What a game tells programs that learn it: a View as a row of numbers, and who sees what chance gives."""

from math import prod

from mypy_extensions import i64, mypyc_attr

from burgernight.core.rng import Rng
from burgernight.core.state import Copyable, GameState, SeatView


@mypyc_attr(serializable=True)
class Cells:
    """A row of whole numbers, four bytes each with the lowest first. Compiled, bytes are the quickest to fill."""

    def __init__(self, size: int) -> None:
        self.data = bytearray(4 * size)
        # Where several rows lie end to end, the first cell of the one that is being written.
        self.start: i64 = 0

    def __getitem__(self, index: i64) -> int:
        at = 4 * (self.start + index)
        return int.from_bytes(self.data[at : at + 4], "little", signed=True)

    def __setitem__(self, index: i64, number: i64) -> None:
        data, at = self.data, 4 * (self.start + index)
        data[at] = number & 255
        # Each cell starts at zero and may only grow, so a small number leaves the other bytes alone.
        if number >> 8:
            data[at + 1] = number >> 8 & 255
            data[at + 2] = number >> 16 & 255
            data[at + 3] = number >> 24 & 255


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
        self.size = 0

    def add(self, name: str, shape: list[int], high: int = 1, low: int = 0) -> int:
        """Add a field to the row. Returns where it starts."""
        start = self.size
        self.fields.append(Field(name, start, shape, low, max(1, high)))
        self.size += prod(shape)
        return start

    def write(self, view: SeatView, row: Cells) -> None:
        """Fill in a row of zeros from a seat's View."""
        raise NotImplementedError

    def write_seen(self, state: GameState, seat: int, row: Cells) -> None:
        """The same without making the View. A game overrides this only for speed."""
        self.write(state.view(seat), row)

    def only_witness(self, state: GameState) -> int | None:
        """The seat that alone will see the next move. None if all will."""
        return None

    def redeal(self, start: GameState, moves: list[int], seat: int, rng: Rng) -> list[int]:
        """Legal moves from `start` that the seat cannot tell from these, drawn as likely as chance makes them."""
        return moves
