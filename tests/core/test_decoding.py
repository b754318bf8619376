"""Reading text however it was saved, and saying when that took a guess."""

import sys

import pytest

from burgernight.core.decoding import decoded
from burgernight.core.errors import BadInput
from burgernight.core.text import say

TEXT = '{"players": [{"name": "Zoë"}, {"name": "Ann"}]}'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_needs_no_remark_with_or_without_a_byte_order_mark(encoding, mark):
    saved = decoded((mark + TEXT).encode(encoding))
    assert (saved.text, saved.remarks()) == (TEXT, [])


@pytest.mark.parametrize("data", [b"", b"126 stop", b"126 stop\x1a"])
def test_plain_letters_need_no_remark(data):
    assert decoded(data) == (data.decode().rstrip("\x1a"), None)


def test_utf_8_is_read_without_the_detector_whose_models_fill_a_phones_memory(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert decoded(TEXT.encode()) == (TEXT, None)


def test_a_guess_is_told_with_the_names_that_depend_on_it():
    (remark,) = decoded(TEXT.encode("cp1252")).remarks()
    assert say(remark).endswith("guessed: cp1252. Check the spelling of 'Zoë'.")


def test_the_whole_file_is_looked_at():
    text = "patty,cheese\n" * 20_000 + "Käse,Soße,Gemüse\n"
    assert decoded(text.encode("cp1252")).guess is not None


def test_a_named_encoding_is_taken_without_a_remark():
    assert decoded("sałata".encode("cp852"), "IBM852") == ("sałata", None)


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "not in the encoding 'utf-8': line 2"),
        *((name, "There is no encoding") for name in ("klingon", "base64", "punycode", "", "a\0")),
    ],
)
def test_an_encoding_that_cannot_be_right_is_refused(encoding, cause):
    with pytest.raises(BadInput, match=cause):
        decoded("Ann\nZoë\n".encode("cp1252"), encoding)
