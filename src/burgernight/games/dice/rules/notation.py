"""Burger Dice moves and events as text."""

from typing import Final

from burgernight.core.errors import IllegalMove
from burgernight.core.state import Note, key_of
from burgernight.core.text import phrase, quote
from burgernight.games.dice.rules.placing import FACE_NAMES, FEWEST_POINTS, ROLLS, Placement, placements
from burgernight.games.dice.rules.shapes import DiceEvent, DicePlacedKey, DieStep

ACTION_TEXTS: Final = ["roll", "stop", "this", "next"]
STAGE_WORDS: Final = {"main": "", "final_round": "Final round! ", "tie_break": "Tie-break! "}
POINTS_WORD: Final = "points"
MAX_TURN_POINTS: Final = 999
ROLL_TEXTS: Final = [f"{first}{second}{third}" for first, second, third in ROLLS]
_ROLL_OF_TEXT: Final = {text: roll for roll, text in enumerate(ROLL_TEXTS)}


def read_roll(text: str) -> int:
    if text not in _ROLL_OF_TEXT:
        raise IllegalMove(phrase("dice.why.not_a_roll", text=quote(text)))
    return _ROLL_OF_TEXT[text]


def read_points(text: str) -> int:
    if not text:
        raise IllegalMove(phrase("dice.why.no_points"))
    points = int(text) if text.isdecimal() and len(text) < 10 else -1
    if points != 0 and not FEWEST_POINTS <= points <= MAX_TURN_POINTS:
        raise IllegalMove(phrase("dice.why.not_points", text=quote(text), limit=MAX_TURN_POINTS))
    return points


def describe(note: Note) -> DiceEvent:
    match note:
        case ("dice.rolled" | "dice.no_bun" as key, seat, roll, _, _):
            faces = list(ROLLS[roll])
            return {"key": key, "seat": seat, "faces": faces, "ingredients": [FACE_NAMES[face] for face in faces]}
        case ("dice.placed", seat, roll, open_burger, choice):
            way = placements(open_burger, roll)[choice]
            steps = [DieStep(face=face, to=spot) for face, spot in way.steps]
            return {"key": _placed(way), "seat": seat, "steps": steps, "points": way.points, "count": len(way.wasted)}
        case ("dice.bust", seat, points, total, _) if points:
            return {"key": "dice.bust.keeps", "seat": seat, "count": points, "total": total}
        case ("dice.bust" | "dice.banked" as key, seat, points, total, _):
            return {"key": key, "seat": seat, "count": points, "total": total}
        case ("dice.noted" | "dice.final_round" | "dice.tie_break" as key, seat, points, _, _):
            return {"key": key, "seat": seat, "count": points}
        case ("table.resigned", seat, _, _, _):
            return {"key": "table.resigned", "seat": seat}
    raise ValueError(f"Burger Dice has no event {key_of(note)!r}.")


def _placed(way: Placement) -> DicePlacedKey:
    if way.points:
        return "dice.placed.closed.wasted" if way.wasted else "dice.placed.closed"
    return "dice.placed.wasted" if way.wasted else "dice.placed"
