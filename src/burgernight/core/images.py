"""An image's bytes: their name, kind and size, found without decoding them, and the limits on a deck's images."""

import hashlib
import re
import struct
from typing import Final, NamedTuple

# Of images as a deck keeps them. In base64 all of them fit into one request, beside the deck and a game's moves.
MAX_IMAGES: Final = 200
MAX_SIDE: Final = 512
MAX_IMAGE_BYTES: Final = 150_000
MAX_TOTAL_BYTES: Final = 1_200_000

_ID: Final = re.compile("[0-9a-f]{64}")
_JPEG_FRAMES: Final = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS: Final = 2000


class ImageHeader(NamedTuple):
    kind: str  # "png", "jpeg" or "webp"
    width: int
    height: int

    @property
    def media_type(self) -> str:
        return f"image/{self.kind}"


def image_id(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_image_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def image_header(data: bytes) -> ImageHeader | None:
    """None unless it begins as a PNG, JPEG or WebP file does."""
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n") and data[12:16] == b"IHDR":
            return ImageHeader("png", *struct.unpack_from(">II", data, 16))
        if data.startswith(b"\xff\xd8\xff"):
            return _jpeg_header(data)
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp_header(data)
    except struct.error:  # it is cut off
        pass
    return None


def _jpeg_header(data: bytes) -> ImageHeader | None:
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        # Decoders step over stray bytes between segments, and some cameras write them.
        if (at := data.find(b"\xff", at)) < 0:
            break
        marker, length = struct.unpack_from(">BH", data, at + 1)
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return ImageHeader("jpeg", width, height)
        at += 1 if marker in (0x00, 0xFF) else 2 + length
    return None


def _webp_header(data: bytes) -> ImageHeader | None:
    chunk = data[12:16]
    if chunk == b"VP8 ":
        width, height = struct.unpack_from("<HH", data, 26)
        return ImageHeader("webp", width & 0x3FFF, height & 0x3FFF)
    if chunk == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return ImageHeader("webp", (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1)
    if chunk == b"VP8X":
        width, height = (int.from_bytes(side, "little") + 1 for side in struct.unpack_from("3s3s", data, 24))
        return ImageHeader("webp", width, height)
    return None
