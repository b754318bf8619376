"""Keeping a game on disk while it is played. A power cut or a closed Windows console gives no time to save."""

import contextlib
from pathlib import Path

from burgernight.cli.files import keep_record, write_text
from burgernight.cli.output import tell
from burgernight.core.errors import BadInput
from burgernight.core.match import Match
from burgernight.core.record import dump_record


class Saver:
    """Saves to the wanted file. Where there is none, or while it cannot be written, a spare one takes its place."""

    def __init__(self, match: Match, wanted: Path | None) -> None:
        self._match = match
        self._wanted = wanted
        self._spare: Path | None = None
        self._told: set[str] = set()

    def save(self) -> Path | None:
        """Where the game now is. A pipe or a device cannot take a record back, so it gets only the last one."""
        if self._wanted and self._wanted.exists() and not (self._wanted.is_file() or self._wanted.is_dir()):
            return None
        return self._write()

    def finish(self) -> Path | None:
        """A finished game is kept only where someone asked for it."""
        if self._wanted or not self._match.state.over:
            return self._write()
        self._drop_spare()
        return None

    def _write(self) -> Path | None:
        record = dump_record(self._match)
        if self._wanted and self._try(self._wanted, record):
            self._drop_spare()
            return self._wanted
        if self._spare and self._try(self._spare, record):
            return self._spare
        try:
            spare = keep_record(f"burgernight-{self._match.setup.game.name}", record)
        except (OSError, BadInput):
            self._tell_once("The game cannot be saved anywhere. Is the disk full? Each move will try again.")
            return None
        if self._wanted or self._spare:
            self._tell_once(f"The game is saved in {spare} instead.")
        self._drop_spare()
        self._spare = spare
        return spare

    def _try(self, file: Path, record: str) -> bool:
        try:
            write_text(file, record)
        except BadInput as error:
            self._tell_once(str(error))
            return False
        return True

    def _drop_spare(self) -> None:
        if self._spare:
            with contextlib.suppress(OSError):
                self._spare.unlink()
        self._spare = None

    def _tell_once(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            tell(text)
