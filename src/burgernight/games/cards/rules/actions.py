"""Actions as integers. Each verb owns a run of numbers, and its object is the offset into that run."""

from typing import Final

from burgernight.games.cards.deck.contents import MAX_KINDS, MAX_SPECIAL_KINDS, TRACKS

ROWS: Final = 5
SPACES: Final = TRACKS * ROWS  # a space is track * ROWS + row, both from 0
PILES: Final = 3
MAX_SEATS: Final = 5

RESERVE: Final = 0  # + space
FULFIL: Final = RESERVE + SPACES  # + space
MOVE_DOWN: Final = FULFIL + SPACES  # + space: time passes
PICK_ORDER: Final = MOVE_DOWN + SPACES  # + space: a Special's target
DRAW_FROM: Final = PICK_ORDER + SPACES  # + pile
LAY_FROM: Final = DRAW_FROM + PILES  # + pile
DRAW_SPECIAL: Final = LAY_FROM + PILES
END_TURN: Final = DRAW_SPECIAL + 1  # with an empty mat
TIP_DOLLAR: Final = END_TURN + 1
TIP_INGREDIENTS: Final = TIP_DOLLAR + 1
PLAY: Final = TIP_INGREDIENTS + 1  # + special
REPLACE: Final = PLAY + MAX_SPECIAL_KINDS  # + kind
PICK_INGREDIENT: Final = REPLACE + MAX_KINDS  # + seat * MAX_KINDS + kind: a Special's target
GIVE: Final = PICK_INGREDIENT + MAX_SEATS * MAX_KINDS  # + seat * MAX_KINDS + kind
ACTION_COUNT: Final = GIVE + MAX_SEATS * MAX_KINDS
