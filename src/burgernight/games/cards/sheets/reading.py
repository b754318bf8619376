"""From the bytes of a spreadsheet to a checked deck, or to a list of all its faults."""

from collections import Counter
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.games.cards import deck as d
from burgernight.games.cards.deck import Card, Deck, Special
from burgernight.games.cards.sheets.columns import CARD_COLUMNS, COLUMNS, SPECIAL_COLUMNS, is_header
from burgernight.games.cards.sheets.from_csv import csv_grid
from burgernight.games.cards.sheets.grid import MAX_FILE_BYTES, SAVE_AS, Grid
from burgernight.games.cards.sheets.identity import standard_deck
from burgernight.games.cards.sheets.recipes import SEPARATOR, Pantry
from burgernight.games.cards.sheets.rows import Faults, Row, rows_of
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
                row.fault(column, "This row has both a two-sided card and a Special. Give each a row of its own.")
            if is_card or is_special:
                (card_rows if is_card else special_rows).append(row)
    for rows, what in ((card_rows, "cards"), (special_rows, "Specials")):
        sheets = list(dict.fromkeys(row.sheet for row in rows))
        if len(sheets) > 1:
            raise BadInput(f"Sheets {quote(sheets[0])} and {quote(sheets[1])} both list {what}. Hide or delete one.")
    cards, specials = _read_cards(card_rows, faults), _read_specials(special_rows)
    faults.raise_any()
    return standard_deck(cards, specials)


def _grids(data: bytes) -> list[Grid]:
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    if data.startswith(_OLD_OFFICE):
        raise BadInput(f"This is an old Excel file (.xls), or one with a password. {SAVE_AS}")
    if data.startswith(_ZIP):
        from burgernight.games.cards.sheets.from_xlsx import xlsx_grids

        grids = xlsx_grids(data)
    else:
        grids = [csv_grid(data)]
    if not any(grid.rows for grid in grids):
        raise BadInput("The file is empty.")
    grids = [grid for grid in grids if any(map(is_header, grid.rows.values()))]
    if not grids:
        raise BadInput(f"There is no header. Above the cards, put a row with these headings: {', '.join(COLUMNS)}.")
    return grids


def _read_cards(rows: list[Row], faults: Faults) -> list[Card]:
    copies = [row.whole("Copies", 1, d.MAX_COPIES, 1) or 1 for row in rows]
    if sum(copies) > d.MAX_CARDS:
        raise BadInput(f"The deck has {sum(copies):,} two-sided cards, more than the limit of {d.MAX_CARDS:,}.")
    if sum(copies) < d.MIN_CARDS:
        faults.add(f"A deck needs at least {d.MIN_CARDS} two-sided cards, and this one has {sum(copies)}.")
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
            row.fault("Ingredient", f"A card has one Ingredient, but {quote(name)} reads as a list.")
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
            row.fault("Ingredient", f"No recipe uses {quote(kind)}. Did you mean {meant_by[kind]!r}?")
        elif kind in too_many:
            row.fault("Ingredient", f"{quote(kind)} is past the limit of {d.MAX_KINDS} kinds of Ingredient.")
    return slips


def _read_recipe(row: Row, pantry: Pantry) -> list[str] | None:
    text = row.required("Recipe", "the Order's Ingredients, such as: patty, cheese")
    try:
        return None if text is None else pantry.read(text)
    except BadInput as error:
        for problem in str(error).split("\n"):
            row.fault("Recipe", problem)
        return None


def _check_supply(row: Row, own_kind: str, recipe: list[str], supply: Counter[str]) -> None:
    for kind, needed in Counter(recipe).items():
        # While a card lies as an Order, its own Ingredient is face down.
        others = supply[kind] - (kind == own_kind)
        if needed > others:
            shortage = f"it needs {needed} of {quote(kind)}, and the other cards have {others}"
            row.fault("Recipe", f"This Order can never be filled: {shortage}.")


def _read_orders(rows: list[Row], recipes: list[list[str] | None]) -> list[str | None]:
    """Where no Order has a name, each recipe gets a number."""
    if not any(row.text("Order") for row in rows):
        dishes = [(len(recipe or ()), *sorted(recipe or ())) for recipe in recipes]
        numbers = {dish: number for number, dish in enumerate(sorted(set(dishes)), 1)}
        return [f"Burger {numbers[dish]}" for dish in dishes]
    spelling: dict[str, str] = {}
    for row in rows:
        if "Order" not in row.header:
            row.fault("Order", "Other Orders have names, so this one needs one too.")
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
            row.fault("Amount", f"The effect {d.EFFECTS[effect]!r} has no amount. Leave this empty.")
        elif name and effect is not None and amount and copies:
            key = key_of(name)
            known = specials.get(key) or Special(name, effect, amount, 0)
            first_row = first_rows.setdefault(key, row.number)
            specials[key] = Special(known.name, known.effect, known.amount, known.copies + copies)
            if (known.effect, known.amount) != (effect, amount):
                column = "Effect" if known.effect != effect else "Amount"
                row.fault(
                    column, f"{quote(name)} has another {column} in row {first_row}. Make them agree, or rename one."
                )
            elif known.copies <= d.MAX_COPIES < known.copies + copies:
                row.fault("Special", f"{quote(name)} has more than the limit of {d.MAX_COPIES} copies.")
            elif not known.copies and len(specials) == d.MAX_SPECIAL_KINDS + 1:
                row.fault("Special", f"{quote(name)} is past the limit of {d.MAX_SPECIAL_KINDS} different Specials.")
    return list(specials.values())


def _read_effect(row: Row) -> int | None:
    choices = ", ".join(d.EFFECTS)
    text = row.required("Effect", f"one of: {choices}")
    effect = None if text is None else _EFFECT_BY_KEY.get(key_of(text))
    if text is not None and effect is None:
        meant = closest(text[:30], d.EFFECTS)
        advice = f"Did you mean {meant!r}?" if meant else f"The effects are: {choices}."
        row.fault("Effect", f"{quote(text)} is no effect. {advice}")
    return effect
