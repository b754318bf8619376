"""Who sits at a table, and what makes a usable name."""

import re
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
# With the format characters, these are Unicode's "default ignorable" ones: they draw nothing.
_UNSEEN: Final = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]")
# Letters and symbols that draw a gap.
_GAP: Final = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# Cyrillic and Greek letters that are drawn as Latin ones are, and the quotation marks and dashes of autocorrect.
_TWINS: Final = str.maketrans(
    "АВЕЅІЈКМНОРСТХУаеһіјорѕсхуԁԛԝΑΒΕΖΗΙΚΜΝΟΡΤΥΧονɡ‘’ʼ“”‐–−",
    "ABESIJKMHOPCTXYaehijopscxydqwABEZHIKMNOPTYXovg'''\"\"---",
)


@dataclass(frozen=True)
class Player:
    name: str
    bot: str | None = None
    character: str | None = None


def clean_name(name: object, taken: Iterable[str] = ()) -> str:
    """A new name without padding, or BadInput if it is too long, cannot be seen, or looks like one at the table."""
    name = stored_name(name)
    for letter in name:
        if is_noncharacter(letter):
            raise BadInput(phrase("name.control", code=f"U+{ord(letter):04X}"))
    if all(unicodedata.category(letter) in ("Zs", "Mn") for letter in _seen(name)):
        raise BadInput(phrase("name.empty"))
    if is_taken(name, taken):
        raise BadInput(phrase("name.taken", name=name))
    return name


def stored_name(name: object) -> str:
    """A name from a record or a stored deck. These checks never get stricter, so that what was stored still opens."""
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
    return name


def is_taken(name: str, taken: Iterable[str]) -> bool:
    """Whether it looks like one of these, or differs only in letter case."""
    mine = _seen(name)
    return any(
        mine.casefold() == other.casefold() or mine.translate(_TWINS).casefold() == other.translate(_TWINS).casefold()
        for other in map(_seen, taken)
    )


def is_noncharacter(letter: str) -> bool:
    """Unicode keeps these out of text for good, and XML cannot hold some of them."""
    return "\ufdd0" <= letter <= "\ufdef" or ord(letter) & 0xFFFE == 0xFFFE


def _seen(name: str) -> str:
    """What a reader sees of it, with accents apart from their letters."""
    drawn = "".join(letter for letter in _UNSEEN.sub("", name) if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKD", _GAP.sub(" ", drawn)).split())
