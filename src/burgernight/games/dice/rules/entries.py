"""What people with real dice enter, as moves. Typed rolls and the companion both read entries here.

An entry is a roll such as "135", or "this", "next", "stop" or "points 12".
"""

from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.state import CHANCE, GameState
from burgernight.core.text import phrase
from burgernight.games.dice.rules.play import FILL_THIS

CHOICES: Final = ("this", "next")


def moves_of(state: GameState, entry: str) -> list[str]:
    """The moves that an entry stands for. Playing them checks them."""
    if state.actor != CHANCE:
        is_roll = entry.strip()[:1].isdecimal()
        return ["roll", entry] if is_roll else [entry]
    if entry in CHOICES:
        raise BadInput(phrase("dice.why.no_choice"))
    if entry == "stop":
        raise BadInput(phrase("dice.why.needs_a_bun"))
    return [entry]


def has_choice(state: GameState) -> bool:
    return FILL_THIS in state.legal_actions()


def default_choice(state: GameState, next_entry: str | None = None) -> list[str]:
    """A filling that fits two burgers goes on this one, unless the next entry says where it goes."""
    return ["this"] if has_choice(state) and next_entry not in CHOICES else []
