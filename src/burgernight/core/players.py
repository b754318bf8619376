"""Who sits at a table, and what makes a usable name."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase, quote

MAX_NAME_LENGTH: Final = 40
CHARACTERS: Final = ("fox", "bear", "frog", "cat", "pig", "owl")

# Direction overrides would reorder the sentence around a name. Joiners stay: Persian and emoji need them.
_REORDERING: Final = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


@dataclass(frozen=True)
class Player:
    name: str
    bot: str | None = None
    character: str | None = None


def clean_name(name: object, taken: Iterable[str] = ()) -> str:
    """The name without padding, or BadInput if it is empty, too long, unprintable or already at the table."""
    if not isinstance(name, str):
        raise BadInput(phrase("name.not_text", text=quote(name)))
    name = unicodedata.normalize("NFC", name.strip())
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(phrase("name.long", limit=MAX_NAME_LENGTH, count=len(name)))
    for letter in name:
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or unicodedata.bidirectional(letter) in _REORDERING:
            raise BadInput(phrase("name.control", code=f"U+{ord(letter):04X}"))
    name = " ".join(name.split())
    if not any(unicodedata.category(letter) not in ("Cf", "Zs", "Mn") for letter in name):
        raise BadInput(phrase("name.empty"))
    if name.casefold() in (other.casefold() for other in taken):
        raise BadInput(phrase("name.taken", name=name))
    return name
