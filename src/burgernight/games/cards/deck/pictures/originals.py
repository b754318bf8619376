"""Images as their owner sent them, and the limits on them."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, NamedTuple

from burgernight.core.errors import BadInput
from burgernight.core.images import MAX_IMAGES, ImageHeader, image_header, image_id
from burgernight.core.text import phrase

MAX_BYTES: Final = 15_000_000
MAX_PIXELS: Final = 50_000_000
MAX_BYTES_IN_ALL: Final = 100_000_000
MAX_PIXELS_IN_ALL: Final = 500_000_000


class Original(NamedTuple):
    data: bytes
    header: ImageHeader


@dataclass(frozen=True, eq=False)
class PlacedImage:
    """One that a workbook has in a cell, or over it."""

    row: int
    index: int  # of the column, from 0
    part: str  # where the workbook keeps it
    read: Callable[[], bytes]


class Originals:
    """Each file is read once, however many cells name it, and equal ones are kept once."""

    def __init__(self) -> None:
        self.by_id: dict[str, Original] = {}
        self._known: dict[object, str | BadInput] = {}
        self._bytes = self._pixels = 0

    def add(self, source: object, read: Callable[[], bytes]) -> str:
        """Returns its id."""
        if source not in self._known:
            try:
                self._known[source] = self._add(read)
            except BadInput as error:
                self._known[source] = error
        known = self._known[source]
        if isinstance(known, BadInput):
            raise BadInput(known.reason)
        return known

    def _add(self, read: Callable[[], bytes]) -> str:
        if self._bytes <= MAX_BYTES_IN_ALL:
            data = read()
            self._bytes += len(data)
        if self._bytes > MAX_BYTES_IN_ALL:
            raise BadInput(phrase("sheet.picture.bytes_in_all", limit=MAX_BYTES_IN_ALL))
        if len(data) > MAX_BYTES:
            raise BadInput(phrase("sheet.picture.bytes", limit=MAX_BYTES))
        if (name := image_id(data)) not in self.by_id:
            self.by_id[name] = Original(data, self._checked_header(data))
        return name

    def _checked_header(self, data: bytes) -> ImageHeader:
        header = image_header(data)
        if header is None:
            raise BadInput(phrase("sheet.picture.kind"))
        if header.width * header.height > MAX_PIXELS:
            raise BadInput(phrase("sheet.picture.pixels", width=header.width, height=header.height, limit=MAX_PIXELS))
        if len(self.by_id) == MAX_IMAGES:
            raise BadInput(phrase("look.many", limit=MAX_IMAGES))
        self._pixels += header.width * header.height
        if self._pixels > MAX_PIXELS_IN_ALL:
            raise BadInput(phrase("sheet.picture.pixels_in_all", limit=MAX_PIXELS_IN_ALL))
        return header


def read_part(archive: zipfile.ZipFile, part: str | zipfile.ZipInfo) -> bytes:
    """No more than shows that it is too large."""
    try:
        with archive.open(part) as stream:
            return stream.read(MAX_BYTES + 1)
    except Exception:  # Damage comes out of zipfile and its decompressors as almost any error.
        raise BadInput(phrase("sheet.picture.damaged")) from None
