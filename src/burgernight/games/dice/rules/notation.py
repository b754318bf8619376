"""Burger Dice moves and events as text."""

from typing import Final

from burgernight.core.errors import IllegalMove
from burgernight.core.state import RESIGNED, Note
from burgernight.core.text import Phrase, phrase, quote
from burgernight.games.dice.rules.placing import FACE_NAMES, ROLLS, placements

ACTION_TEXTS: Final = ["roll", "stop", "this", "next"]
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
    if points != 0 and not 3 <= points <= MAX_TURN_POINTS:
        raise IllegalMove(phrase("dice.why.not_points", text=quote(text), limit=MAX_TURN_POINTS))
    return points


def describe(note: Note) -> Phrase:
    key, seat, a, b, c = note
    if key == RESIGNED:
        return phrase(key, seat=seat)
    if key in ("dice.rolled", "dice.no_bun"):
        return phrase(key, seat=seat, faces=list(ROLLS[a]), ingredients=[FACE_NAMES[face] for face in ROLLS[a]])
    if key == "dice.placed":
        way = placements(b, a)[c]
        outcome = "dice.placed" + (".closed" if way.points else "") + (".wasted" if way.wasted else "")
        steps = [{"face": face, "to": spot} for face, spot in way.steps]
        return phrase(outcome, seat=seat, steps=steps, points=way.points, count=len(way.wasted))
    if key == "dice.bust" and a:
        return phrase("dice.bust.keeps", seat=seat, count=a, total=b)
    if key in ("dice.bust", "dice.banked"):
        return phrase(key, seat=seat, count=a, total=b)
    return phrase(key, seat=seat, count=a)
