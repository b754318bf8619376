"""From the bytes of a saved file to its text, and what to say when its encoding had to be guessed."""

import codecs
import contextlib
import re
from typing import Final, NamedTuple

from burgernight.core.errors import BadInput
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote

_UNICODE: Final = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# What spreadsheets and editors save in. web/screens/deck-picker.js offers the same.
CODE_PAGES: Final = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "iso8859-2", "cp850", "cp852", "mac-roman"),
    *("cp932", "gb18030", "cp949", "big5hkscs"),
)
# Python has these among its encodings, but no file is saved in them.
_NOT_FOR_FILES: Final = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")
_BETWEEN_NAMES: Final = re.compile(r'[\r\n\t",;|]')
_MOST_NAMES: Final = 20


class Decoded(NamedTuple):
    text: str
    guess: str | None  # the encoding, if nobody named it and it is not Unicode

    def remarks(self) -> list[Phrase]:
        """The guess, with the names that another encoding would spell differently."""
        if self.guess is None:
            return []
        names = dict.fromkeys(part.strip() for part in _BETWEEN_NAMES.split(self.text) if not part.isascii())
        shown = [quote(name) for name in sorted(names, key=len)[:_MOST_NAMES]]
        more = [phrase("list.more", count=len(names) - len(shown))] if len(names) > len(shown) else []
        return [phrase("encoding.guessed", encoding=self.guess, texts=[*shown, *more])]


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    if encoding is not None:
        try:
            return Decoded(_trimmed(data.decode(check_encoding(encoding))), None)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise BadInput(phrase("encoding.wrong", text=quote(encoding), line=line)) from None
    # UTF-16 and UTF-32 can pass for UTF-8, but not without zeros.
    if b"\0" not in data:
        with contextlib.suppress(UnicodeDecodeError):
            return Decoded(_trimmed(data.decode()), None)
    import chardet  # it loads 24 MB of language models even for UTF-8, which a phone cannot spare for a review

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_UNICODE + CODE_PAGES, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    text = _trimmed(data.decode(encoding, errors="replace"))
    return Decoded(text, None if encoding in _UNICODE or text.isascii() else encoding)


def check_encoding(name: str) -> str:
    try:
        if codecs.lookup(name).name not in _NOT_FOR_FILES:
            "a".encode(name)  # refuses codecs such as base64
            return name
    except (LookupError, ValueError):
        pass
    raise BadInput(phrase("encoding.unknown", text=quote(name), choices=", ".join(("utf-8", *CODE_PAGES))))


def _trimmed(text: str) -> str:
    """Without a byte-order mark, and the Ctrl-Z with which DOS tools end a file."""
    return text.lstrip("\ufeff").rstrip("\x1a")
