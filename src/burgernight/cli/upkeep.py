"""`burgernight backup`, `restore` and `prune`: looking after a server's database."""

import time
from pathlib import Path
from typing import Annotated

import typer

from burgernight.cli.options import DatabaseOption, JsonOption
from burgernight.cli.output import show, show_json


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist yet.")],
    db: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Save every table of a server's database in one file.

    The server can keep running. Keep the file private: it holds hidden cards, and the luck of unfinished games.

    For example:

        burgernight backup monday.db
    """
    from burgernight.server import upkeep
    from burgernight.server.database import database_url

    count = upkeep.back_up(database_url(db), file)
    if as_json:
        show_json({"tables": count})
    else:
        show(f"Saved {_tables(count)} in {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `backup` made.")],
    db: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put a backup's tables into a database.

    Tables that the database already has are left as they are, so nothing is lost. To go back to the backup's
    moment, restore into a new database. A backup of SQLite restores into PostgreSQL, and the other way round.

    For example:

        burgernight restore monday.db --db sqlite:///restored.db
    """
    from burgernight.server import upkeep
    from burgernight.server.database import database_url

    added, kept = upkeep.restore(file, database_url(db))
    if as_json:
        show_json({"restored": added, "kept": kept})
    else:
        show(f"Restored {_tables(added)}." + (f" Kept {_tables(kept)} that the database already had." if kept else ""))


def prune(
    days: Annotated[int, typer.Option(min=0, max=100_000, help="Delete tables unchanged for this many days.")],
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Also unfinished and damaged ones.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List them, and delete nothing.")] = False,
    db: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Delete old tables that are finished or abandoned.

    Their links stop working, and their records can no longer be downloaded. The server can keep running.

    For example:

        burgernight prune --days 90 --dry-run
    """
    import asyncio
    import logging
    from dataclasses import asdict

    from burgernight.server import upkeep
    from burgernight.server.database import database_url

    logging.getLogger("burgernight.server.loading").disabled = True  # the list says which tables are damaged
    deleted, kept = asyncio.run(upkeep.prune(database_url(db), time.time() - days * 86400, unfinished, dry_run))
    if as_json:
        show_json({"dry_run": dry_run, "tables": [asdict(old) for old in deleted], "kept": len(kept)})
        return
    for old in deleted:
        show(f"{old.id}  {time.strftime('%Y-%m-%d', time.localtime(old.changed_at))}  {old.status}")
    show(f"{'Would delete' if dry_run else 'Deleted'} {_tables(len(deleted))}.")
    if kept:
        show(f"Kept {_tables(len(kept))} of that age, unfinished or damaged. --unfinished deletes those too.")


def _tables(count: int) -> str:
    return f"{count} table{'' if count == 1 else 's'}"
