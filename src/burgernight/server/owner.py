"""What a server keeps for the person who starts it: their key, and the address that links to it need.

No request shows who that person is, since a tunnel's visitors come from loopback too, with any headers. So the key is
handed over as the server starts. It is kept outside the database, where no backup takes it along.
"""

import contextlib
import hashlib
import logging
from typing import Final

import platformdirs
from sqlalchemy import URL

from burgernight.server.db.database import file_of, place_of
from burgernight.tables import keys

log: Final = logging.getLogger(__name__)


class OwnerFolder:
    """One for each database: beside an SQLite file, or else in the user's data folder."""

    def __init__(self, url: URL) -> None:
        if file := file_of(url):
            self.path = file.with_name(f"owner-of-{file.stem}")
        else:
            name = hashlib.sha256(place_of(url).encode()).hexdigest()[:16]
            self.path = platformdirs.user_data_path("burgernight", False) / f"owner-of-{name}"

    def key(self) -> str:
        """The same at every start, so that the owner's browser is known again."""
        key = keys.new_token()
        if len(kept := self._read("key")) == len(key):
            return kept
        try:
            self._write("key", key)
        except OSError as error:
            log.warning("The owner's link will change at each start: %s: %s.", self.path, error.strerror)
        return key

    def last_address(self) -> str | None:
        return self._read("address") or None

    def note_address(self, address: str) -> None:
        with contextlib.suppress(OSError):  # `tables link` then says that it does not know
            self._write("address", address)

    def _read(self, name: str) -> str:
        try:
            return (self.path / name).read_text("utf-8").strip()
        except (OSError, UnicodeError):
            return ""

    def _write(self, name: str, text: str) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.path / name).touch(mode=0o600)
        (self.path / name).write_text(f"{text}\n", "utf-8")
