"""The files that commands read and write."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.files import decode

STANDARD_INPUT: Final = "-"


def read_text(file: str, max_bytes: int) -> str:
    """A file, or standard input for "-", in whatever encoding it was saved."""
    return decode(read_bytes(file, max_bytes))


def read_bytes(file: str, max_bytes: int) -> bytes:
    try:
        if file == STANDARD_INPUT:
            data = sys.stdin.buffer.read(max_bytes + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {name_of(file)}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise BadInput(f"Cannot read {name_of(file)}: it is larger than the limit of {max_bytes:,} bytes.")
    return data


def write_text(file: Path, text: str) -> None:
    write_bytes(file, text.encode())


def write_bytes(file: Path, data: bytes) -> None:
    """A file that is already there is replaced whole, or not at all."""
    try:
        if file.exists() and not file.is_file():
            file.write_bytes(data)
        else:
            _replace(file.resolve(), data)
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None


def check_writable(file: Path) -> None:
    """For a command to call before long work, which would otherwise be lost."""
    try:
        if file.is_dir():
            raise BadInput(f"Cannot write {file}: it is a folder.")
        tempfile.TemporaryFile(dir=file.resolve().parent).close()
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None


def _replace(file: Path, data: bytes) -> None:
    draft = file.with_name(f".burgernight-{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def name_of(file: str) -> str:
    return "standard input" if file == STANDARD_INPUT else file
