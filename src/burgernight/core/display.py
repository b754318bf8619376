"""How a game shows itself outside the browser: as lines of text, as a picture, and as moves that are easy to type."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from burgernight.core.state import SeatView

# Text and its style, as Rich spells styles. The text must make sense without the style.
Span = tuple[str, str]
Line = list[Span]

_SEAT_STYLES: Final = ("dark_orange", "dodger_blue1", "green3", "medium_purple1", "hot_pink", "dark_cyan")
_FOOD_STYLES: Final = {
    "bun": "orange3",
    "patty": "light_salmon3",
    "cheese": "gold3",
    "lettuce": "chartreuse3",
    "tomato": "red1",
    "onion": "orchid",
    "bacon": "indian_red1",
    "ketchup": "red1",
    "pickle": "green3",
}


@dataclass(frozen=True)
class Spelling:
    """The ways to type a move: any verb and then any object, each cut short at will. The first of each is shown."""

    verbs: tuple[str, ...]
    objects: tuple[str, ...] = ("",)
    verb_optional: bool = False


class Display:
    """This one suits any game. A game's own overrides what it can do better."""

    # Whether one player's View holds something that the others must not see.
    has_secrets: ClassVar[bool] = False

    def help(self, view: SeatView) -> str:
        """This table's rules in brief, and examples of short input. A line is a paragraph."""
        return ""

    def lines(self, view: SeatView, names: Sequence[str]) -> list[Line]:
        return [[(f"{field}: ", "dim"), (str(value), "")] for field, value in view.to_json().items()]

    def prompt(self, view: SeatView) -> str:
        """What the acting seat has to decide."""
        return ""

    def spelling(self, view: SeatView, action: int, text: str, names: Sequence[str]) -> Spelling:
        verb, _, rest = text.partition(" ")
        return Spelling((verb,), (rest,), verb_optional=True)

    def svg(self, view: SeatView, names: Sequence[str]) -> str | None:
        """A picture for notebooks. Without one they show text."""
        return None


def plain(lines: Sequence[Line]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)


def seat_names(seats: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(seats)]


def player(names: Sequence[str], seat: int) -> Span:
    return names[seat], f"bold {_SEAT_STYLES[seat % len(_SEAT_STYLES)]}"


def foods(kinds: Sequence[str]) -> Line:
    gap = ", " if any(" " in kind for kind in kinds) else " "
    return joined([[(kind, _FOOD_STYLES.get(kind.lower(), ""))] for kind in kinds], gap)


def joined(parts: Sequence[Line], gap: str) -> Line:
    return [span for part in parts for span in [(gap, ""), *part]][1:]


def columns(rows: Sequence[Sequence[Line]]) -> list[Line]:
    """Rows of cells, lined up."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = [
        [[*cell, (" " * (width - _width(cell)), "")] for cell, width in zip(row, widths, strict=True) if width]
        for row in rows
    ]
    return [joined(row, "  ") for row in padded]


def _width(line: Line) -> int:
    from rich.cells import cell_len  # the rules load without Rich

    return sum(cell_len(text) for text, _ in line)
