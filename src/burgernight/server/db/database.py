"""Opening a database: SQLite or PostgreSQL, made or migrated as needed.

Each statement commits by itself, unless it runs inside `transaction`.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Literal

import platformdirs
from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from burgernight.core.errors import BadInput
from burgernight.server.db.schema import REVISION

_MIGRATION_LOCK: Final = 0x62757267
# A plain fsync on macOS leaves the data in the drive's cache.
_KEEP_EVERY_COMMIT: Final = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON")
_POSTGRES_SETTINGS: Final = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "client_encoding": "utf8",
}
Trouble = Literal["no_database", "disk_full", "cannot_write", "database_damaged"]
# By SQLite's extended or primary result code, or by PostgreSQL's SQLSTATE.
_TROUBLES: Final[dict[int | str | None, Trouble]] = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR_SHMSIZE: "disk_full",
    "53100": "disk_full",
    sqlite3.SQLITE_READONLY: "cannot_write",
    sqlite3.SQLITE_IOERR_WRITE: "cannot_write",
    sqlite3.SQLITE_IOERR_FSYNC: "cannot_write",
    "25006": "cannot_write",
    "42501": "cannot_write",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_IOERR_READ: "database_damaged",
    sqlite3.SQLITE_IOERR_CORRUPTFS: "database_damaged",
    "XX001": "database_damaged",
    "XX002": "database_damaged",
}
RESCUE: Final = "`burgernight backup` saves every table that can still be read."


def database_url(text: str | None) -> URL:
    if text is None:
        return file_url(platformdirs.user_data_path("burgernight", False) / "tables.db")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise BadInput("--db must be a URL, such as sqlite:///tables.db or postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise BadInput(f"--db takes SQLite or PostgreSQL, not {url.get_backend_name()}.")
    return url.set(drivername="sqlite")


def file_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def file_of(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database != ":memory:" and "uri" not in url.query
    return Path(url.database) if is_file and url.database else None


def place_of(url: URL) -> str:
    """The database for a message, without any password."""
    return str(file_of(url) or url.set(drivername=url.get_backend_name(), query={}))


def open_database(url: URL, create: bool = True) -> Engine:
    if not create:
        _require_file(url)
    try:
        engine = _sqlite_engine(url) if url.get_backend_name() == "sqlite" else _postgres_engine(url)
        with engine.connect() as connection:
            if revision_of(connection, url, required=not create) != REVISION:
                _migrate(connection, url)
    except (DBAPIError, OSError, ValueError) as error:
        if isinstance(error, BadInput):
            raise
        advice = f". {RESCUE}" if is_damage(error) else ""
        raise BadInput(f"The database {place_of(url)} cannot be opened: {cause_of(error)}{advice}") from None
    return engine


def open_unchanged(url: URL) -> Engine:
    """For reading a database that may be old or damaged. It is not checked, migrated or given a log."""
    _require_file(url)
    if url.get_backend_name() != "sqlite":
        return _postgres_engine(url)
    # Without writable_schema, SQLite reads nothing of a file that is cut off.
    return _sqlite_engine(url, ["writable_schema=ON"])


def _require_file(url: URL) -> None:
    if (file := file_of(url)) and not file.is_file():
        raise BadInput(f"There is no database at {file}.")


@contextmanager
def connected(engine: Engine) -> Iterator[Connection]:
    """The only connection that a command needs. The engine ends with it."""
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def transaction(connection: Connection, read_only: bool = False) -> Iterator[None]:
    """A read-only one sees the database as it was at one moment, and holds up no writer."""
    if connection.dialect.name == "sqlite":
        begin = "BEGIN" if read_only else "BEGIN IMMEDIATE"
    else:
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ" if read_only else "BEGIN"
    connection.exec_driver_sql(begin)
    try:
        yield
        if not read_only:  # SQLite refuses to commit after reading a damaged page
            connection.commit()
    finally:
        connection.rollback()


def cause_of(error: Exception) -> str:
    """The driver's own first line. SQLAlchemy's message would add the statement."""
    lines = str(error.orig if isinstance(error, DBAPIError) else error).splitlines()
    return lines[0] if lines else type(error).__name__


def trouble_of(error: Exception) -> Trouble:
    cause = getattr(error, "orig", None)
    if code := getattr(cause, "sqlite_errorcode", None):
        return _TROUBLES.get(code) or _TROUBLES.get(code & 0xFF, "no_database")
    return _TROUBLES.get(getattr(cause, "sqlstate", None), "no_database")


def is_interruption(error: Exception) -> bool:
    """SQLite swallows what a signal's handler raises during a statement, and raises this."""
    return getattr(getattr(error, "orig", None), "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT


def is_damage(error: Exception) -> bool:
    return trouble_of(error) == "database_damaged"


def _engine(url: URL, **settings: object) -> Engine:
    return create_engine(
        url, hide_parameters=True, isolation_level="AUTOCOMMIT", poolclass=QueuePool, connect_args=settings
    )


def _sqlite_engine(url: URL, pragmas: Sequence[str] = _KEEP_EVERY_COMMIT) -> Engine:
    file = file_of(url)
    if file and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)  # it holds the seeds of unfinished games
    engine = _engine(url, check_same_thread=False, timeout=3)

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        # Bytes that are not UTF-8 then damage one table, instead of looking like a failed database.
        connection.text_factory = lambda data: data.decode(errors="surrogateescape")

    return engine


def _postgres_engine(url: URL) -> Engine:
    try:
        engine = _engine(url, **{name: value for name, value in _POSTGRES_SETTINGS.items() if name not in url.query})
    except ImportError:
        raise BadInput('PostgreSQL needs the extra "postgres". In a clone: pip install ".[postgres]"') from None

    @event.listens_for(engine, "connect")
    def keep_every_commit(connection: Any, _: object) -> None:
        setting = "'synchronous_commit'"
        connection.execute(f"SELECT set_config({setting}, 'on', false) WHERE current_setting({setting}) = 'off'")
        # Read by key even while the database is small, so that one damaged page does not fail every table.
        connection.execute("SET enable_seqscan = off; SET jit = off")

    return engine


def revision_of(connection: Connection, url: URL, required: bool) -> str | None:
    revision: str | None = None
    if inspect(connection).has_table("alembic_version"):
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None and required:
        raise BadInput(f"{place_of(url)} is not a Burger Night database.")
    return revision


def too_new(url: URL) -> BadInput:
    return BadInput(f"The database {place_of(url)} was made by a newer release. Upgrade Burger Night to open it.")


def _migrate(connection: Connection, url: URL) -> None:
    # Importing Alembic is a quarter of a start, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "burgernight.server.db:migrations")
    # Servers that start together take turns, and one that is killed here leaves no half-made schema.
    with transaction(connection):
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise too_new(url) from None
