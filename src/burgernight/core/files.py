"""Reading text as editors really save it."""

import codecs
import json
from typing import Any, Final

from burgernight.core.code_pages import guess_code_page
from burgernight.core.errors import BadInput
from burgernight.core.text import Phrase, phrase

MAX_DEPTH: Final = 32


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Otherwise, the code page that fits best."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0\0\0" in data[:4]:
        encoding = "utf-32-be" if data[0] == 0 else "utf-32-le"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode(guess_code_page(data) if encoding == "utf-8" else encoding, errors="replace")
    # DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a")


def parse_json(text: str, what: Phrase | str) -> Any:
    """`what` names the thing in errors, such as "The record"."""
    if not text.strip():
        raise BadInput(phrase("json.empty", what=what))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cut_off = text.lstrip().startswith("{") and not text.rstrip().endswith("}")
        if error.msg == "Extra data":
            key = "json.extra"
        elif cut_off or error.pos >= len(text.rstrip()):
            key = "json.cut_off"
        else:
            key = "json.invalid"
        raise BadInput(phrase(key, what=what, syntax=error.msg, line=error.lineno, column=error.colno)) from None
    except (RecursionError, ValueError):
        raise BadInput(phrase("json.absurd", what=what)) from None
    if _too_deep(data):
        raise BadInput(phrase("json.deep", what=what, limit=MAX_DEPTH))
    return data


def _too_deep(data: object) -> bool:
    """What the parser only just reads would overflow the stack of whatever prints or copies it later."""
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_DEPTH):
        children = (child for node in level for child in (node.values() if isinstance(node, dict) else node))
        level = [child for child in children if isinstance(child, dict | list)]
    return bool(level)


def field_of(data: object, name: str, kind: type, where: Phrase | str) -> Any:
    """A required field of a JSON object, of the given type."""
    if not isinstance(data, dict):
        raise BadInput(phrase("json.not_object", where=where))
    if name not in data:
        raise BadInput(phrase("json.no_field", where=where, field=name))
    if type(data[name]) is not kind:
        raise BadInput(phrase(f"json.not_{kind.__name__}", where=where, field=name))
    return data[name]


def optional_field(data: dict[str, Any], name: str, kind: type, where: Phrase | str) -> Any:
    return None if data.get(name) is None else field_of(data, name, kind, where)
