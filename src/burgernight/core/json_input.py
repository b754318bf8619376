"""Reading JSON, with errors that name the cause and the place."""

import json
from typing import Any, Final

from burgernight.core.errors import BadInput
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase

MAX_DEPTH: Final = 32


def parse_json(source: str | bytes, what: Phrase | str) -> Any:
    """`what` names the thing in errors, such as "The record"."""
    try:
        data = json.loads(source, parse_float=_number)
    except UnicodeDecodeError as error:
        raise BadInput(phrase("json.not_unicode", what=what, number=error.start + 1)) from None
    except json.JSONDecodeError as error:
        text = error.doc
        cut_off = text.lstrip().startswith("{") and not text.rstrip().endswith("}")
        if not text.strip():
            key = "json.empty"
        elif error.msg == "Extra data":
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


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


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
