"""The limits that a good deck keeps, and each figure held against its limit."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Final, Literal

from burgernight.lab.report import wording as w
from burgernight.lab.report.shapes import DeckFigures, OrderFigures, SpecialFigures
from burgernight.lab.shapes import EstimateJson

SEAT_MARGIN: Final = 0.03
FEWEST_FILLED: Final = 2
MOST_IDLE: Final = 0.05
RAREST_TIP: Final = 0.02
WALK_OUTS: Final = (1, 5)
RAREST_USE: Final = 0.10  # of an Order being picked or filled, or a Special being played
LEAST_SPECIAL_DOLLARS: Final = 0.10
MOST_SPECIAL_WINS: Final = 0.15

AIMS: Final = {
    "seats": f"Every seat wins within {100 * SEAT_MARGIN:.0f} points of its fair share.",
    "filled": f"Each player fills at least {FEWEST_FILLED} Orders in a game.",
    "idle": f"Under {MOST_IDLE:.0%} of turns begin with neither a reservation nor a free Order.",
    "tips": f"Each row's tip is paid for at least {RAREST_TIP:.0%} of filled Orders.",
    "walk_outs": f"{WALK_OUTS[0]} to {WALK_OUTS[1]} customers walk out in a game.",
    "orders": "Every Order is worth taking now and then.",
    "specials": "No Special is useless or decides the game alone.",
}


@dataclass(frozen=True)
class Check:
    """A figure that should lie between two bounds. `before` and `after` surround it in a sentence."""

    aim: str
    of: tuple[str | int, ...]  # which of the aim's figures: the same for a deck with other numbers on its cards
    figure: EstimateJson | None
    low: float
    high: float
    before: str
    spell: w.Format
    after: str
    order: OrderFigures | None = None
    special: SpecialFigures | None = None

    def holds(self, end: Literal["value", "low", "high"] = "value") -> bool:
        return self.figure is not None and self.low <= self.figure[end] <= self.high

    @property
    def value(self) -> float:
        assert self.figure
        return self.figure["value"]

    @property
    def too_low(self) -> bool:
        """Whether the lower bound is the one that it misses, or comes nearer to."""
        return self.value - self.low < self.high - self.value

    @property
    def excess(self) -> float:
        """How far it lies beyond that bound. Negative if it holds."""
        return max(self.low - self.value, self.value - self.high)

    @property
    def margin(self) -> float:
        """How far its interval reaches towards that bound."""
        assert self.figure
        upwards = self.too_low == (self.excess > 0)
        return max(1e-9, abs(self.figure["high" if upwards else "low"] - self.value))

    @property
    def surely_fails(self) -> bool:
        return self.figure is not None and self.excess > self.margin

    @property
    def surely_holds(self) -> bool:
        return self.holds("low") and self.holds("high")

    @property
    def finding(self) -> str:
        assert self.figure
        return f"{self.before} {w.with_interval(self.figure, self.spell)}{self.after}."


def checks_of(figures: DeckFigures) -> list[Check]:
    return [*_tables(figures), *_orders(figures), *_specials(figures)]


def _tables(figures: DeckFigures) -> Iterator[Check]:
    for table in figures["tables"]:
        size = table["players"]
        opening, fair = f"With {size} players,", 1 / size
        for seat, figure in enumerate(table["seats"]):
            words = (f"{opening} the {w.SEATS[seat]} seat wins", w.share, f" of games, where {fair:.0%} is fair")
            yield Check("seats", (size, seat), figure, fair - SEAT_MARGIN, fair + SEAT_MARGIN, *words)
        words = (f"{opening} each fills", w.number, " Orders")
        yield Check("filled", (size,), table["filled_per_player"], FEWEST_FILLED, inf, *words)
        words = (opening, w.share, " of turns begin with no Order to work on")
        yield Check("idle", (size,), table["idle_turns"], -inf, MOST_IDLE, *words)
        for row, figure in enumerate(table["tips_by_row"], 1):
            if figures["rules"][f"tip_{row}"] != "none":
                words = (f"{opening} row {row} pays", w.share, " of tips")
                yield Check("tips", (size, row), figure, RAREST_TIP, inf, *words)
        yield Check("walk_outs", (size,), table["walked_out"], *WALK_OUTS, opening, w.number, " customers walk out")


def _orders(figures: DeckFigures) -> Iterator[Check]:
    for order in figures["orders"]:
        name, which = f"{order['name']} (${order['value']})", (order["name"], *sorted(order["recipe"]))
        words = (f"{name} is picked in", w.share, " of the choices that offer it")
        yield Check("orders", ("picked", *which), order["picked"], RAREST_USE, inf, *words, order)
        words = (f"{name} is filled for", w.share, " of the customers who want it")
        yield Check("orders", ("filled", *which), order["filled"], RAREST_USE, inf, *words, order)


def _specials(figures: DeckFigures) -> Iterator[Check]:
    for special in figures["specials"]:
        name = special["name"]
        words = (f"{name} is played after", w.share, " of its draws")
        yield Check("specials", ("played", name), special["played"], RAREST_USE, inf, *words, None, special)
        words, figure = (f"{name} is worth", w.dollars, " to whoever draws it"), special["worth_dollars"]
        yield Check("specials", ("dollars", name), figure, LEAST_SPECIAL_DOLLARS, inf, *words, None, special)
        words, figure = (f"One {name} changes the chance of winning by", w.points, " points"), special["worth_wins"]
        yield Check("specials", ("wins", name), figure, -inf, MOST_SPECIAL_WINS, *words, None, special)
