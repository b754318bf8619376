"""Entries in the browser's IndexedDB, as the same text that a server stores."""

import json
from collections.abc import Awaitable, Sequence
from typing import TypeVar

from burgernight.device.browser import Database, for_javascript
from burgernight.tables.refusal import Refusal
from burgernight.tables.services import NumberedText
from burgernight.tables.shapes import Entry, OpenEntry

T = TypeVar("T")


def text_of(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class BrowserStore:
    """Each tab has its own. The key (table, number) settles their races, as it does those of a server's processes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, table_id: str, opening: OpenEntry) -> bool:
        return await self.add(table_id, 1, [text_of(opening)])

    async def append(self, table_id: str, number: int, entry: Entry) -> bool:
        return await self.add(table_id, number, [text_of(entry)])

    async def add(self, table_id: str, first: int, texts: Sequence[str]) -> bool:
        return await _or_refusal(self._database.add(table_id, first, json.dumps(texts)))

    async def read(self, table_id: str, first: int = 1) -> list[NumberedText]:
        return list(enumerate(json.loads(await _or_refusal(self._database.read(table_id, first))), first))

    async def table_with_code(self, code: str) -> str | None:
        return None

    async def file(self, shelf: str, name: str) -> bytes | None:
        found = await _or_refusal(self._database.get(shelf, name))
        return None if found is None else bytes(found.to_bytes())

    async def keep_file(self, shelf: str, name: str, data: bytes) -> None:
        await _or_refusal(self._database.put(shelf, name, for_javascript(data)))


async def _or_refusal(request: Awaitable[T]) -> T:
    try:
        return await request
    except Exception as error:
        is_full = getattr(error, "name", "") == "QuotaExceededError"
        raise Refusal(503, "storage_full" if is_full else "storage_blocked") from None
