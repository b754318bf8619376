"""Reading JSON."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.json_input import MAX_DEPTH, parse_json


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "It is empty."),
        ('{\n"a": [1, ', "It is cut off at line 2, column 10."),
        ('{\n"a" 1}', "It is not valid JSON (Expecting ':' delimiter) at line 2, column 5."),
        ("{}\nThanks!", "It has more text after its end, at line 2, column 1."),
        ("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1), "It is nested too deeply"),
        ("[" * 100_000 + "]" * 100_000, "It is nested too deeply"),
        ("9" * 5000, "It is nested too deeply, or holds an absurdly long number."),
    ],
    ids=lambda text: text[:20],
)
def test_bad_json_is_named_with_its_place(text, message):
    with pytest.raises(BadInput) as caught:
        parse_json(text, "It")
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be"])
def test_json_may_come_as_bytes_in_any_form_of_unicode(encoding):
    assert parse_json('{"name": "Zoë"}'.encode(encoding), "It") == {"name": "Zoë"}


def test_json_in_a_code_page_is_refused_with_the_place():
    with pytest.raises(BadInput, match="It is not in UTF-8, at byte 13"):
        parse_json('{"name": "Zoë"}'.encode("cp1252"), "It")
