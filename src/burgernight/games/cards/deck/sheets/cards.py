"""From a sheet's rows to two-sided cards and Specials, with every fault noted."""

from collections import Counter
from itertools import islice
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.players import is_taken
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck import contents as d
from burgernight.games.cards.deck.contents import Card, SpecialCard
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.grid import cell_at
from burgernight.games.cards.deck.sheets.recipes import SEPARATOR, Pantry
from burgernight.games.cards.deck.sheets.rows import Row, name_rows
from burgernight.games.cards.deck.sheets.words import MOST_SUGGESTIONS, closest, key_of, whole_number

_NO_TRACK_WORDS: Final = ("none", "no", "n/a", "brak")
_TICKS: Final = ("x", "✓", "✔", "yes", "true", "tak")
_LIKE_A_SLIP: Final = 0.74
_EFFECT_BY_KEY: Final = {key_of(effect): effect for effect in d.EFFECT_NAMES}


def read_cards(rows: list[Row], faults: Faults) -> list[Card]:
    copies = [row.whole("Copies", 0, d.MAX_COPIES, 1) or 1 for row in rows]
    if sum(copies) > d.MAX_CARDS:
        raise BadInput(phrase("sheet.many_cards", count=sum(copies), limit=d.MAX_CARDS))
    if sum(copies) < d.MIN_CARDS:
        faults.add(phrase("sheet.few_cards", count=sum(copies), limit=d.MIN_CARDS))
    _check_amounts(rows)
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
    twins = {kind for rank, kind in enumerate(ranked[: d.MAX_KINDS]) if is_taken(kind, ranked[:rank])}
    too_many = set([kind for kind in ranked if kind not in meant_by][d.MAX_KINDS :])
    for row, kind in zip(rows, kinds, strict=True):
        if kind in meant_by:
            slips[meant_by[kind]] += 1
            row.fault("Ingredient", phrase("sheet.kind.slip", text=quote(kind), meant=repr(meant_by[kind])))
        elif kind in twins:
            row.fault("Ingredient", phrase("sheet.look_alike", text=quote(kind)))
        elif kind in too_many:
            row.fault("Ingredient", phrase("sheet.kind.many", text=quote(kind), limit=d.MAX_KINDS))
    return slips


def _check_amounts(rows: list[Row]) -> None:
    """Beside Specials, a card's Amount may be meant as its copies or be left over."""
    filled = [row for row in rows if row.text("Amount") and not row.is_special]
    doubtful = [row for row in filled if not row.text("Copies") and (whole_number(row.text("Amount")) or 0) > 1]
    if doubtful:
        doubtful[0].fault("Amount", phrase("sheet.amount_of_cards"))
    else:
        name_rows("sheet.unused.amounts", filled)


def _read_recipe(row: Row, pantry: Pantry) -> list[str] | None:
    if row.header.kinds:
        parts = [_read_count(row, index, pantry) for index in row.header.kinds]
    else:
        more = [row.with_column("Recipe", index) for index in row.header.more_recipe if cell_at(row.cells, index)]
        parts = [_read_listed(cell, pantry) for cell in ([row, *more] if row.text("Recipe") or not more else more)]
    if None in parts:
        return None
    recipe = [kind for part in parts for kind in part or ()]
    if not 1 <= len(recipe) <= d.MAX_RECIPE:
        row.fault("Recipe", phrase("sheet.recipe.size", limit=d.MAX_RECIPE))
        return None
    return recipe


def _read_listed(row: Row, pantry: Pantry) -> list[str] | None:
    text = row.required("Recipe", phrase("sheet.wanted.recipe"))
    try:
        return None if text is None else pantry.read(text)
    except BadInput as error:
        for problem in error.reason["faults"]:
            row.fault("Recipe", problem)
        return None


def _read_count(row: Row, index: int, pantry: Pantry) -> list[str] | None:
    """From a column that is headed with a kind."""
    cell, name = row.with_column("Recipe", index), row.header.kinds[index]
    count = 1 if cell.text("Recipe").lower() in _TICKS else cell.whole("Recipe", 0, d.MAX_RECIPE, 0)
    if not count:
        return None if count is None else []
    if kind := pantry.kind_named(name):
        return [kind] * count
    cell.fault("Recipe", phrase("sheet.recipe.unknown", text=quote(name)))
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
        if "Order" not in row.columns:
            row.fault("Order", phrase("sheet.unnamed_order"))
    return [name and spelling.setdefault(key_of(name), name) for name in (row.name("Order") for row in rows)]


def _read_track(row: Row) -> int | None:
    text = row.text("Track")
    if text.lower() in _NO_TRACK_WORDS or whole_number(text) == 0:
        return d.NO_TRACK
    return row.whole("Track", 1, d.TRACKS, d.NO_TRACK)


def read_specials(rows: list[Row]) -> list[SpecialCard]:
    specials: dict[str, SpecialCard] = {}
    first_rows: dict[str, int] = {}
    for row in rows:
        name, effect = row.name("Special"), _read_effect(row)
        amount, copies = row.whole("Amount", 1, d.MAX_AMOUNT, 1), row.whole("Copies", 0, d.MAX_COPIES, 1)
        if effect is not None and effect in d.EFFECTS_WITHOUT_AMOUNT and amount not in (1, None):
            row.fault("Amount", phrase("sheet.special.no_amount", text=repr(effect)))
        elif name and effect is not None and amount and copies:
            key = key_of(name)
            earlier = [special.name for special in islice(specials.values(), d.MAX_SPECIAL_KINDS)]
            known = specials.get(key) or SpecialCard(name, effect, amount, 0)
            first_row = first_rows.setdefault(key, row.number)
            specials[key] = SpecialCard(known.name, known.effect, known.amount, known.copies + copies)
            if (known.effect, known.amount) != (effect, amount):
                column = "Effect" if known.effect != effect else "Amount"
                row.fault(column, phrase("sheet.special.differs", text=quote(name), heading=column, row=first_row))
            elif known.copies <= d.MAX_COPIES < known.copies + copies:
                row.fault("Special", phrase("sheet.special.copies", text=quote(name), limit=d.MAX_COPIES))
            elif not known.copies and len(specials) == d.MAX_SPECIAL_KINDS + 1:
                row.fault("Special", phrase("sheet.special.many", text=quote(name), limit=d.MAX_SPECIAL_KINDS))
            elif not known.copies and is_taken(name, earlier):
                row.fault("Special", phrase("sheet.look_alike", text=quote(name)))
    return list(specials.values())


def names_an_effect(row: Row) -> bool:
    return closest(row.text("Effect")[:30], d.EFFECT_NAMES, _LIKE_A_SLIP) is not None


def _read_effect(row: Row) -> str | None:
    choices = ", ".join(d.EFFECT_NAMES)
    text = row.required("Effect", phrase("sheet.wanted.effect", choices=choices))
    effect = None if text is None else _EFFECT_BY_KEY.get(key_of(text))
    if text is not None and effect is None:
        meant = closest(text[:30], d.EFFECT_NAMES)
        key = "sheet.effect.slip" if meant else "sheet.effect.unknown"
        row.fault("Effect", phrase(key, text=quote(text), meant=repr(meant), choices=choices))
    return effect
