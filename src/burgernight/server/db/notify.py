"""How server processes that share a PostgreSQL database tell each other things, through LISTEN and NOTIFY.

A notice is only a prompt to look, or a passing state. What must last is in the entries.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from typing import Final, Literal, TypedDict

import orjson
from sqlalchemy.exc import SQLAlchemyError

from burgernight.server.db.storage import CHANGES_CHANNEL, Storage
from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import Reaction

_CHANNEL: Final = "burgernight"
_NOTIFY: Final = f"SELECT pg_notify('{_CHANNEL}', payload) FROM unnest(%s::text[]) AS payload"


class _Alive(TypedDict):
    kind: Literal["alive"]


class _AboutTable(TypedDict):
    kind: Literal["changed", "who"]  # an entry was stored; who is connected to it?
    table: str


class _Here(TypedDict):
    kind: Literal["here"]
    table: str
    token_hashes: list[str]  # the token hashes of those who are connected to the sender


class _Reacted(TypedDict):
    kind: Literal["reaction"]
    table: str
    seat: int
    reaction: Reaction


Notice = _Alive | _AboutTable | _Here | _Reacted


class Notifier:
    def __init__(self, storage: Storage, receive: Callable[[str | None, Notice], None]) -> None:
        """`receive` is told the sender, or None when this process has begun to listen."""
        self._storage = storage
        self._receive = receive
        self._loop = asyncio.get_running_loop()
        self._outbox: list[str] = []
        self._sender: asyncio.Task[None] | None = None
        self._stopping = threading.Event()
        threading.Thread(target=self._listen_for_ever, name="notify", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def send(self, notice: Notice) -> None:
        # PostgreSQL drops a repeated payload within a transaction, so each carries its position.
        stamped = {**notice, "from": self._storage.process, "position": len(self._outbox)}
        self._outbox.append(orjson.dumps(stamped).decode())
        if self._sender is None:
            self._sender = asyncio.create_task(self._empty_the_outbox())

    async def _empty_the_outbox(self) -> None:
        try:
            while self._outbox:
                payloads, self._outbox = self._outbox, []
                await self._notify(payloads)
        finally:
            self._sender = None

    async def _notify(self, payloads: list[str]) -> None:
        with contextlib.suppress(Refusal):
            await self._storage.worker.run(lambda connection: connection.exec_driver_sql(_NOTIFY, (payloads,)).close())

    def _listen_for_ever(self) -> None:
        import psycopg

        while not self._stopping.is_set():
            try:
                self._listen()
            except (psycopg.Error, SQLAlchemyError, orjson.JSONDecodeError):
                self._stopping.wait(0.5)

    def _listen(self) -> None:
        pooled = self._storage.engine.raw_connection()
        connection = pooled.driver_connection
        assert connection is not None
        pooled.detach()
        with contextlib.closing(connection):
            connection.execute(f"LISTEN {_CHANNEL}; LISTEN {CHANGES_CHANNEL}")
            self._deliver(None, {"kind": "alive"})
            while not self._stopping.is_set():
                for heard in connection.notifies(timeout=0.5):
                    if heard.channel == CHANGES_CHANNEL:
                        process, _, table_id = heard.payload.partition(" ")
                        self._deliver(process, {"kind": "changed", "table": table_id})
                    else:
                        sent = orjson.loads(heard.payload)
                        self._deliver(sent["from"], sent)

    def _deliver(self, process: str | None, notice: Notice) -> None:
        if process != self._storage.process and not self._stopping.is_set():
            self._loop.call_soon_threadsafe(self._receive, process, notice)
