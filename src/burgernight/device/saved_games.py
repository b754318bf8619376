"""Loading the file of a device's games, which web/device/saved-games.js writes. docs/app.md has its format."""

import base64
import hashlib
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from burgernight.core.decoding import decoded
from burgernight.core.errors import BadInput
from burgernight.core.images import image_id
from burgernight.core.json_input import field_of, optional_field, parse_json
from burgernight.core.shapes import Json
from burgernight.core.text import phrase
from burgernight.device.store import BrowserStore, text_of
from burgernight.games import GAMES
from burgernight.tables import keys
from burgernight.tables.applying import open_table
from burgernight.tables.loading import apply_row
from burgernight.tables.snapshot import RightNow, snapshot

FORMAT: Final = "burgernight-saved-games"
VERSION: Final = 1
_FILE: Final = phrase("saved.file")
# What the pages keep by themselves. They check these fields, too.
_OF_THE_PAGES: Final = ("climb", "puzzles")


class SavedTable(NamedTuple):
    id: str
    texts: list[str]
    images: dict[str, bytes]
    listing: Json  # what the device's lists need: its tokens, when it was played, and a snapshot


class SavedGames(NamedTuple):
    tables: list[SavedTable]
    damaged: list[int]  # their places in the file, from 1
    of_the_pages: Json


def read(file: bytes) -> SavedGames:
    """Replays every game, so it is slow work. One that is damaged does not keep the others out."""
    text = decoded(file).text
    # A photo or a spreadsheet is the wrong file, and not JSON with a fault in it.
    data = parse_json(text, _FILE) if "burgernight" in text or not text.strip() else None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        is_record = isinstance(data, dict) and "moves" in data
        raise BadInput(phrase("saved.is_record" if is_record else "saved.other_file"))
    if field_of(data, "version", int, _FILE) > VERSION:
        raise BadInput(phrase("saved.newer"))
    found = SavedGames([], [], {field: data[field] for field in _OF_THE_PAGES if field in data})
    for place, stored in enumerate(field_of(data, "tables", list, _FILE), 1):
        try:
            found.tables.append(_checked(stored, data.get("images", {})))
        except Exception:  # an entry can be wrong in any way
            found.damaged.append(place)
    return found


def refuse_as_record(file: bytes) -> None:
    """One page has a button for each kind of file, so they get mixed up."""
    if f'"{FORMAT}"'.encode() in file[:100]:
        raise BadInput(phrase("saved.is_no_record"))


def _checked(stored: Any, all_images: Mapping[str, str]) -> SavedTable:
    table_id, entries, tokens = stored["id"], stored["entries"], field_of(stored, "tokens", list, _FILE)
    if not keys.is_table_id(table_id):
        raise ValueError(table_id)
    texts = [text_of(entry) for entry in entries]
    table = open_table(table_id, entries[0], GAMES)
    for number, text in enumerate(texts[1:], 2):
        apply_row(table, number, text)
    images = {name: base64.b64decode(all_images[name]) for name in table.look.image_ids()}
    if any(image_id(image) != name for name, image in images.items()):
        raise ValueError("an image has changed")
    listing = {
        "tokens": tokens,
        "at": field_of(stored, "at", int, _FILE),
        "commitment": optional_field(stored, "commitment", str, _FILE),
        "snapshot": snapshot(table, keys.hashes_of(tokens), None, RightNow()),
    }
    return SavedTable(table_id, texts, images, listing)


async def load(saved: SavedGames, store: BrowserStore) -> Json:
    """Nothing here is replaced. Each table's `outcome` is "added", "further", "known" or "both"."""
    tables = [await _merge(table, store) for table in saved.tables]
    return {"tables": tables, "damaged": saved.damaged, **saved.of_the_pages}


async def _merge(table: SavedTable, store: BrowserStore) -> Json:
    # Read and written again as the file's were, since JSON has several ways to write a number.
    here = [text_of(parse_json(text, _FILE)) for _, text in await store.read(table.id)]
    shared = min(len(here), len(table.texts))
    if here[:shared] != table.texts[:shared]:
        # It went on differently on two devices. The same file gives the same id, so loading it twice adds it once.
        other_id = hashlib.sha256("".join([table.id, *table.texts]).encode()).hexdigest()[: len(table.id)]
        copy = await _merge(table._replace(id=other_id), store)
        return copy | {"outcome": "both"} if copy["outcome"] == "added" else copy
    news = table.texts[shared:]
    if news and not await store.add(table.id, shared + 1, news, table.images):
        return await _merge(table, store)
    return {"id": table.id, "outcome": "known" if not news else "further" if here else "added", **table.listing}
