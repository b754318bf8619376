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
    "áæéíðóöúýþ",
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
    "iso8859-2": _CENTRAL,
    "cp850": _WESTERN,
    "cp852": _CENTRAL,
    "mac-roman": _WESTERN,
}
_PUNCTUATION: Final = "\xa0‘’“”„«»–—…€£×°®™½¡¿"
_WORD: Final = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE_WORDS: Final = 300
_SAMPLE_LETTERS: Final = 30


def guess_code_page(data: bytes) -> str:
    distinct = dict.fromkeys(word[:_SAMPLE_LETTERS] for word in _WORD.findall(data) if not word.isascii())
    words = list(distinct)[:_SAMPLE_WORDS]

    def best_fit(page: str) -> int:
        spelt = [word.decode(page, errors="replace") for word in words]
        return max(sum(_fit(word, alphabet) for word in spelt) for alphabet in _ALPHABETS[page])

    return max(_ALPHABETS, key=best_fit)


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
