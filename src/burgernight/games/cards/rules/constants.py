"""The limits and amounts of the rulebook. The size of the mat is in mat.py, and the number of piles in pieces.py."""

from typing import Final

from burgernight.games.cards.rules.shapes import TipJson, TipName

TOKENS: Final = 2
STARTING_SPECIALS: Final = 2
ACTIONS_A_TURN: Final = 2
HAND_LIMIT: Final = 5
FINE: Final = 1
DOLLARS_FOR_A_MISSING_SPECIAL: Final = 1

# By row, from the top.
TIPS: Final[list[TipName]] = ["dollars", "two_specials", "choice", "one_special", "two_specials"]
TIP_AMOUNTS: Final[dict[TipName, TipJson]] = {
    "dollars": {"dollars": 2, "ingredients": 0, "specials": 0},
    "two_specials": {"dollars": 0, "ingredients": 0, "specials": 2},
    "choice": {"dollars": 1, "ingredients": 2, "specials": 0},
    "one_special": {"dollars": 0, "ingredients": 0, "specials": 1},
}
