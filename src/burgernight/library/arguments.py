"""Checking the arguments that the library and the environments both take."""

import logging
import os
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

from burgernight.core.decoding import decoded
from burgernight.core.disk import read_file
from burgernight.core.errors import BadInput
from burgernight.core.game import MAX_DECK_FILE_BYTES, GameDefinition
from burgernight.core.shapes import Json, Phrase
from burgernight.core.text import phrase, quote, say


def whole_number(value: object, name: str, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or index(value) < least:
        raise BadInput(f"{name} must be a whole number of at least {least}, not {quote(value)}.")
    return index(value)


def read_rules(rules: Any) -> dict[str, Any]:
    try:
        return dict(rules or {})
    except (TypeError, ValueError):
        raise BadInput(f"rules must be a dict, such as {{'target': 30}}, not {quote(rules)}.") from None


def read_deck(game: GameDefinition, deck: object) -> Json | None:
    """As `GameDefinition.setup` takes it."""
    if deck is None or isinstance(deck, dict):
        return deck
    if game.read_deck_file is None:
        raise BadInput(phrase("setup.no_deck", title=game.title))
    if not isinstance(deck, str | os.PathLike):
        raise BadInput(f"deck must be the path of an .xlsx, .csv or .zip file, or a record's deck, not {quote(deck)}.")
    data = read_file(deck, MAX_DECK_FILE_BYTES)
    try:
        read = game.read_deck_file(data, None, Path(deck).parent)
    except BadInput as error:
        raise BadInput(f"{os.fspath(deck)}: {error}") from None
    _warn(os.fspath(deck), read["remarks"])
    return read


def record_text(data: bytes) -> str:
    saved = decoded(data)
    _warn("The record", saved.remarks())
    return saved.text


def _warn(source: str, remarks: list[Phrase]) -> None:
    for remark in remarks:
        logging.getLogger("burgernight").warning("%s: %s", source, say(remark))
