"""Burger Dice in a notebook."""

from collections.abc import Sequence
from typing import Final

from burgernight.games.art.picture import CREAM, DARK_FELT, MUSTARD, Picture
from burgernight.games.dice.rules.notation import STAGE_WORDS
from burgernight.games.dice.rules.placing import FACE_NAMES
from burgernight.games.dice.rules.shapes import DiceViewJson
from burgernight.games.dice.rules.state import DiceSeatView

_WIDTH: Final = 660


def draw(view: DiceSeatView, names: Sequence[str], description: str) -> str:
    picture, seen, rules = Picture(dict.fromkeys(FACE_NAMES.values())), view.to_json(), view.table.rules
    for seat, total in enumerate(seen["totals"]):
        x, y = 12 + seat % 3 * 215, 12 + seat // 3 * 56
        picture.box(x, y, 206, 48, MUSTARD if seat == seen["active"] else CREAM)
        picture.avatar(seat, x + 4, y + 4, 40)
        picture.text(names[seat], x + 50, y + 20, 150, 14)
        picture.text(f"{total} of {rules.target}", x + 50, y + 39, 110, 16)
        if seat in view.table.winners():
            picture.sprite("things", "trophy", x + 176, y + 21, 26)
    top = 12 + (len(seen["totals"]) + 2) // 3 * 56
    if seen["active"] is None:
        return picture.svg(_WIDTH, top + 4, description)
    _draw_turn(picture, seen, rules.bust_at, top)
    return picture.svg(_WIDTH, top + 190, description)


def _draw_turn(picture: Picture, seen: DiceViewJson, bust_at: int, top: int) -> None:
    picture.box(12, top, _WIDTH - 24, 178, DARK_FELT)
    heading = f"{STAGE_WORDS[seen['stage']]}{seen['points']} points this turn, {seen['unused']} dice unused"
    picture.text(heading, 26, top + 26, 480, 15, CREAM)
    burgers = [*zip(seen["closed"], seen["closed_scores"], strict=True), (seen["open"], 0)]
    for number, (fillings, points) in enumerate(burgers):
        x = 22 + number * 86
        picture.sprite("food", "plate", x, top + 134, 84)
        if fillings is not None:
            picture.burger(fillings, x + 6, top + 137, 72, closed=points > 0)
        label = f"{points} points" if points else "no burger" if fillings is None else "open"
        picture.text(label, x + 12, top + 166, 80, 13, CREAM)
    if seen["choice"]:
        picture.box(26, top + 34, 112, 36)
        picture.foods([FACE_NAMES[face] for face in seen["choice"]["faces"]], 33, top + 36, 32, 100)
    picture.sprite("things", "bin-back", 546, top + 52, 88)
    for number, face in enumerate(seen["waste"]):
        picture.sprite("food", FACE_NAMES[face], 562 + number % 2 * 28, top + 112 - number // 2 * 24, 28)
    picture.sprite("things", "bin-front", 546, top + 52, 88)
    picture.text(f"waste {len(seen['waste'])} of {bust_at}", 548, top + 166, 100, 13, CREAM)
