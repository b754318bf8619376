"""Phrases: what the rules and the server say, as a key and its values, so that each reader gets their own language."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final

from burgernight.core.shapes import Json, Phrase

TEXT_FOLDER: Final = Path(__file__).parent.parent / "text"
_SEAT_FIELDS: Final = ("seat", "other")
_BLANK: Final = re.compile(r"\{(\w+)(?:\|(\w+))?\}")


def phrase(key: str, **values: object) -> Phrase:
    """`key` names an entry of the text files. A key with no entry is used as the sentence itself."""
    return {"key": key, **values}


@cache
def catalogue(language: str = "en") -> Json:
    entries: Json = {}
    for file in sorted((TEXT_FOLDER / language).glob("*.json")):
        entries.update(json.loads(file.read_text(encoding="utf-8")))
    return entries


def languages() -> list[str]:
    return sorted(folder.name for folder in TEXT_FOLDER.iterdir() if folder.is_dir())


def say(words: Mapping[str, Any], names: Sequence[str] = ()) -> str:
    """The phrase in English, with `names` standing in for seats."""
    template = catalogue().get(words["key"], words["key"])
    if isinstance(template, dict):
        template = template["one" if words.get("count") == 1 else "other"]

    def fill(blank: re.Match[str]) -> str:
        field = blank[1]
        return _spell(field, words[field], blank[2], names) if field in words and field != "key" else blank[0]

    return _BLANK.sub(fill, str(template))


def with_names(words: Mapping[str, Any], names: Sequence[str]) -> Phrase:
    """The phrase with names in place of its seats, for a reader who is not at that table."""
    named = {field: _spell(field, words[field], None, names) for field in _SEAT_FIELDS if field in words}
    return phrase(**{**words, **named})


def _spell(field: str, value: object, form: str | None, names: Sequence[str]) -> str:
    """English has no grammatical forms, only {list|lines} for one item a line and {number|grouped} for 1,000."""
    if isinstance(value, dict):
        return say(value, names)
    if isinstance(value, list):
        items = [_spell(field.removesuffix("s"), item, form, names) for item in value]
        return "\n".join(items) if form == "lines" else _join(items)
    if form == "grouped":
        return f"{value:,}"
    if field in _SEAT_FIELDS and isinstance(value, int):
        return names[value] if value < len(names) else f"seat {value}"
    return str(catalogue().get(f"{field}:{value}", value))


def _join(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def quote(value: object) -> str:
    """Someone's input, short and printable, for an error message."""
    text = repr(value)
    return text if len(text) <= 48 else text[:45] + "..."
