"""The files that a sheet may name: those in its folder or below it, on a disk or in a .zip. Nothing else is read."""

import contextlib
import io
import re
import unicodedata
import zipfile
from pathlib import Path, PurePosixPath
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.pictures.originals import MAX_BYTES, read_part

ADDRESS: Final = re.compile(r"[a-z][a-z0-9+.-]+://|data:|www\.", re.IGNORECASE)
_ABSOLUTE: Final = re.compile(r"/|~/|[a-z]:", re.IGNORECASE)
_SHEETS: Final = (".xlsx", ".csv", ".tsv")
_MOST_FILES: Final = 5000
_NAMED_IN_UTF_8: Final = 0x800


class FilesBeside:
    """This stands for none, as when a sheet was sent by itself."""

    def read(self, name: str) -> bytes:
        if ADDRESS.match(name):
            raise BadInput(phrase("sheet.picture.address"))
        path = PurePosixPath(name.replace("\\", "/"))
        if _ABSOLUTE.match(str(path)) or ".." in path.parts:
            raise BadInput(phrase("sheet.picture.outside", text=quote(name)))
        return self._read(path, name)

    def _read(self, path: PurePosixPath, name: str) -> bytes:
        raise BadInput(phrase("sheet.picture.not_sent", text=quote(name)))


class FilesOnDisk(FilesBeside):
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def _read(self, path: PurePosixPath, name: str) -> bytes:
        try:
            file = self._find(path).resolve()
            # A link may lead out of the folder.
            if not file.is_relative_to(self._folder):
                raise BadInput(phrase("sheet.picture.outside", text=quote(name)))
            if not file.is_file():
                raise FileNotFoundError
            with file.open("rb") as stream:
                return stream.read(MAX_BYTES + 1)
        except BadInput:
            raise
        except PermissionError:
            raise BadInput(phrase("sheet.picture.forbidden", text=quote(name))) from None
        except (OSError, RuntimeError, ValueError):  # also links in a circle, and names that no file can have
            raise BadInput(phrase("sheet.picture.missing", text=quote(name))) from None

    def _find(self, path: PurePosixPath) -> Path:
        """A deck from Windows or a Mac does not mind letter case."""
        found = self._folder
        for part in path.parts:
            exact = found / part
            alike = (each for each in sorted(found.iterdir()) if _key(each.name) == _key(part))
            found = exact if exact.exists() else next(alike, exact)
        return found


class FilesInZip(FilesBeside):
    def __init__(self, archive: zipfile.ZipFile, parts: dict[PurePosixPath, zipfile.ZipInfo], sheet: PurePosixPath):
        self._archive = archive
        self._folder = sheet.parent
        self._parts = parts
        self._alike = {_key(str(path)): part for path, part in parts.items()}

    def _read(self, path: PurePosixPath, name: str) -> bytes:
        part = self._parts.get(self._folder / path) or self._alike.get(_key(str(self._folder / path)))
        if part is None:
            raise BadInput(phrase("sheet.picture.not_in_zip", text=quote(name)))
        return read_part(self._archive, part)


def unzipped(data: bytes, most_bytes: int) -> tuple[bytes, FilesInZip] | None:
    """The sheet in a .zip, and the files with it. None if it holds no sheet, or is itself a workbook."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
            return None
        if len(archive.infolist()) > _MOST_FILES:
            raise BadInput(phrase("sheet.zip.many_files", limit=_MOST_FILES))
        parts = {_path_of(part): part for part in archive.infolist() if not part.is_dir()}
        sheets = sorted(path for path in parts if path.suffix.lower() in _SHEETS and not _is_litter(path))
        if not sheets:
            return None
        if len(sheets) > 1:
            raise BadInput(phrase("sheet.zip.two_sheets", first=quote(str(sheets[0])), second=quote(str(sheets[1]))))
        if parts[sheets[0]].flag_bits & 1:
            raise BadInput(phrase("sheet.zip.password"))
        with archive.open(parts[sheets[0]]) as stream:
            return stream.read(most_bytes + 1), FilesInZip(archive, parts, sheets[0])
    except BadInput:
        raise
    except Exception:  # Damage comes out of zipfile and its decompressors as almost any error.
        raise BadInput(phrase("sheet.damaged")) from None


def _path_of(part: zipfile.ZipInfo) -> PurePosixPath:
    name = part.filename
    if not part.flag_bits & _NAMED_IN_UTF_8:
        # A Mac writes UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))


def _is_litter(path: PurePosixPath) -> bool:
    """What a Mac adds to an archive, and the lock of a sheet that is open."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
