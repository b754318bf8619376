"""Playing a simulation or a tournament through, saving its games as they come in."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from burgernight.core.disk import check_writable, write_bytes
from burgernight.core.errors import BadInput
from burgernight.lab import data, waiting
from burgernight.lab.batches import Batch, RunningTotal, play_batches
from burgernight.lab.executors import open_executor, usable_cores

# Given the number of games, it yields what to call with the number played.
ProgressBar = Callable[[int], AbstractContextManager[Callable[[int], None]]]


@dataclass(frozen=True)
class Outputs:
    records: Path | None = None
    games_csv: Path | None = None
    decisions_csv: Path | None = None
    html: Path | None = None
    deck: object = None  # as it was given, so that no result replaces its file

    def __post_init__(self) -> None:
        files = [file for file in (self.games_csv, self.decisions_csv, self.html) if file]
        for at, file in enumerate(files):
            # As in `--html class/*.py`, where the name was forgotten.
            if file.suffix.lower() == ".py":
                raise BadInput(f"Results cannot go into {file}, which may be a bot. Name another file.")
            if file.suffix.lower() == ".xlsx":
                raise BadInput(f"Results cannot go into {file}, as they are no workbook. Name a .csv or .html file.")
            if isinstance(self.deck, str | os.PathLike) and file.resolve() == Path(self.deck).resolve():
                raise BadInput(f"Results cannot go into {file}, which is the deck. Name another file.")
            if any(file.resolve() == other.resolve() for other in files[:at]):
                raise BadInput(f"Two kinds of results cannot both go into {file}.")
        if self.html:
            check_writable(self.html)

    @property
    def rows(self) -> data.WantedRows:
        return data.WantedRows(self.games_csv is not None, self.decisions_csv is not None)


class SavedJob(Protocol):
    def __call__(self, numbers: range) -> Batch: ...

    def record_prefix(self) -> str:
        """It tells the run, so a record is only ever replaced by one of the same set-up and seed."""

    def columns(self) -> tuple[list[str], list[str]]:
        """Of the table of games, and of decisions."""


@dataclass
class RunResult:
    total: RunningTotal = field(default_factory=RunningTotal)
    stop: KeyboardInterrupt | BadInput | None = None  # what ended it early
    waits: list[waiting.Wait] = field(default_factory=list)  # at Ctrl-C


@dataclass(frozen=True)
class Runner:
    workers: int | None
    scheduler: str | None
    outputs: Outputs
    tell: Callable[[str], None]
    bar: ProgressBar = lambda games: nullcontext(lambda played: None)

    @property
    def plays_here(self) -> bool:
        return self.scheduler is None and (self.workers or usable_cores()) == 1

    def play(self, job: SavedJob, games: int, count: Callable[[Batch], None] | None = None) -> RunResult:
        """`count` gets the batches in order. A fault before any game has come in is raised."""
        played, in_order = RunResult(), bool(self.outputs.rows or count)
        waiting.clear()
        try:
            with (
                open_executor(self.workers, self.scheduler, self.tell) as executor,
                _saving(self.outputs, job) as save,
                self.bar(games) as advance,
            ):
                try:
                    for batch in play_batches(job, games, executor, in_order):
                        save(batch)
                        if count:
                            count(batch)
                        played.total = played.total.plus(batch)
                        advance(played.total.tally.games)
                except KeyboardInterrupt:
                    played.waits = executor.waits()
                    raise
        except KeyboardInterrupt as stop:
            played.stop = stop
        except BadInput as error:
            if not played.total.tally.games:
                raise
            played.stop = error
        return played


def run_code(description: object) -> str:
    return hashlib.sha256(json.dumps(description, default=bytes.hex).encode()).hexdigest()[:8]


def record_name(prefix: str, number: int) -> str:
    return f"{prefix}-{number + 1:07}"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from None


@contextmanager
def _saving(outputs: Outputs, job: SavedJob) -> Iterator[Callable[[Batch], None]]:
    files, prefix = (outputs.games_csv, outputs.decisions_csv), ""
    if outputs.records:
        make_folder(outputs.records)
        prefix = job.record_prefix()
    with ExitStack() as opened:
        tables = [
            opened.enter_context(_table(file, columns)) if file else None
            for file, columns in zip(files, job.columns(), strict=True)
        ]

        def save(batch: Batch) -> None:
            if outputs.records:
                for number, text in batch.records.items():
                    write_bytes(outputs.records / f"{record_name(prefix, number)}.json", text.encode())
            for append, rows in zip(tables, (batch.game_rows, batch.decision_rows), strict=True):
                if append:
                    append(rows)

        yield save


@contextmanager
def _table(file: Path, columns: list[str]) -> Iterator[Callable[[str], None]]:
    def append(rows: str) -> None:
        with _writing(file):
            stream.write(rows)
            stream.flush()

    with _writing(file):
        stream = file.open("w", encoding="utf-8", errors="backslashreplace", newline="")
    try:
        append(data.lines([columns]))
        yield append
    finally:
        with _writing(file):
            stream.close()


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None
