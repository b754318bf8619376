"""Reading and writing files, with errors that name the file."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from burgernight.core.errors import BadInput


def read_file(file: str | os.PathLike[str], max_bytes: int) -> bytes:
    try:
        with Path(file).open("rb") as stream:
            return read_stream(stream, os.fspath(file), max_bytes)
    except OSError as error:
        raise BadInput(f"Cannot read {os.fspath(file)}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str, max_bytes: int) -> bytes:
    try:
        data = stream.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise BadInput(f"Cannot read {name}: it is larger than the limit of {max_bytes:,} bytes.")
    return data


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
    """To call before long work, which would otherwise be lost."""
    try:
        if file.is_dir():
            raise BadInput(f"Cannot write {file}: it is a folder.")
        tempfile.TemporaryFile(dir=file.resolve().parent).close()
    except OSError as error:
        raise BadInput(f"Cannot write {file}: {error.strerror}.") from None


def _replace(file: Path, data: bytes) -> None:
    draft = file.with_name(f".burgernight-{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(data)
        put_in_place(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, file: Path) -> None:
    """Rename a finished file, so that even a power cut leaves all of it or what was there before."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    with suppress(OSError):  # there is no such file yet, or this disk keeps no permissions
        shutil.copymode(file, draft)
    draft.replace(file)
    with suppress(OSError):  # Windows and some network disks cannot flush a folder
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
