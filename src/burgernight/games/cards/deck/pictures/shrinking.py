"""Decoding and shrinking an image with Pillow. The app has none, and does the same with the browser's decoder."""

import io
import warnings
from collections.abc import Iterator
from typing import Final

from PIL import Image, ImageOps

from burgernight.core.images import MAX_SIDE
from burgernight.core.look import needs_no_shrinking

_FORMATS: Final = ("PNG", "JPEG", "WEBP")
_SMALLEST_SIDE: Final = 32
_STEP: Final = 0.85


def shrink(data: bytes, most_bytes: int) -> bytes | None:
    """A JPEG, or a PNG if some of it is transparent, as every spreadsheet and PDF can hold. None if it is damaged."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
            opened.draft(None, (2 * MAX_SIDE, 2 * MAX_SIDE))
            opened.load()
            if needs_no_shrinking(data, most_bytes):
                return data
            image = _upright_and_small(opened)
    except Exception:  # Damage comes out of Pillow's decoders as almost any error.
        return None
    return next((saved for saved in _ever_smaller(image) if len(saved) <= most_bytes), None)


def _upright_and_small(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # converting would clip it to white
        image = image.point(lambda value: value / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    image = ImageOps.exif_transpose(image)
    if mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    image.info.clear()
    return image


def _ever_smaller(image: Image.Image) -> Iterator[bytes]:
    side = max(image.size)
    while True:
        smaller = image.copy()
        smaller.thumbnail((side, side), Image.Resampling.LANCZOS)
        if smaller.mode == "RGBA":
            yield _saved(smaller, "PNG")
            yield _saved(smaller.quantize(), "PNG")
        else:
            yield _saved(smaller, "JPEG", quality=82, optimize=True)
        if (side := int(side * _STEP)) < _SMALLEST_SIDE:
            return


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
