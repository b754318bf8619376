"""Fonts that have every letter of a text, and text broken to fit a box."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, Final

import matplotlib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from burgernight.core.errors import BadInput
from burgernight.core.text import quote

LEADING: Final = 1.2
_SHRINK: Final = 0.94
# Letters from Hebrew to Khmer, and beyond it Mongolian, run from right to left or change shape with their neighbours.
_NEEDS_SHAPING: Final = range(0x0590, 0x10A0), range(0x1780, 0x18B0), range(0xFB1D, 0xFE00), range(0xFE70, 0xFF00)


@cache
def _load(file: Path) -> Any:
    font = TTFont(str(file), str(file))
    pdfmetrics.registerFont(font)
    return font


class Fonts:
    """DejaVu Sans, which comes with Matplotlib, and the user's own font for whatever that lacks."""

    def __init__(self, own: Path | None) -> None:
        folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        self._plain, self._bold = _load(folder / "DejaVuSans.ttf"), _load(folder / "DejaVuSans-Bold.ttf")
        try:
            # Resolved, since ReportLab would take a name that it cannot open for a URL.
            self._own = [_load(own.resolve(strict=True))] if own else []
        except Exception as error:  # A damaged font raises almost anything.
            raise BadInput(f"Cannot use {own} as a TrueType font: {error}") from None

    def _font(self, text: str, bold: bool) -> Any:
        fonts = [*([self._bold] if bold else []), self._plain, *self._own]
        return next((font for font in fonts if all(font.face.charToGlyph.get(ord(c)) for c in text)), None)

    def check(self, names: list[str]) -> None:
        faults = []
        for name in dict.fromkeys(names):
            if any(ord(letter) in block for letter in name for block in _NEEDS_SHAPING):
                faults.append(
                    f"Cannot print {quote(name)}: its script joins letters or runs from right to left. Rename it."
                )
            elif lacking := [letter for letter in visible(name) if not self._font(letter, True)]:
                advice = "Give a font that has it with --font FILE.ttf."
                faults.append(
                    f"Cannot print {quote(name)}: no font has {lacking[0]} (U+{ord(lacking[0]):04X}). {advice}"
                )
        if faults:
            raise BadInput("\n".join(faults))

    def runs(self, text: str, bold: bool) -> list[tuple[str, str]]:
        """The text in pieces, each with the name of a font that has it."""
        if font := self._font(text, bold):
            return [(text, font.fontName)]
        return [(letter, self._font(letter, bold).fontName) for letter in text]

    def width(self, text: str, bold: bool, size: float) -> float:
        return sum(pdfmetrics.stringWidth(piece, font, size) for piece, font in self.runs(text, bold))

    def fit(self, text: str, bold: bool, size: float, width: float, height: float) -> tuple[list[str], float]:
        """The lines, and the greatest size up to `size` at which they fit. A word is cut only as a last resort."""
        words, smallest_for_whole_words = visible(text).split(), 0.6 * size
        while True:
            cut = size < smallest_for_whole_words
            lines = self._wrap(words, bold, size, width, cut)
            if len(lines) * size * LEADING <= height and all(self.width(line, bold, size) <= width for line in lines):
                return lines, size
            size *= _SHRINK

    def _wrap(self, words: list[str], bold: bool, size: float, width: float, cut: bool) -> list[str]:
        lines = [""]
        for word in words:
            pieces = list(word) if cut and self.width(word, bold, size) > width else [word]
            for place, piece in enumerate(pieces):
                longer = f"{lines[-1]}{'' if place else ' '}{piece}".lstrip()
                if lines[-1] and self.width(longer, bold, size) > width:
                    lines.append(piece)
                else:
                    lines[-1] = longer
        return lines


def visible(text: str) -> str:
    """Without joiners and variation selectors, which have no shape of their own."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")
