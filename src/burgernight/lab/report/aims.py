"""What a good deck aims for, whether this one gets there, and what to change if not."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Final, Literal

from burgernight.games.cards.deck.contents import EFFECTS_WITHOUT_AMOUNT
from burgernight.lab.report import wording as w
from burgernight.lab.report.shapes import DeckFigures, JudgedAim, TableFigures
from burgernight.lab.shapes import EstimateJson

SEAT_MARGIN: Final = 0.03
FEWEST_FILLED: Final = 2
MOST_IDLE: Final = 0.05
RAREST_TIP: Final = 0.02
WALK_OUTS: Final = (1, 5)
RAREST_USE: Final = 0.10  # of an Order being picked or filled, or a Special being played
LEAST_SPECIAL_DOLLARS: Final = 0.10
MOST_SPECIAL_WINS: Final = 0.15

_CLOSE_CALLS_SHOWN: Final = 3
_MORE_TRACKS: Final = "Put track numbers on more cards, spread evenly, so that more customers come."
_EASIER: Final = "Make recipes shorter, or build them from the commoner Ingredients."
_HARDER: Final = "Make some recipes longer or use scarcer Ingredients, so that Orders wait longer."


@dataclass(frozen=True)
class _Check:
    """A figure that should lie between two bounds. `before` and `after` surround it in a sentence."""

    figure: EstimateJson | None
    low: float
    high: float
    before: str
    spell: w.Format
    after: str
    if_low: str = ""
    if_high: str = ""

    def holds(self, end: Literal["value", "low", "high"]) -> bool:
        return self.figure is not None and self.low <= self.figure[end] <= self.high

    @property
    def surely_fails(self) -> bool:
        return self.figure is not None and (self.figure["high"] < self.low or self.figure["low"] > self.high)

    @property
    def finding(self) -> str:
        assert self.figure
        return f"{self.before} {w.with_interval(self.figure, self.spell)}{self.after}."

    @property
    def advice(self) -> str:
        assert self.figure
        return self.if_low if self.figure["value"] < self.low else self.if_high


def judge(figures: DeckFigures) -> list[JudgedAim]:
    aims = [
        ("seats", f"Every seat wins within {100 * SEAT_MARGIN:.0f} points of its fair share.", _seats),
        ("filled", f"Each player fills at least {FEWEST_FILLED} Orders in a game.", _filled),
        ("idle", f"Under {MOST_IDLE:.0%} of turns begin with neither a reservation nor a free Order.", _idle),
        ("tips", f"Each row's tip is paid for at least {RAREST_TIP:.0%} of filled Orders.", _tips),
        ("walk_outs", f"{WALK_OUTS[0]} to {WALK_OUTS[1]} customers walk out in a game.", _walk_outs),
        ("orders", "No Order is hardly ever worth taking.", _orders),
        ("specials", "No Special is useless or decides the game alone.", _specials),
    ]
    return [_judged(name, aim, list(checks(figures))) for name, aim, checks in aims]


def _judged(name: str, aim: str, checks: list[_Check]) -> JudgedAim:
    """An aim is met by its estimates, and surely so if their intervals agree."""
    missed = [check for check in checks if check.figure and not check.holds("value")]
    unmeasured = sum(check.figure is None for check in checks)
    close = [check for check in checks if check.holds("value") and not (check.holds("low") and check.holds("high"))]
    findings = []
    for advice in dict.fromkeys(check.advice for check in missed):
        alike = [check for check in missed if check.advice == advice]
        findings += [check.finding for check in alike]
        findings.append(advice if any(check.surely_fails for check in alike) else f"If more games agree: {advice}")
    sure = any(check.surely_fails for check in missed) if missed else not close and not unmeasured
    if unmeasured:
        findings.append(f"The games that were played say nothing about {unmeasured} of its {len(checks)} figures.")
    elif not sure and not missed:
        findings += [check.finding for check in close[:_CLOSE_CALLS_SHOWN]]
        findings.append("An interval reaches across the aim's limit. More games would settle it.")
    verdict = ("" if sure else "probably ") + ("missed" if missed else "met")
    if unmeasured and not missed:
        verdict = "not fully measured"
    met = not missed and not unmeasured
    return {"id": name, "aim": aim, "met": met, "sure": sure, "verdict": verdict, "findings": findings}


def _tables(figures: DeckFigures) -> Iterator[tuple[TableFigures, str]]:
    return ((table, f"With {table['players']} players,") for table in figures["tables"])


def _more_customers(figures: DeckFigures) -> str:
    if figures["track_cards"] < figures["cards"]:
        return _MORE_TRACKS
    return (
        "Every card has a track number already, which is the most that a deck can do if they are spread evenly. "
        "The rest is up to the players, who make room by moving Orders out of row 1."
    )


def _seats(figures: DeckFigures) -> Iterator[_Check]:
    to_late = "Help the late seats, who get what is left: bring more customers, and even out the Orders' worth."
    to_early = "Help the early seats: add some short recipes that they can fill at once."
    for table, opening in _tables(figures):
        fair = 1 / table["players"]
        # One piece of advice for a table, by which end of it does better.
        shares, half = [figure["value"] if figure else fair for figure in table["seats"]], table["players"] // 2
        advice = to_late if sum(shares[:half]) > sum(shares[-half:]) else to_early
        for seat, figure in enumerate(table["seats"]):
            words = (f"{opening} the {w.SEATS[seat]} seat wins", w.share, f" of games, where {fair:.0%} is fair")
            yield _Check(figure, fair - SEAT_MARGIN, fair + SEAT_MARGIN, *words, advice, advice)


def _filled(figures: DeckFigures) -> Iterator[_Check]:
    for table, opening in _tables(figures):
        starved = table["idle_turns"] and table["idle_turns"]["value"] > MOST_IDLE
        advice = _more_customers(figures) if starved else f"{_EASIER} More cards also make a longer game."
        yield _Check(
            table["filled_per_player"], FEWEST_FILLED, inf, f"{opening} each fills", w.number, " Orders", advice
        )


def _idle(figures: DeckFigures) -> Iterator[_Check]:
    for table, opening in _tables(figures):
        words = (opening, w.share, " of turns begin with no Order to work on")
        yield _Check(table["idle_turns"], -inf, MOST_IDLE, *words, if_high=f"{_more_customers(figures)} {_HARDER}")


def _tips(figures: DeckFigures) -> Iterator[_Check]:
    for table, opening in _tables(figures):
        for row, figure in enumerate(table["tips_by_row"], 1):
            advice = _EASIER if row == 1 else f"{_HARDER} More Specials with the effect hurry also push them down."
            yield _Check(figure, RAREST_TIP, inf, f"{opening} row {row} pays", w.share, " of tips", advice)


def _walk_outs(figures: DeckFigures) -> Iterator[_Check]:
    for table, opening in _tables(figures):
        fewer = f"{_EASIER} Fewer Specials with the effect hurry also help."
        yield _Check(table["walked_out"], *WALK_OUTS, opening, w.number, " customers walk out", _HARDER, fewer)


def _orders(figures: DeckFigures) -> Iterator[_Check]:
    for order in figures["orders"]:
        name = f"{order['name']} (${order['value']})"
        words = (f"{name} is picked in", w.share, " of the choices that offer it")
        yield _Check(
            order["picked"], RAREST_USE, inf, *words, "Raise the value of each such Order, or ease its recipe."
        )
        words = (f"{name} is filled for", w.share, " of the customers who want it")
        yield _Check(
            order["filled"], RAREST_USE, inf, *words, "Shorten each such recipe, or add its scarce Ingredient."
        )


def _specials(figures: DeckFigures) -> Iterator[_Check]:
    for special in figures["specials"]:
        name = special["name"]
        fixed = special["effect"] in EFFECTS_WITHOUT_AMOUNT
        replace = f"Give {name} another effect, or leave it out."
        stronger = replace if fixed else f"Raise the Amount of {name}."
        weaker = replace if special["amount"] == 1 else f"Lower the Amount of {name}."
        yield _Check(special["played"], RAREST_USE, inf, f"{name} is played after", w.share, " of its draws", stronger)
        words = (f"{name} is worth", w.dollars, " to whoever draws it")
        yield _Check(special["worth_dollars"], LEAST_SPECIAL_DOLLARS, inf, *words, stronger)
        words = (f"One {name} changes the chance of winning by", w.points, " points")
        yield _Check(special["worth_wins"], -inf, MOST_SPECIAL_WINS, *words, if_high=weaker)
