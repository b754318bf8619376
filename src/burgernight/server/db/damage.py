"""Finding the damage in a database, and reading around it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

from sqlalchemy import Connection, Table, text
from sqlalchemy.exc import DBAPIError

from burgernight.server.db.database import is_damage

Rows = Sequence[Sequence[Any]]
# Stands for bytes that not every database can store. JSON forbids it, so it never passes as sound.
UNSTORABLE: Final = "\x1a"
_SOUND: Final = {
    "sqlite": "typeof(body) = 'text' AND json_valid(body)",
    "postgresql": f"body LIKE '{{%}}' AND strpos(body, chr({ord(UNSTORABLE)})) = 0",
}
_MOST_AT_ONCE: Final = 4096
_LAST_ROWID: Final = 2**63 - 1


def try_to_read(connection: Connection, query: str, **values: object) -> Rows | None:
    """None if the query meets damage. A transaction goes on."""
    # After an error PostgreSQL refuses the rest of a transaction, and SQLite does not.
    status = getattr(connection.connection.driver_connection, "info", None)
    guarded = status is not None and status.transaction_status.name == "INTRANS"
    if guarded:
        connection.exec_driver_sql("SAVEPOINT reading")
    try:
        rows = connection.execute(text(query), values).all()
    except DBAPIError as error:
        if not is_damage(error):
            raise
        rows = None
    if guarded:
        connection.exec_driver_sql("ROLLBACK TO reading; RELEASE reading")
    return rows


@contextmanager
def ignoring_damage() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if not is_damage(error):
            raise


def garbled_tables(connection: Connection) -> set[str] | None:
    """Those with an entry that is not JSON. None if some entries cannot be read at all."""
    query = f"SELECT table_id FROM entries WHERE NOT ({_SOUND[connection.dialect.name]})"
    rows = try_to_read(connection, query)
    return None if rows is None else {table_id for (table_id,) in rows}


def lengths(connection: Connection) -> dict[str, int | None]:
    """Each table's number of entries, or None if they have a gap."""
    whole = "count(*) = max(number) AND min(number) = 1"
    query = f"SELECT table_id, CASE WHEN {whole} THEN count(*) END FROM entries GROUP BY table_id"
    return {row[0]: row[1] for row in connection.exec_driver_sql(query)}


class Scan:
    """Every row that can be read, in the order of the file. It needs no index, and steps over damaged pages."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self.met_damage = False
        self._connection = connection
        self._source = f"{', '.join(table.columns.keys())} FROM {table.name}"
        # A place is a row's id in SQLite, and a page's number in PostgreSQL.
        self._by_page = connection.dialect.name == "postgresql"
        self._end = _LAST_ROWID
        if self._by_page:
            pages = f"SELECT pg_relation_size('{table.name}') / current_setting('block_size')::integer"
            self._end = connection.exec_driver_sql(pages).scalar_one()

    def __iter__(self) -> Iterator[Rows]:
        place, width = 0, _MOST_AT_ONCE
        while place < self._end:
            if found := self._read(place, width):
                rows, place = found
                yield rows
                width = min(2 * width, _MOST_AT_ONCE)
            elif width > 1:
                width //= 2
            else:
                self.met_damage = True
                place = self._next_readable(place)

    def _read(self, place: int, width: int) -> tuple[Rows, int] | None:
        """Rows from `place` on, and the place after them."""
        if self._by_page:
            query = f"SELECT {self._source} WHERE ctid >= '({place},0)' AND ctid < '({place + width},0)'"
            rows = try_to_read(self._connection, query)
            return None if rows is None else (rows, place + width)
        query = f"SELECT rowid, {self._source} WHERE rowid >= :place ORDER BY rowid LIMIT :width"
        rows = try_to_read(self._connection, query, place=place, width=width)
        if rows is None:
            return None
        return [row[1:] for row in rows], max(place, rows[-1][0]) + 1 if rows else self._end

    def _next_readable(self, start: int) -> int:
        """The steps grow by a hundredth of the way so far, since the damage may have no end."""
        bad = start
        while (place := bad + 1 + (bad - start) // 100) < self._end:
            if self._read(place, 1):
                return bad + bisect_left(range(bad, place), True, key=lambda at: self._read(at, 1) is not None)
            bad = place
        return self._end


def ids_in_the_index(connection: Connection, known: set[str]) -> tuple[set[str], bool]:
    """The `known` tables and those beside them in the index, and whether all of the index could be read."""
    found, whole = set(known), True
    for table_id in ["", *known]:
        while rows := try_to_read(connection, "SELECT min(table_id) FROM entries WHERE table_id > :id", id=table_id):
            table_id = rows[0][0]
            if not is_key(table_id) or table_id in found:
                break
            found.add(table_id)
        else:
            whole = False
    return found, whole


def is_key(value: object) -> bool:
    """Whether it can be a table's id or a short code. A damaged page may yield anything."""
    return isinstance(value, str) and value.isascii() and value.isprintable() and 0 < len(value) <= 32
