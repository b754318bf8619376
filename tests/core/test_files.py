"""Reading text however it was saved."""

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.files import MAX_DEPTH, decode, parse_json

TEXT = '{"name": "Zoë"}'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_with_or_without_a_byte_order_mark(encoding, mark):
    assert decode((mark + TEXT).encode(encoding)) == TEXT


def test_an_old_windows_file():
    assert decode(TEXT.encode("cp1252") + b"\x1a") == TEXT


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Jalapeño, Crème Brûlée, Farmer’s £3"),
        ("cp1252", "Käse, Soße, GEMÜSE"),
        ("cp1252", "Rødløg, Ærter"),
        ("cp1250", "sałata"),
        ("cp1250", "Żółty ser, ogórek, mięso, WARTOŚĆ"),
        ("cp1250", "Kuře, rajče, sýr"),
        ("cp1251", "Котлета, сыр, лук"),
        ("cp1251", "сыр"),
        ("cp1253", "Ντομάτα, τυρί, μαρούλι"),
        ("cp1254", "Soğan, turşu, köfte"),
        ("cp1257", "Sūris, mėsa, šoninė"),
        ("cp852", "sałata, żółty ser"),
        ("mac-roman", "Café, Jalapeño"),
        ("cp932", "チーズバーガー, 牛肉"),
        ("cp936", "芝士汉堡, 生菜"),
        ("cp949", "치즈버거, 양파"),
        ("cp950", "起司漢堡, 生菜"),
    ],
)
def test_a_code_page_is_told_by_its_letters(encoding, text):
    assert decode(f"Name,Value\n{text},3\n".encode(encoding)) == f"Name,Value\n{text},3\n"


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
