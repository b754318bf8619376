"""Opening a database: SQLite or PostgreSQL, made or migrated as needed."""

import sqlite3
from pathlib import Path
from typing import Final

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from burgernight.core.errors import BadInput

_MIGRATION_LOCK: Final = 0x62757267
_POSTGRES_SETTINGS: Final = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5}


def database_url(text: str | None) -> URL:
    if text is None:
        return URL.create("sqlite", database=str(platformdirs.user_data_path("burgernight", False) / "tables.db"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise BadInput("--db must be a URL, such as sqlite:///tables.db or postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise BadInput(f"--db takes SQLite or PostgreSQL, not {url.get_backend_name()}.")
    return url.set(drivername="sqlite")


def open_database(url: URL) -> Engine:
    try:
        engine = _sqlite_engine(url) if url.get_backend_name() == "sqlite" else _postgres_engine(url)
        _migrate(engine)
    except (DBAPIError, OSError) as error:
        raise BadInput(f"The database {url} cannot be opened: {cause_of(error)}") from None
    except CommandError:
        raise BadInput(f"The database {url} was made by a newer release. Upgrade Burger Night to open it.") from None
    return engine


def cause_of(error: Exception) -> str:
    """The driver's own first line. SQLAlchemy's message would add the statement."""
    lines = str(error.orig if isinstance(error, DBAPIError) else error).splitlines()
    return lines[0] if lines else type(error).__name__


def _sqlite_engine(url: URL) -> Engine:
    if url.database and url.database != ":memory:" and "uri" not in url.query:
        file = Path(url.database)
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)  # it holds the seeds of unfinished games
    engine = create_engine(url, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def keep_every_commit(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    return engine


def _postgres_engine(url: URL) -> Engine:
    settings = {name: value for name, value in _POSTGRES_SETTINGS.items() if name not in url.query}
    try:
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=settings)
    except ImportError:
        raise BadInput('PostgreSQL needs the extra "postgres". In a clone: pip install ".[postgres]"') from None


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "burgernight.server:migrations")
    with engine.begin() as connection:
        # Servers that start together take turns, and one that is killed here leaves no half-made schema.
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
