"""Opening a database: SQLite or PostgreSQL, made or migrated as needed.

Each statement commits by itself, unless it runs inside `transaction`.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

import platformdirs
from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from burgernight.core.errors import BadInput
from burgernight.server.schema import REVISION

_MIGRATION_LOCK: Final = 0x62757267
_POSTGRES_SETTINGS: Final = {
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "client_encoding": "utf8",
}
_POSTGRES_DISK_FULL: Final = "53100"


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
    file = file_of(url)
    if file and not create and not file.is_file():
        raise BadInput(f"There is no database at {file}.")
    try:
        engine = _sqlite_engine(url) if url.get_backend_name() == "sqlite" else _postgres_engine(url)
        with engine.connect() as connection:
            revision = _revision(connection)
            if revision is None and not create:
                raise BadInput(f"{place_of(url)} is not a Burger Night database.")
            if revision != REVISION:
                _migrate(connection, url)
    except (DBAPIError, OSError, ValueError) as error:
        if isinstance(error, BadInput):
            raise
        raise BadInput(f"The database {place_of(url)} cannot be opened: {cause_of(error)}") from None
    return engine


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
        connection.commit()
    finally:
        connection.rollback()


def cause_of(error: Exception) -> str:
    """The driver's own first line. SQLAlchemy's message would add the statement."""
    lines = str(error.orig if isinstance(error, DBAPIError) else error).splitlines()
    return lines[0] if lines else type(error).__name__


def is_disk_full(error: Exception) -> bool:
    cause = getattr(error, "orig", None)
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL


def _engine(url: URL, **settings: object) -> Engine:
    return create_engine(
        url, hide_parameters=True, isolation_level="AUTOCOMMIT", poolclass=QueuePool, connect_args=settings
    )


def _sqlite_engine(url: URL) -> Engine:
    file = file_of(url)
    if file and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)  # it holds the seeds of unfinished games
    engine = _engine(url, check_same_thread=False, timeout=3)

    @event.listens_for(engine, "connect")
    def keep_every_commit(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # a plain fsync on macOS leaves the data in the drive's cache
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

    return engine


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return revision


def _migrate(connection: Connection, url: URL) -> None:
    # Importing Alembic is a quarter of a start, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "burgernight.server:migrations")
    # Servers that start together take turns, and one that is killed here leaves no half-made schema.
    with transaction(connection):
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise BadInput(
                f"The database {place_of(url)} was made by a newer release. Upgrade Burger Night to open it."
            ) from None
