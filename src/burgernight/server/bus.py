"""How server processes that share a PostgreSQL database tell each other things, through LISTEN and NOTIFY.

A message is only a nudge or a passing state. What must last is in the entries.
"""

import asyncio
import contextlib
import secrets
import threading
from collections.abc import Callable
from typing import Final

import orjson
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import SQLAlchemyError

from burgernight.core.text import Json
from burgernight.server.refusal import Refusal
from burgernight.server.storage import Storage

_CHANNEL: Final = "burgernight"
_IDS_A_MESSAGE: Final = 200  # a payload must stay under 8000 bytes


class Bus:
    def __init__(self, storage: Storage, receive: Callable[[Json], None]) -> None:
        self._storage = storage
        self._receive = receive
        self._process = secrets.token_hex(6)
        self._loop = asyncio.get_running_loop()
        self._outbox: list[Json] = []
        self._sender: asyncio.Task[None] | None = None
        self._stopping = threading.Event()
        storage.on_change = self._announce_changes
        threading.Thread(target=self._listen_for_ever, name="bus", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def send(self, message: Json) -> None:
        self._outbox.append(message)
        if self._sender is None:
            self._sender = asyncio.create_task(self._empty_the_outbox())

    async def _empty_the_outbox(self) -> None:
        try:
            while self._outbox:
                with contextlib.suppress(Refusal):
                    await self._send_together(self._outbox[:])
        finally:
            self._sender = None

    async def _send_together(self, messages: list[Json]) -> None:
        self._outbox.clear()
        await self._storage.transact(lambda connection: self._notify(connection, messages))

    def _announce_changes(self, connection: Connection, table_ids: list[str]) -> None:
        starts = range(0, len(table_ids), _IDS_A_MESSAGE)
        self._notify(connection, [{"kind": "changed", "tables": table_ids[at : at + _IDS_A_MESSAGE]} for at in starts])

    def _notify(self, connection: Connection, messages: list[Json]) -> None:
        # PostgreSQL drops a repeated payload within a transaction, so each carries its position.
        for position, message in enumerate(messages):
            payload = orjson.dumps({**message, "from": self._process, "position": position}).decode()
            connection.execute(select(func.pg_notify(_CHANNEL, payload)))

    def _listen_for_ever(self) -> None:
        import psycopg

        while not self._stopping.is_set():
            try:
                self._listen()
            except (psycopg.Error, SQLAlchemyError):
                self._stopping.wait(0.5)

    def _listen(self) -> None:
        pooled = self._storage.engine.raw_connection()
        connection = pooled.driver_connection
        assert connection is not None
        pooled.detach()
        with contextlib.closing(connection):
            connection.autocommit = True
            connection.execute(f"LISTEN {_CHANNEL}")
            self._deliver({"kind": "listening", "from": None})
            while not self._stopping.is_set():
                for notice in connection.notifies(timeout=0.5):
                    self._deliver(orjson.loads(notice.payload))

    def _deliver(self, message: Json) -> None:
        if message["from"] != self._process and not self._stopping.is_set():
            self._loop.call_soon_threadsafe(self._receive, message)
