"""Names and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final

# Autocorrect curls apostrophes, and pasted text brings invisible characters.
_TYPOGRAPHY: Final = str.maketrans("‘’ʼ`“”„-–—_", "''''\"\"\"    ")
_INVISIBLE: Final = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad\ufffe\uffff"))
_UNIT: Final = r"(?:us\$|[$€£#x×]|usd|pln|eur|zł|zl|dollars?|track|tor)?"
_NUMBER: Final = re.compile(rf"'?{_UNIT} ?\+?([0-9]{{1,9}})(?:[.,](?:0*|-))?(?:e\+?0+)? ?{_UNIT}")
# A spreadsheet would run a cell that starts so. An apostrophe in front keeps it text.
FORMULA_START: Final = re.compile(r"'*[=+\-@＝＋－＠]")
# Looking for a likeness is slow, so only this many different slips get a suggestion.
MOST_SUGGESTIONS: Final = 100


def tidy(text: str) -> str:
    return text.translate(_INVISIBLE).strip()


def unguarded(text: str) -> str:
    """Without the apostrophe that kept it from being a formula."""
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text


def key_of(name: str) -> str:
    """The same for all ways of writing one name."""
    folded = unicodedata.normalize("NFKC", name.upper().replace("İ", "I").casefold())
    return " ".join(folded.translate(_TYPOGRAPHY).split()) or name


def whole_number(text: str) -> int | None:
    found = _NUMBER.fullmatch(" ".join(unicodedata.normalize("NFKC", text).lower().split()))
    return int(found[1]) if found else None


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    by_key = {key_of(name): name for name in known}
    return next((by_key[key] for key in get_close_matches(key_of(word), by_key, 1, likeness)), None)
