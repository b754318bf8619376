"""Two decks' figures side by side, with a 95% interval on each difference."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import hypot
from statistics import NormalDist
from typing import Any, Final, Literal, NamedTuple

from burgernight.games.cards.rules.mat import ROWS
from burgernight.lab.report import wording as w
from burgernight.lab.report.shapes import DeckComparison, DeckFigures, Difference
from burgernight.lab.shapes import EstimateJson

Subject = Literal["table", "order", "special"]


class FigureWords(NamedTuple):
    label: str
    spell: w.Format
    spell_difference: w.Format


def _share(label: str) -> FigureWords:
    return FigureWords(label, w.share, w.points)


def _number(label: str) -> FigureWords:
    return FigureWords(label, w.number, w.signed)


WORDS: Final = {
    **{f"seats.{seat}": _share(f"The {name} seat wins") for seat, name in enumerate(w.SEATS)},
    "turns_per_player": _number("Turns each"),
    "dollars_per_player": _number("Dollars each"),
    "filled_per_player": _number("Orders filled per player"),
    "idle_turns": _share("Idle turns"),
    "walked_out": _number("Customers who walk out"),
    **{f"tips_by_row.{row}": _share(f"Orders filled in row {row + 1}") for row in range(ROWS)},
    "half_time_leader_wins": _share("The leader at half time wins"),
    "picked": _share("Picked"),
    "filled": _share("Filled"),
    "played": _share("Played"),
    "worth_dollars": FigureWords("Worth in dollars", w.dollars, w.dollars),
    "worth_wins": FigureWords("Points of winning", w.points, w.points),
}


def compare(first: DeckFigures, second: DeckFigures) -> DeckComparison:
    ours, theirs = dict(_figures(first)), dict(_figures(second))
    pairs = {key: (ours.get(key), theirs.get(key)) for key in ours | theirs}
    differences = {key: _less(a, b) for key, (a, b) in pairs.items() if a and b}
    # Bonferroni's correction: of all the figures together, luck makes one look clear in one report of twenty.
    wider = NormalDist().inv_cdf(0.025 / max(1, len(differences))) / NormalDist().inv_cdf(0.025)
    rows = []
    for (of, name, place, figure), (a, b) in pairs.items():
        gap = differences.get((of, name, place, figure))
        clear = gap is not None and abs(gap["value"]) > wider * abs(gap["value"] - _end_towards_zero(gap))
        rows.append(Difference(of=of, name=name, figure=figure, first=a, second=b, difference=gap, clear=clear))
    return {"against": second, "differences": rows}


def _figures(figures: DeckFigures) -> Iterator[tuple[tuple[Subject, str, int, str], EstimateJson | None]]:
    """Cards are matched by name, and those of one name in their order."""
    groups: dict[Subject, Sequence[Mapping[str, Any]]] = {
        "table": [{**table, "name": f"{table['players']} players"} for table in figures["tables"]],
        "order": sorted(figures["orders"], key=lambda order: (order["name"], sorted(order["recipe"]), order["value"])),
        "special": figures["specials"],
    }
    for of, subjects in groups.items():
        seen: Counter[str] = Counter()
        for subject in subjects:
            seen[name := subject["name"]] += 1
            flat = {
                f"{field}.{place}": figure
                for field in ("seats", "tips_by_row")
                for place, figure in enumerate(subject.get(field, ()))
            } | dict(subject)
            yield from (((of, name, seen[name], figure), flat[figure]) for figure in WORDS if figure in flat)


def _less(a: EstimateJson, b: EstimateJson) -> EstimateJson:
    """Newcombe's interval, for separate games. Where common seeds make both fare alike, it is wider than need be."""
    gap = a["value"] - b["value"]
    down = hypot(a["value"] - a["low"], b["high"] - b["value"])
    up = hypot(a["high"] - a["value"], b["value"] - b["low"])
    return {"value": gap, "low": gap - down, "high": gap + up}


def _end_towards_zero(gap: EstimateJson) -> float:
    return gap["low" if gap["value"] > 0 else "high"]


def clear_differences(compared: DeckComparison) -> tuple[list[Difference], int]:
    """And how many figures both sides have."""
    rows = compared["differences"]
    return [row for row in rows if row["clear"]], sum(row["difference"] is not None for row in rows)


def sentence(row: Difference) -> str:
    label, spell, spell_difference = WORDS[row["figure"]]
    assert row["first"] and row["second"] and row["difference"]
    sides = f"A {spell(row['first']['value'])}, B {spell(row['second']['value'])}"
    gap = w.with_interval(row["difference"], spell_difference) + " points" * (spell is w.share)
    return f"{row['name']}. {label}: {sides}. A - B is {gap}."


def card_words(figures: DeckFigures, of: Subject, name: str) -> str:
    """What is printed on a deck's cards of this name."""
    if of == "order":
        cards = [(f"${o['value']} for {', '.join(o['recipe'])}", o) for o in figures["orders"] if o["name"] == name]
        return "; ".join(f"{order['copies']} × {words}" for words, order in cards) or "none"
    found = [special for special in figures["specials"] if special["name"] == name]
    return (
        "".join(f"{each['copies']} × the effect {each['effect']}, Amount {each['amount']}" for each in found) or "none"
    )
