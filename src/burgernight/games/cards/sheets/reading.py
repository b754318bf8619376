"""From the bytes of a spreadsheet to a checked deck, or to a list of all its faults."""

from collections import Counter
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import phrase, quote
from burgernight.games.cards import deck as d
from burgernight.games.cards.deck import Card, Deck, Special
from burgernight.games.cards.sheets.columns import CARD_COLUMNS, COLUMNS, SPECIAL_COLUMNS, is_header
from burgernight.games.cards.sheets.faults import Faults
from burgernight.games.cards.sheets.from_csv import csv_grid
from burgernight.games.cards.sheets.grid import MAX_FILE_BYTES, Grid
from burgernight.games.cards.sheets.identity import standard_deck
from burgernight.games.cards.sheets.recipes import SEPARATOR, Pantry
from burgernight.games.cards.sheets.rows import Row, rows_of
from burgernight.games.cards.sheets.words import MOST_SUGGESTIONS, closest, key_of, whole_number

_ZIP: Final = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"
_NO_TRACK_WORDS: Final = ("none", "no", "n/a", "brak")
_LIKE_A_SLIP: Final = 0.74
_EFFECT_BY_KEY: Final = {key_of(name): effect for effect, name in enumerate(d.EFFECTS)}


def read_sheet(data: bytes) -> Deck:
    """The deck in a .csv or .xlsx file. BadInput has every fault, one a line, by row and column."""
    grids = _grids(data)
    faults = Faults()
    card_rows: list[Row] = []
    special_rows: list[Row] = []
    for grid in grids:
        for row in rows_of(grid, grid.sheet if len(grids) > 1 else "", faults):
            is_card, is_special = row.has(CARD_COLUMNS), row.has(("Special", "Effect"))
            if is_card and is_special:
                column = next(column for column in SPECIAL_COLUMNS if row.text(column))
                row.fault(column, phrase("sheet.mixed_row"))
            if is_card or is_special:
                (card_rows if is_card else special_rows).append(row)
    for rows, key in ((card_rows, "sheet.both.cards"), (special_rows, "sheet.both.specials")):
        sheets = list(dict.fromkeys(row.sheet for row in rows))
        if len(sheets) > 1:
            raise BadInput(phrase(key, first=quote(sheets[0]), second=quote(sheets[1])))
    cards, specials = _read_cards(card_rows, faults), _read_specials(special_rows)
    faults.raise_any()
    return standard_deck(cards, specials)


def _grids(data: bytes) -> list[Grid]:
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(phrase("sheet.too_big", limit=MAX_FILE_BYTES))
    if data.startswith(_OLD_OFFICE):
        raise BadInput(phrase("sheet.xls"))
    if data.startswith(_ZIP):
        from burgernight.games.cards.sheets.from_xlsx import xlsx_grids

        grids = xlsx_grids(data)
    else:
        grids = [csv_grid(data)]
    if not any(grid.rows for grid in grids):
        raise BadInput(phrase("sheet.empty"))
    grids = [grid for grid in grids if any(map(is_header, grid.rows.values()))]
    if not grids:
        raise BadInput(phrase("sheet.header.none", choices=", ".join(COLUMNS)))
    return grids


def _read_cards(rows: list[Row], faults: Faults) -> list[Card]:
    copies = [row.whole("Copies", 1, d.MAX_COPIES, 1) or 1 for row in rows]
    if sum(copies) > d.MAX_CARDS:
        raise BadInput(phrase("sheet.many_cards", count=sum(copies), limit=d.MAX_CARDS))
    if sum(copies) < d.MIN_CARDS:
        faults.add(phrase("sheet.few_cards", count=sum(copies), limit=d.MIN_CARDS))
    kinds = _read_kinds(rows)
    supply = Counter(kind for kind, count in zip(kinds, copies, strict=True) if kind for _ in range(count))
    # The cap keeps the search for suggestions quick, in a file that is refused anyway.
    pantry = Pantry(kind for kind, _ in supply.most_common(4 * d.MAX_KINDS))
    recipes = [_read_recipe(row, pantry) if supply else None for row in rows]
    slips = _check_kinds(rows, kinds, supply, {kind for recipe in recipes for kind in recipe or ()})
    cards = []
    for row, kind, order, recipe, count in zip(rows, kinds, _read_orders(rows, recipes), recipes, copies, strict=True):
        track, value = _read_track(row), row.whole("Value", 0, d.MAX_VALUE)
        if kind and recipe:
            _check_supply(row, kind, recipe, supply + slips)
        if kind and order and recipe and track is not None and value is not None:
            cards += [Card(kind, track, order, recipe, value)] * count
    return cards


def _read_kinds(rows: list[Row]) -> list[str | None]:
    spelling: dict[str, str] = {}
    kinds: list[str | None] = []
    for row in rows:
        name = row.name("Ingredient")
        if name and SEPARATOR.search(name):
            row.fault("Ingredient", phrase("sheet.kind.list", text=quote(name)))
            name = None
        # Lowered by itself, a Turkish İ would become two characters.
        kinds.append(name and spelling.setdefault(key_of(name), name.replace("İ", "i").lower()))
    return kinds


