"""Entries in the browser's IndexedDB, as the same text that a server stores."""

import base64
import json
import pickle
from collections.abc import Awaitable, Mapping, Sequence
from typing import TypeVar

from burgernight.device.browser import IndexedDatabase, for_javascript
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import NumberedText
from burgernight.tables.shapes import Entry, OpenEntry

T = TypeVar("T")


def text_of(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class BrowserStore:
    """Each tab has its own. The key (table, number) settles their races, as it does those of a server's processes."""

    def __init__(self, database: IndexedDatabase) -> None:
        self._database = database

    async def create(self, table_id: str, opening: OpenEntry, images: Mapping[str, bytes]) -> bool:
        return await self.add(table_id, 1, [text_of(opening)], images)

    async def append(self, table_id: str, number: int, entry: Entry) -> bool:
        return await self.add(table_id, number, [text_of(entry)], {})

    async def add(self, table_id: str, first: int, texts: Sequence[str], images: Mapping[str, bytes]) -> bool:
        encoded = {name: base64.b64encode(data).decode() for name, data in images.items()}
        return await _or_refusal(self._database.add(table_id, first, json.dumps(texts), json.dumps(encoded)))

    async def read_images(self, ids: Sequence[str]) -> dict[str, bytes]:
        found = {name: await _or_refusal(self._database.get("pictures", name)) for name in ids}
        return {name: base64.b64decode(text) for name, text in found.items() if text}

    async def read(self, table_id: str, first: int = 1) -> list[NumberedText]:
        return list(enumerate(json.loads(await _or_refusal(self._database.read(table_id, first))), first))

    async def table_with_code(self, code: str) -> str | None:
        return None

    async def solves(self) -> dict[str, bytes]:
        found = await _or_refusal(self._database.get("solves", "all"))
        return pickle.loads(found.to_bytes()) if found else {}

    async def keep_solves(self, solves: dict[str, bytes]) -> None:
        await _or_refusal(self._database.put("solves", "all", for_javascript(pickle.dumps(solves))))


async def _or_refusal(request: Awaitable[T]) -> T:
    try:
        return await request
    except Exception as error:
        is_full = getattr(error, "name", "") == "QuotaExceededError"
        raise Refusal(503, "storage_full" if is_full else "storage_blocked") from None
