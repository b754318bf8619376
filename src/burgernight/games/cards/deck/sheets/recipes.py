"""Recipes as people type them: "patty, patty, cheese", "2x patty + cheese" or "two patties and cheese"."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.contents import MAX_RECIPE
from burgernight.games.cards.deck.sheets.faults import listing
from burgernight.games.cards.deck.sheets.words import MOST_SUGGESTIONS, closest, key_of

SEPARATOR: Final = re.compile(r"[,;+|/\n，、]")
_JOINING_WORDS: Final = ("and", "&", "with", "i", "oraz")
_COUNT_WORDS: Final = {"a": 1, "an": 1, "one": 1, "two": 2, "double": 2, "three": 3, "triple": 3, "four": 4, "five": 5}
_COUNT_BEFORE: Final = re.compile(r"([0-9]{1,3}) ?(?:[x×*] ?)?(\D.*)")
_COUNT_AFTER: Final = re.compile(r"(.*?\D) ?(?:[x×*:] ?|\(x?| )([0-9]{1,3})[x×]?\)?")
_BUNS: Final = ("bun", "buns", "bread", "roll", "top bun", "bottom bun", "bułka", "bułki")
_MOST_WORDS: Final = 3 * MAX_RECIPE


class Pantry:
    """The deck's Ingredient kinds, by every form in which a recipe may name them."""

    def __init__(self, kinds: Iterable[str]) -> None:
        self._kinds = list(kinds)
        keys = {key_of(kind): kind for kind in self._kinds}
        self._forms = {form: kind for key, kind in keys.items() for form in _other_forms(key)} | keys
        self._complaints: dict[str, Phrase] = {}

    def read(self, text: str) -> list[str]:
        """The reason of a BadInput lists its `faults`."""
        recipe: list[str] = []
        unknown = []
        for part in _parts(text):
            found = self._found(part)
            recipe += found
            if not found:
                unknown.append(part)
        if unknown:
            raise listing([self._complaint(part) for part in unknown])
        if not 1 <= len(recipe) <= MAX_RECIPE:
            raise listing([phrase("sheet.recipe.size", limit=MAX_RECIPE)])
        return recipe

    def kind_named(self, text: str) -> str | None:
        return self._forms.get(key_of(text))

    def knows(self, text: str) -> bool:
        """Whether it names only Ingredients."""
        return all(map(self._found, _parts(text)))

    def _found(self, part: str) -> list[str]:
        return self._counted(part) or self._run_together(part.removesuffix(".").split())

    def _counted(self, words: str) -> list[str]:
        return next(([self._forms[name]] * count for count, name in _readings(words) if name in self._forms), [])

    def _run_together(self, words: list[str]) -> list[str]:
        """Ingredients with only spaces between them. A bare number counts the Ingredient after it."""
        recipe: list[str] = []
        while 0 < len(words) <= _MOST_WORDS:
            for length in range(min(len(words), 6), 0, -1):
                counts_the_next = words[length - 1].rstrip("x×").isdigit() and length < len(words)
                if not counts_the_next and (found := self._counted(" ".join(words[:length]))):
                    recipe += found
                    break
            else:
                if words[0] not in _JOINING_WORDS:
                    return []
            words = words[length:]
        return recipe

    def _complaint(self, part: str) -> Phrase:
        if part not in self._complaints:
            name = _readings(part)[-1][1]
            if name in self._forms:
                advice = phrase("sheet.recipe.none", text=quote(part))
            elif name in _BUNS:
                advice = phrase("sheet.recipe.bun")
            elif len(self._complaints) < MOST_SUGGESTIONS and (meant := closest(name[:60], self._kinds)):
                advice = phrase("sheet.recipe.slip", text=quote(name), meant=repr(meant))
            else:
                advice = phrase("sheet.recipe.unknown", text=quote(name))
            self._complaints[part] = advice
        return self._complaints[part]


def _parts(text: str) -> list[str]:
    return [key for part in SEPARATOR.split(text) if (key := key_of(part).strip())][: MAX_RECIPE + 1]


def _readings(words: str) -> list[tuple[int, str]]:
    """Each way to take the words as a count and a name."""
    readings = [(1, words)]
    first, _, rest = words.partition(" ")
    if first in _COUNT_WORDS and rest:
        readings.append((_COUNT_WORDS[first], rest))
    if found := _COUNT_BEFORE.fullmatch(words):
        readings.append((int(found[1]), found[2].strip()))
    elif found := _COUNT_AFTER.fullmatch(words):
        readings.append((int(found[2]), found[1].strip()))
    return readings


def _other_forms(key: str) -> list[str]:
    """English plurals and singulars, and the name typed without its accents."""
    bare = "".join(c for c in unicodedata.normalize("NFD", key.replace("ł", "l")) if not unicodedata.combining(c))
    plurals = [f"{key}s", f"{key}es", re.sub("y$", "ies", key)]
    return [bare, *plurals, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)]
