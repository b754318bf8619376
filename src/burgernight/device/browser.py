"""What Python is handed by the web worker that runs it. web/device/ has the other half of each."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol


class IndexedDatabase(Protocol):
    """web/device/database.js. Lists travel as JSON. A failure's `name` is the browser's own word for it."""

    def add(self, table_id: str, first: int, texts: str, images: str) -> Awaitable[bool]:
        """All or none. `images` are in base64, by id. False if a number is taken, or the entry before them has gone."""

    def read(self, table_id: str, first: int) -> Awaitable[str]: ...

    def get(self, shelf: str, key: str) -> Awaitable[Any]: ...

    def put(self, shelf: str, key: str, data: Any) -> Awaitable[None]: ...


class Helper(Protocol):
    """web/device/slow-worker.js, as the tables see it."""

    progress: float

    def run(self, pickled: Any) -> Awaitable[Any]: ...

    def end(self) -> None: ...


class Browser(Protocol):
    database: IndexedDatabase
    startHelper: Callable[[], Helper]


def for_javascript(data: object) -> Any:
    from pyodide.ffi import to_js

    return to_js(data)
