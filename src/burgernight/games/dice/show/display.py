"""Burger Dice in a terminal."""

from collections.abc import Sequence
from typing import Final

from burgernight.core.display import Display, Line, Spelling, columns, foods, joined, plain, player
from burgernight.core.state import CHANCE, SeatView
from burgernight.games.dice.rules.notation import STAGE_WORDS
from burgernight.games.dice.rules.placing import FACE_NAMES
from burgernight.games.dice.rules.shapes import DiceViewJson
from burgernight.games.dice.rules.state import DiceSeatView

_BAR: Final = 25


class DiceDisplay(Display):
    def help(self, view: SeatView) -> str:
        return (
            "Roll three dice at a time and stack them into burgers: a bun, different fillings, and a bun to close it. "
            "A closed burger is worth a point a die. Dice that do not fit go to the waste, and a full waste loses the "
            "turn's points. Stop in time to bank them. Reaching the target starts the final round.\n"
            "Type r to roll and s to stop. When a filling fits two burgers, type t for this one or n for the next."
        )

    def lines(self, view: SeatView, names: Sequence[str]) -> list[Line]:
        assert isinstance(view, DiceSeatView)
        seen, target = view.to_json(), view.table.rules.target
        active = seen["active"]
        scores = columns([_score_row(seen, seat, names, target) for seat in range(view.table.seats)])
        if active is None:
            return [[("The game is over.", "bold")], *scores]
        heading = [
            (STAGE_WORDS[seen["stage"]], "bold red"),
            player(names, active),
            (f" to play. Target: {target}.", ""),
        ]
        return [heading, *scores, [], *columns([[[(f"  {label}", "dim")], cell] for label, cell in _turn(view, seen)])]

    def prompt(self, view: SeatView) -> str:
        assert isinstance(view, DiceSeatView)
        seen = view.to_json()
        if seen["choice"]:
            return f"Does the {seen['choice']['filling']} go on this burger, or on the next?"
        return "Press Enter to roll." if seen["first_roll"] else f"Roll again, or stop and bank {seen['points']}?"

    def spelling(self, view: SeatView, action: int, text: str, names: Sequence[str]) -> Spelling:
        return Spelling((text, "bank") if text == "stop" else (text,))

    def svg(self, view: SeatView, names: Sequence[str]) -> str:
        from burgernight.games.dice.show.picture import draw

        assert isinstance(view, DiceSeatView)
        return draw(view, names, plain(self.lines(view, names)))


def _score_row(seen: DiceViewJson, seat: int, names: Sequence[str], target: int) -> list[Line]:
    total, active = seen["totals"][seat], seat == seen["active"]
    banked = min(_BAR, _BAR * total // target)
    at_risk = min(_BAR, _BAR * (total + seen["points"] * active) // target) - banked
    name, style = player(names, seat)
    bar = [("#" * banked, style), ("+" * at_risk, "bold"), ("." * (_BAR - banked - at_risk), "dim")]
    return [[("> " if active else "  ", "bold"), (name, style)], [(f"{total:>3}", "bold")], bar]


def _turn(view: DiceSeatView, seen: DiceViewJson) -> list[tuple[str, Line]]:
    waste, bust_at = [FACE_NAMES[face] for face in seen["waste"]], view.table.rules.bust_at
    gauge = (f"{len(waste)} of {bust_at}  ", "bold red" if seen["waste_room"] == 1 else "")
    points = [(str(seen["points"]), "bold"), (f" ({seen['noted']} noted)" if seen["noted"] else "", "")]
    if seen["won"]:
        points.append((", and the game is already won", ""))
    elif seen["points_to_lead"] is not None:
        points.append((f", and {seen['points_to_lead']} would take the lead", ""))
    rows = [("Closed", _closed(*burger)) for burger in zip(seen["closed"], seen["closed_scores"], strict=True)]
    rows += [("Open", _open(seen["open"])), ("Waste", [gauge, *foods(waste)]), ("Points", points)]
    rows.append(("Dice", [(f"{seen['unused']} unused" + (", 3 rolling" if view.table.actor == CHANCE else ""), "")]))
    if choice := seen["choice"]:
        rows.append(("Rolled", foods([FACE_NAMES[face] for face in choice["faces"]])))
        for name, way in (("this", choice["this"]), ("next", choice["next"])):
            rows.append((f"If {name}", joined([_closed(way["closed"], way["points"]), _open(way["open"])], "  and  ")))
    return rows


def _closed(fillings: list[str], points: int) -> Line:
    return [("[", ""), *foods(["bun", *fillings, "bun"]), ("]", ""), (f" = {points}", "bold")]


def _open(fillings: list[str] | None) -> Line:
    return [("none", "dim")] if fillings is None else [("[", ""), *foods(["bun", *fillings]), (" ...", "dim")]
