"""Telling which legacy code page a text is in, by which language its letters would spell."""

import re
from typing import Final

# Each language's letters beyond ASCII. Where several fit equally well, the first wins.
_WESTERN: Final = (
    "àâäçèéêîñôöûü",  # the loanwords of an English menu
    "àâçèéêëîïôùûüœ",
    "äöüßé",
    "áéíñóúü",
    "àáâãçéêíóôõú",
    "àèéìòù",
    "åäæéöø",
)
_CENTRAL: Final = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")
_CYRILLIC: Final = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґў"
_GREEK: Final = "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊ"
_ALPHABETS: Final = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp1251": (_CYRILLIC,),
    "cp1253": (_GREEK,),
    "cp1254": ("çğıİöşüâ",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
    "windows-1252": ("áæéíðóöúýþ",),  # Icelandic, which Turkish can look like
    "iso8859-2": _CENTRAL,
    "cp850": _WESTERN,
    "cp852": _CENTRAL,
    "mac-roman": _WESTERN,
}
# The first bytes of the everyday characters, in the code pages that take two bytes for one.
_EVERYDAY: Final = {
    "cp949": range(0xB0, 0xC9),
    "cp936": range(0xB0, 0xD8),
    "cp932": range(0x81, 0x99),
    "cp950": range(0xA4, 0xC7),
}
_PUNCTUATION: Final = "\xa0‘’“”„«»–—…€£×°®™½¡¿"
_WORD: Final = re.compile(rb"(?:[A-Za-z]|[\x80-\xff][@\[-`{-~]?)++")
_SAMPLE_WORDS: Final = 300
_SAMPLE_LETTERS: Final = 30


def guess_code_page(data: bytes) -> str:
    distinct = dict.fromkeys(word[:_SAMPLE_LETTERS] for word in _WORD.findall(data) if not word.isascii())
    words = list(distinct)[:_SAMPLE_WORDS]

    def best_fit(page: str) -> int:
        spelt = [word.decode(page, errors="replace") for word in words]
        if page in _EVERYDAY:
            return sum(_double_byte_fit(word, page) for word in spelt)
        return max(sum(_fit(word, alphabet) for word in spelt) for alphabet in _ALPHABETS[page])

    return max([*_ALPHABETS, *_EVERYDAY], key=best_fit)


def _double_byte_fit(word: str, page: str) -> int:
    """In bytes, to compare with `_fit`."""
    if any(letter.isascii() for letter in word):
        return 0
    codes = [letter.encode(page, errors="replace") for letter in word]
    lowest_second = 0xA1 if page in ("cp949", "cp936") else 0
    return 2 * sum(len(code) == 2 and code[0] in _EVERYDAY[page] and code[1] >= lowest_second for code in codes)


def _fit(word: str, alphabet: str) -> int:
    """How many of the word's characters beyond ASCII look right."""
    latin_letters = sum(letter.isascii() for letter in word)
    own_script = alphabet in (_CYRILLIC, _GREEK)
    # No word mixes scripts, and a Latin one is not made of accented letters alone.
    plausible = not latin_letters if own_script else latin_letters > 0 or len(word) < 3
    fitting = 0
    for before, letter, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if letter in _PUNCTUATION:
            fitting += letter in "\xa0’–—×" or not (before.isalpha() and after.isalpha())
        elif plausible and (letter in alphabet or letter.lower() in alphabet):
            fitting += not (letter.isupper() and before.islower()) and not (letter == "ς" and after.isalpha())
    return fitting