def _check_kinds(rows: list[Row], kinds: list[str | None], supply: Counter[str], used: set[str]) -> Counter[str]:
    """Returns how many cards of each kind seem to be misspelt."""
    slips: Counter[str] = Counter()
    ranked = [kind for kind, _ in supply.most_common()]
    meant_by = {}
    for rank, name in enumerate(ranked[:MOST_SUGGESTIONS]):
        others = [other for at, other in enumerate(ranked[: d.MAX_KINDS]) if other in used or at < rank]
        if name not in used and (meant := closest(name, others, _LIKE_A_SLIP)):
            meant_by[name] = meant
    too_many = set([kind for kind in ranked if kind not in meant_by][d.MAX_KINDS :])
    for row, kind in zip(rows, kinds, strict=True):
        if kind in meant_by:
            slips[meant_by[kind]] += 1
            row.fault("Ingredient", phrase("sheet.kind.slip", text=quote(kind), meant=repr(meant_by[kind])))
        elif kind in too_many:
            row.fault("Ingredient", phrase("sheet.kind.many", text=quote(kind), limit=d.MAX_KINDS))
    return slips


def _read_recipe(row: Row, pantry: Pantry) -> list[str] | None:
    text = row.required("Recipe", phrase("sheet.wanted.recipe"))
    try:
        return None if text is None else pantry.read(text)
    except BadInput as error:
        for problem in error.reason["faults"]:
            row.fault("Recipe", problem)
        return None


def _check_supply(row: Row, own_kind: str, recipe: list[str], supply: Counter[str]) -> None:
    for kind, needed in Counter(recipe).items():
        # While a card lies as an Order, its own Ingredient is face down.
        others = supply[kind] - (kind == own_kind)
        if needed > others:
            row.fault("Recipe", phrase("sheet.recipe.short", needed=needed, text=quote(kind), supply=others))


def _read_orders(rows: list[Row], recipes: list[list[str] | None]) -> list[str | None]:
    """Where no Order has a name, each recipe gets a number."""
    if not any(row.text("Order") for row in rows):
        dishes = [(len(recipe or ()), *sorted(recipe or ())) for recipe in recipes]
        numbers = {dish: number for number, dish in enumerate(sorted(set(dishes)), 1)}
        return [f"Burger {numbers[dish]}" for dish in dishes]
    spelling: dict[str, str] = {}
    for row in rows:
        if "Order" not in row.header:
            row.fault("Order", phrase("sheet.unnamed_order"))
    return [name and spelling.setdefault(key_of(name), name) for name in (row.name("Order") for row in rows)]


def _read_track(row: Row) -> int | None:
    text = row.text("Track")
    if text.lower() in _NO_TRACK_WORDS or whole_number(text) == 0:
        return d.NO_TRACK
    return row.whole("Track", 1, d.TRACKS, d.NO_TRACK)


def _read_specials(rows: list[Row]) -> list[Special]:
    specials: dict[str, Special] = {}
    first_rows: dict[str, int] = {}
    for row in rows:
        name, effect = row.name("Special"), _read_effect(row)
        amount, copies = row.whole("Amount", 1, d.MAX_AMOUNT, 1), row.whole("Copies", 1, d.MAX_COPIES, 1)
        if effect is not None and effect in d.EFFECTS_WITHOUT_AMOUNT and amount not in (1, None):
            row.fault("Amount", phrase("sheet.special.no_amount", text=repr(d.EFFECTS[effect])))
        elif name and effect is not None and amount and copies:
            key = key_of(name)
            known = specials.get(key) or Special(name, effect, amount, 0)
            first_row = first_rows.setdefault(key, row.number)
            specials[key] = Special(known.name, known.effect, known.amount, known.copies + copies)
            if (known.effect, known.amount) != (effect, amount):
                column = "Effect" if known.effect != effect else "Amount"
                row.fault(column, phrase("sheet.special.differs", text=quote(name), heading=column, row=first_row))
            elif known.copies <= d.MAX_COPIES < known.copies + copies:
                row.fault("Special", phrase("sheet.special.copies", text=quote(name), limit=d.MAX_COPIES))
            elif not known.copies and len(specials) == d.MAX_SPECIAL_KINDS + 1:
                row.fault("Special", phrase("sheet.special.many", text=quote(name), limit=d.MAX_SPECIAL_KINDS))
    return list(specials.values())


def _read_effect(row: Row) -> int | None:
    choices = ", ".join(d.EFFECTS)
    text = row.required("Effect", phrase("sheet.wanted.effect", choices=choices))
    effect = None if text is None else _EFFECT_BY_KEY.get(key_of(text))
    if text is not None and effect is None:
        meant = closest(text[:30], d.EFFECTS)
        key = "sheet.effect.slip" if meant else "sheet.effect.unknown"
        row.fault("Effect", phrase(key, text=quote(text), meant=repr(meant), choices=choices))
    return effect
