"""`burgernight backup`, `restore` and `prune`: looking after a server's database."""

import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from burgernight.cli.options import DatabaseOption, JsonOption
from burgernight.cli.output import show, show_json, tell

if TYPE_CHECKING:
    from burgernight.server.db.copying import Copy

_PARTLY_DONE: Final = 1
_FAULTS: Final = {
    "unreadable": "cannot be read, and was left out",
    "damaged": "is damaged, and was copied as it is",
    "doubtful": "was copied, but may lack its last moves",
    "imageless": "was copied, but lacks some of its pictures",
    "blocked": "lies in a damaged part of the database, and was left as it is",
}
_START_AFRESH: Final = "The database is damaged. Make a backup of it, and restore that into a new one."


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to make. It must not exist yet.")],
    db: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Save every table of a server's database in one file.

    The server can keep running. Keep the file private: it holds hidden cards, and the luck of unfinished games.
    A damaged database gives up every table that can still be read. The others are named, and the exit status is 1.

    For example:

        burgernight backup monday.db
    """
    from burgernight.server.db import upkeep
    from burgernight.server.db.database import database_url

    with _tidy_when_stopped():
        copy = upkeep.back_up(database_url(db), file)
    if as_json:
        show_json({"tables": len(copy.tables), **_faults_json(copy.faults)})
    else:
        show(f"Saved {_tables(len(copy.tables))} in {file}.")
    _report(copy.faults, _warnings(copy, "the database"))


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
    from burgernight.server.db import upkeep
    from burgernight.server.db.database import database_url

    with _tidy_when_stopped():
        done = upkeep.restore(file, database_url(db))
    faults = {**done.backup.faults, **dict.fromkeys(done.blocked, "blocked")}
    warnings = _warnings(done.backup, str(file)) + [_START_AFRESH] * bool(done.blocked)
    if as_json:
        show_json({"restored": done.added, "kept": done.kept, **_faults_json(faults if warnings else {})})
    else:
        kept = f" Kept {_tables(done.kept)} that the database already had." if done.kept else ""
        show(f"Restored {_tables(done.added)}.{kept}")
    _report(faults, warnings)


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
    from dataclasses import asdict

    from burgernight.server.db import pruning
    from burgernight.server.db.database import database_url

    with _tidy_when_stopped():
        done = pruning.prune(database_url(db), time.time() - days * 86400, unfinished, dry_run)
    faults = dict.fromkeys(done.unreadable, "blocked")
    if as_json:
        tables = [asdict(old) for old in done.deleted]
        show_json({"dry_run": dry_run, "tables": tables, "kept": len(done.kept), **_faults_json(faults)})
    else:
        for old in done.deleted:
            show(f"{old.id}  {time.strftime('%Y-%m-%d', time.localtime(old.changed_at))}  {old.status}")
        show(f"{'Would delete' if dry_run else 'Deleted'} {_tables(len(done.deleted))}.")
        if done.kept:
            show(f"Kept {_tables(len(done.kept))} of that age, unfinished or damaged. --unfinished deletes those too.")
    _report(faults, [_START_AFRESH] * bool(faults))


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """A request to end counts as Ctrl-C, so that no unfinished file is left. A second one cannot spoil the tidying."""
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    can_listen = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if can_listen and hasattr(signal, name)]
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    # One that is ignored, as under nohup, stays so.
    before = {number: signal.signal(number, stop) for number in numbers if signal.getsignal(number) != signal.SIG_IGN}
    try:
        yield
    except KeyboardInterrupt:
        tell("Stopped before it was finished. It is safe to run again.")
        raise typer.Exit(128 + (received or [signal.SIGINT])[0]) from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _warnings(copy: "Copy", source: str) -> list[str]:
    if not copy.met_damage:
        return []
    if copy.unnamed:
        return [f"Part of {source} is damaged. Tables that cannot even be named may be missing too."]
    return [f"Part of {source} is damaged. Every {'other ' if copy.faults else ''}table was copied whole."]


def _faults_json(faults: Mapping[str, str]) -> dict[str, dict[str, str]]:
    return {"faults": dict(faults)} if faults else {}


def _report(faults: Mapping[str, str], warnings: list[str]) -> None:
    for table_id, fault in sorted(faults.items()):
        tell(f"Table {table_id} {_FAULTS[fault]}.")
    if warnings:
        tell("\n".join(warnings))
        raise typer.Exit(_PARTLY_DONE)


def _tables(count: int) -> str:
    return f"{count} table{'' if count == 1 else 's'}"
