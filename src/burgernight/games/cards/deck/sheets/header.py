"""What each column of a table holds, going by its heading and by the cells under it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Final

from burgernight.core.look import is_emoji
from burgernight.core.players import MAX_NAME_LENGTH
from burgernight.core.text import phrase, quote
from burgernight.games.cards.deck.contents import MAX_KINDS, MAX_RECIPE, MIN_CARDS
from burgernight.games.cards.deck.sheets.columns import (
    CARD_COLUMNS,
    COLUMNS,
    SPECIAL_COLUMNS,
    column_named,
    is_title_heading,
    names_a_file,
    pictured_column,
)
from burgernight.games.cards.deck.sheets.faults import Faults
from burgernight.games.cards.deck.sheets.grid import MAX_CELL_LENGTH, Unusable, cell_at, column_letter
from burgernight.games.cards.deck.sheets.recipes import Pantry
from burgernight.games.cards.deck.sheets.words import closest, key_of, whole_number

_LIKE_A_HEADING: Final = 0.72
_CELLS_TO_TRY: Final = 100


@dataclass
class Header:
    headings: list[str]
    columns: dict[str, int] = field(default_factory=dict)
    # Columns with no heading in which a recipe goes on, as when its commas were not quoted.
    more_recipe: list[int] = field(default_factory=list)
    # In place of a Recipe: columns that each count one kind of Ingredient.
    kinds: dict[int, str] = field(default_factory=dict)
    running_numbers: int | None = None
    # Columns of pictures, each with the column that names what they show, or "" if that is left open.
    pictures: dict[int, str] = field(default_factory=dict)
    title: int | None = None

    def used(self) -> set[int]:
        title = [] if self.title is None else [self.title]
        return {*self.columns.values(), *self.more_recipe, *self.kinds, *self.pictures, *title}

    def free(self) -> list[tuple[int, str]]:
        used = {*self.used(), self.running_numbers}
        return [(index, text) for index, text in enumerate(self.headings) if text and index not in used]

    def cells(self, column: str, body: list[list[str]]) -> list[str]:
        """Those that are not empty."""
        return _filled(body, self.columns[column]) if column in self.columns else []


def read_header(
    cells: list[str], body: list[list[str]], placed: Collection[int], sheet: str, number: int, faults: Faults
) -> Header:
    """`placed` are the columns in which a workbook has images."""
    header = Header(cells)
    columns = header.columns
    find_pictures(header, body, placed)
    for index, text in enumerate(cells):
        column = None if index in header.pictures else column_named(text)
        if column and columns.setdefault(column, index) != index:
            problem = phrase("sheet.header.twice", letter=column_letter(columns[column]), heading=column)
            faults.add(problem, sheet, number, index, column)
    _find_names(header)
    _find_title(header, body)
    _find_copies(header, body)
    kinds = list(dict.fromkeys(text.lower()[:MAX_NAME_LENGTH] for text in header.cells("Ingredient", body)))
    pantry = Pantry(kinds[: 4 * MAX_KINDS])
    if "Recipe" in columns:
        _find_more_recipe(header, body, pantry)
    else:
        header.kinds = {index: kind for index, text in header.free() if (kind := pantry.kind_named(text))}
    missing = [column for column in COLUMNS if column not in columns and not (column == "Recipe" and header.kinds)]
    uncounted = [kind for kind in kinds[:MAX_KINDS] if header.kinds and kind not in header.kinds.values()]
    for index, text in header.free():
        if column_named(text) or column_named(text, loosely=True):
            continue
        if meant := closest(text[: 2 * MAX_NAME_LENGTH], [*missing, *uncounted], _LIKE_A_HEADING):
            faults.add(phrase("sheet.header.slip", text=quote(text), heading=meant), sheet, number, index, meant)
            if meant in missing:
                missing.remove(meant)
                columns[meant] = index
    for group, optional in ((CARD_COLUMNS, "Order"), (SPECIAL_COLUMNS, "Amount")):
        for column in missing:
            if column in group and column != optional and any(other in columns for other in group):
                faults.add(phrase("sheet.header.lacks", heading=column), sheet, number)
    return header


def find_pictures(header: Header, body: list[list[str]], placed: Collection[int]) -> None:
    """A column that only describes pictures in words is its owner's own."""
    for index, text in header.free():
        if (shown := pictured_column(text)) is not None:
            cells = _filled(body, index)
            if (
                index in placed
                or not cells
                or any(is_emoji(c) or names_a_file(c) or isinstance(c, Unusable) for c in cells)
            ):
                header.pictures[index] = shown


def _find_title(header: Header, body: list[list[str]]) -> None:
    """A mere Title that differs from row to row is the cards' own."""
    for index, text in header.free():
        says_whose = len(text.split()) > 1
        if is_title_heading(text) and (says_whose or len(set(map(key_of, _filled(body, index)))) == 1):
            header.title = index
            return


def _find_names(header: Header) -> None:
    """One column may name both the Orders and the Specials."""
    index = next((index for index, text in header.free() if column_named(text, loosely=True) == "Name"), None)
    for column, beside in (("Order", "Ingredient"), ("Special", "Effect")):
        if index is not None and beside in header.columns:
            header.columns.setdefault(column, index)


def _find_copies(header: Header, body: list[list[str]]) -> None:
    columns = header.columns
    cards = [row for row in body if "Ingredient" in columns and cell_at(row, columns["Ingredient"])]
    # Without a Special to belong to, an Amount can only be one of cards.
    amount = columns.get("Amount") if cards and not header.cells("Effect", body) else None
    candidates = [columns.pop("Copies")] if "Copies" in columns else []
    candidates += [index for index, text in header.free() if column_named(text, loosely=True) == "Copies"]
    if amount is not None and any((whole_number(text) or 0) > 1 for text in _filled(cards, amount)):
        candidates.append(amount)
    for index in candidates:
        if not _are_running_numbers(header.headings[index], _filled(cards, index)):
            columns["Copies"] = index
            break
        header.running_numbers = index
    if amount is not None and (amount in (columns.get("Copies"), header.running_numbers) or "Effect" not in columns):
        del columns["Amount"]


def _are_running_numbers(heading: str, cells: list[str]) -> bool:
    """Rows may have been sorted or deleted since they were numbered, but no number comes twice."""
    numbers = [whole_number(text) for text in cells]
    if key_of(heading) == "copies" or None in numbers or len(set(numbers)) < len(numbers):
        return False
    from_one = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    return len(numbers) >= MIN_CARDS or (from_one and column_named(heading) != "Copies")


def _find_more_recipe(header: Header, body: list[list[str]], pantry: Pantry) -> None:
    """A column of notes may lack a heading too, so most of its cells must name Ingredients."""
    start = header.columns["Recipe"] + 1
    for index in range(start, start + MAX_RECIPE):
        cells = [text[:MAX_CELL_LENGTH] for text in _filled(body, index)[:_CELLS_TO_TRY]]
        if cell_at(header.headings, index) or 2 * sum(map(pantry.knows, cells)) < len(cells):
            return
        header.more_recipe.append(index)


def _filled(body: list[list[str]], index: int) -> list[str]:
    return [text for row in body if (text := cell_at(row, index))]
