"""The columns of a deck, and the headings by which they are known."""

import re
from typing import Final

from burgernight.games.cards.deck.pictures.beside import ADDRESS
from burgernight.games.cards.deck.sheets.words import key_of

CARD_COLUMNS: Final = ("Ingredient", "Track", "Order", "Recipe", "Value")
SPECIAL_COLUMNS: Final = ("Special", "Effect", "Amount")
COLUMNS: Final = (*CARD_COLUMNS, *SPECIAL_COLUMNS, "Copies")
# What these name can have a picture.
NAME_COLUMNS: Final = ("Ingredient", "Order", "Special")
TITLE_COLUMN: Final = "Deck title"
# The first row of the sheet of help in an exported workbook.
HELP_TITLE: Final = ("Big Fat Burger", "How to fill in a deck")

# The boxed game is Polish, and so are many of its owners.
_HEADINGS: Final = {
    "Ingredient": "ingredient|ingredient side|składnik",
    "Track": "track|track number|track no|tor",
    "Order": "order|order name|burger|zamówienie",
    "Recipe": "recipe|przepis",
    "Value": "value|price|dollars|wartość|cena",
    "Special": "specials?|special name|karta specjalna",
    "Effect": "effect|efekt",
    "Amount": "amount",
    "Copies": "copies|count|quantity|qty|kopie",
}
# These may also head a column of someone's own, so they count only where the header has nothing better.
_LOOSE_HEADINGS: Final = {
    "Name": "(?:card |burger |dish )?(?:name|title)|dish|nazwa(?: karty| burgera| zamówienia)?|tytuł",
    "Copies": "@(?:count|copies|quantity|qty)|(?:number|no|nr|num)(?: of)? (?:copies|cards)|(?:card|copy) count"
    "|of (?:copies|cards)|how many|pcs|ilość|(?:ilość|liczba) (?:kopii|kart|sztuk)|sztuki?|szt",
}
_PICTURE: Final = re.compile(
    r"(?:(?P<before>\w+?)(?:'?s)? )?"
    r"@?(?:pictures?|obraz(?:ek|ki)|images?|img|photos?|icons?|emojis?|art(?:work)?|zdj.cie|ikona|grafika)"
    r"(?: file(?: ?name)?)?(?: (?:of |for )?(?:the )?(?P<after>\w+))?"
)
_PICTURE_OF: Final = {
    "Ingredient": "ingredient|składnika?",
    "Order": "order|burgera?|dish|zamówieni[ae]",
    "Special": "special|specjaln(?:a|ej)",
    "Name": "card|karty",
}
_TITLE: Final = re.compile("deck (?:title|name)|(?:tytu.|nazwa) talii|title|tytu.")
_FILE_NAME: Final = re.compile(r".\.(?:png|jpe?g|jfif|webp|gif|bmp|svg|tiff?|hei[cf]|avif|psd|pdf)$", re.IGNORECASE)
_REMARK: Final = re.compile(r"[(\[].*|[:*$.#]", re.DOTALL)
_LONGEST_HEADING: Final = 60


def _pattern(headings: dict[str, str]) -> re.Pattern[str]:
    """Any letter will do for an accented one, which may be typed plain or saved in another encoding."""
    groups = "|".join(f"(?P<{column}>{words})" for column, words in headings.items())
    return re.compile(re.sub(r"[^ -~]", ".", groups))


_SURE: Final = _pattern(_HEADINGS)
_LOOSE: Final = _pattern(_LOOSE_HEADINGS)
_SHOWN: Final = _pattern(_PICTURE_OF)


def column_named(heading: str, loosely: bool = False) -> str | None:
    """A remark is no part of a heading, as in "Value ($)"."""
    if not 0 < len(heading) <= _LONGEST_HEADING:
        return None
    found = (_LOOSE if loosely else _SURE).fullmatch(key_of(_REMARK.sub("", heading)))
    return found.lastgroup if found else None


def pictured_column(heading: str) -> str | None:
    """For a column of pictures: the column that names what they show, or "" if its heading does not say."""
    if not 0 < len(heading) <= _LONGEST_HEADING:
        return None
    # The side may stand in a remark, as in "Picture (Order)".
    for text in (re.sub(r"[()\[\]:]", " ", heading), _REMARK.sub("", heading)):
        if found := _PICTURE.fullmatch(key_of(text)):
            if not (word := found["before"] or found["after"]):
                return ""
            if shown := _SHOWN.fullmatch(word):
                return shown.lastgroup if shown.lastgroup in NAME_COLUMNS else ""
    return None


def is_picture_heading(heading: str, surely: bool = False) -> bool:
    if pictured_column(heading) is None:
        return False
    return not surely or re.search("picture|obraz", heading, re.IGNORECASE) is not None


def is_title_heading(heading: str) -> bool:
    return _TITLE.fullmatch(key_of(heading[:_LONGEST_HEADING]).rstrip(":")) is not None


def names_a_file(text: str) -> bool:
    return bool(_FILE_NAME.search(text) or ADDRESS.match(text))


def columns_in(cells: list[str]) -> set[str]:
    return {column for column in map(column_named, cells) if column}


def is_sure_header(cells: list[str]) -> bool:
    columns = columns_in(cells)
    return len(columns) >= 3 or columns >= {"Special", "Effect"}


def is_header(cells: list[str]) -> bool:
    """Specials may also stand under a mere Name and Effect."""
    if is_sure_header(cells):
        return True
    return "Effect" in columns_in(cells) and any(column_named(cell, loosely=True) == "Name" for cell in cells)
