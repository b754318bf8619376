"""The files that commands read and write."""

import contextlib
import itertools
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Final

from burgernight.cli.output import tell
from burgernight.core.decoding import decoded
from burgernight.core.disk import check_writable as check_writable
from burgernight.core.disk import read_file, read_stream
from burgernight.core.disk import write_bytes as write_bytes
from burgernight.core.errors import BadInput, BadRecord
from burgernight.core.text import say

if TYPE_CHECKING:
    from burgernight.core.match import Match

STANDARD_INPUT: Final = "-"
_WAY_OUT: Final = "Give another name, or add --force to replace it."


def read_text(file: str, max_bytes: int, encoding: str | None = None) -> str:
    """A file, or standard input for "-", in whatever encoding it was saved."""
    saved = decoded(read_bytes(file, max_bytes), encoding)
    for remark in saved.remarks():
        tell(f"{name_of(file)}: {say(remark)} If it is wrong, name another with --encoding NAME.")
    return saved.text


def read_bytes(file: str, max_bytes: int) -> bytes:
    if file == STANDARD_INPUT:
        return read_stream(sys.stdin.buffer, name_of(file), max_bytes)
    return read_file(file, max_bytes)


def read_record(file: str, encoding: str | None = None) -> "Match":
    from burgernight.core.record import MAX_RECORD_BYTES, parse_record
    from burgernight.games import GAMES

    try:
        return parse_record(read_text(file, MAX_RECORD_BYTES, encoding), GAMES)
    except BadRecord as error:
        raise BadRecord(f"{name_of(file)}: {error}") from None


def write_text(file: Path, text: str) -> None:
    write_bytes(file, text.encode())


def keep_record(stem: str, record: str) -> Path:
    """Save under a name that no file has yet: in this folder, or failing that in a temporary one."""
    try:
        return _write_new(Path(), stem, record)
    except (OSError, BadInput):
        return _write_new(_private_folder(), stem, record)


@cache
def _private_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="burgernight-"))


def _write_new(folder: Path, stem: str, record: str) -> Path:
    files = (folder / f"{stem}-{number}.json" for number in itertools.count(1))
    while True:
        with contextlib.suppress(FileExistsError):
            (file := next(files)).touch(exist_ok=False)
            break
    try:
        write_text(file, record)
    except BaseException:
        file.unlink()
        raise
    return file


def check_spare(file: Path, match: "Match") -> None:
    """A record may go where there is nothing yet, or only an earlier stage of the same game."""
    if not file.is_file() or not file.stat().st_size:
        return
    try:
        old = read_record(str(file))
    except BadInput:
        raise BadInput(f"{file} already holds something else. {_WAY_OUT}") from None
    same_table = (old.setup.game, old.setup.rules, old.names) == (match.setup.game, match.setup.rules, match.names)
    if not same_table or match.moves[: len(old.moves)] != old.moves:
        go_on = "" if old.state.over else f" To go on with it: burgernight play --resume {file}"
        raise BadInput(f"{file} already holds another game. {_WAY_OUT}{go_on}")


def name_of(file: str) -> str:
    return "standard input" if file == STANDARD_INPUT else file
