"""The mat, in four parts that are cut out and laid edge to edge."""

from functools import partial
from typing import Final

from burgernight.games.cards.rules.house_rules import CardRules, Tip
from burgernight.lab.printing import faces
from burgernight.lab.printing.brush import CREAM, FELT, KETCHUP, MUSTARD, WHITE, Brush

_TRACK: Final = faces.WIDTH + 6
_ROW: Final = faces.HEIGHT + 1
_SIDE: Final = 44
_HEAD: Final = 40

# Each part's tracks and rows, from 0.
PARTS: Final = [(tracks, rows) for rows in (range(2), range(2, 5)) for tracks in (range(2), range(2, 4))]
SIZE: Final = (2 * (_SIDE + 2 * _TRACK), _HEAD + 5 * _ROW)


def part_size(rows: range) -> tuple[float, float]:
    return _SIDE + 2 * _TRACK, len(rows) * _ROW + (0 if rows.start else _HEAD)


def mat_part(brush: Brush, tracks: range, rows: range, rules: CardRules) -> None:
    """The tips run down both outer edges, so that both sides of the table can read them."""
    left, side = (0, 2 * _TRACK) if tracks.start else (_SIDE, 0)
    top = 0 if rows.start else _HEAD
    if not rows.start:
        brush.emblem((side + 6, 3, _SIDE - 12, 24))
        brush.text(brush.title, (side + 2, 28, _SIDE - 4, 9), 4.6, KETCHUP)
        for column, track in enumerate(tracks):
            middle = left + (column + 0.5) * _TRACK
            brush.disc(middle, 20, 15, FELT)
            brush.text("TRACK", (middle - 12, 9, 24, 6), 4, WHITE)
            brush.text(str(track + 1), (middle - 12, 14, 24, 19), 15, WHITE)
    for line, row in enumerate(rows):
        y = top + line * _ROW
        _tip(brush, row, rules.tips[row], side, y)
        for column, track in enumerate(tracks):
            x = left + column * _TRACK + 3
            brush.box(x, y + 1.5, faces.WIDTH, _ROW - 3, None, FELT)
            brush.sprite("people", f"customer-{track + 1}-{row + 1}", x + 14, y + 26, 28)
            if row == len(rules.tips) - 1:
                brush.sprite("things", "door", x + 4, y + 69, 13)
                fine = f"If reserved: pay ${rules.fine}." if rules.fine else "There is no fine."
                brush.text(f"Next, I walk out. {fine}", (x + 19, y + 69, 35, 13), 3.2, bold=False)


def whole_mat(brush: Brush, rules: CardRules) -> None:
    for tracks, rows in PARTS:
        with brush.at(SIZE[0] / 2 if tracks.start else 0, _HEAD + rows.start * _ROW if rows.start else 0):
            mat_part(brush, tracks, rows, rules)


def _tip(brush: Brush, row: int, tip: Tip, x: float, y: float) -> None:
    brush.box(x + 3, y + 1.5, _SIDE - 6, _ROW - 3, CREAM, MUSTARD)
    brush.text(f"Row {row + 1} tip", (x + 5, y + 12, _SIDE - 10, 8), 4.6, KETCHUP)
    pictures = {
        "dollars": [("things", "dollar")] * 2,
        "choice": [("things", "dollar"), ("food", brush.usual_food)],
        "one_special": [("specials", "back")],
        "two_specials": [("specials", "back")] * 2,
        "none": [],
    }[tip.name]
    for place, (sheet, name) in enumerate(pictures):
        draw = brush.food if sheet == "food" else partial(brush.sprite, sheet)
        draw(name, x + _SIDE / 2 + 17 * (place - len(pictures) / 2) + 0.5, y + 30, 16)
    brush.text(faces.tip_words(tip), (x + 5, y + 52, _SIDE - 10, 20), 5.5)
