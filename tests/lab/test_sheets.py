"""Decks as people save them."""

import csv
import datetime
import io
import random
import zipfile

import pytest
from openpyxl import load_workbook

from burgernight.core.errors import BadInput
from burgernight.core.game import MAX_DECK_FILE_BYTES
from burgernight.games.cards.deck.bundled import bundled_deck
from burgernight.games.cards.deck.contents import EFFECT_NAMES, deck_from_json
from burgernight.games.cards.deck.sheets import fingerprint, read_sheet, write_csv, write_xlsx
from tests.lab import decks
from tests.lab.decks import (
    AMOUNT,
    COPIES,
    EFFECT,
    INGREDIENT,
    ORDER,
    RECIPE,
    SPECIAL,
    TRACK,
    VALUE,
    as_csv,
    as_xlsx,
    deck_of,
    edited,
    renamed,
    rows,
)

HEADER, *BODY = rows()
DECK = deck_of(rows()).to_json()


def faults(data):
    with pytest.raises(BadInput) as refused:
        read_sheet(data)
    return str(refused.value).split("\n")


def repacked(data, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return saved.getvalue()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_first_format_still_opens_with_its_fingerprint(suffix):
    deck = read_sheet(decks.SAMPLE.with_suffix(suffix).read_bytes())
    assert (len(deck.cards), fingerprint(deck)) == (40, decks.FINGERPRINT)
    assert {"ingredient": "patty", "track": None, "order": "Plain", "recipe": ["patty", "cheese"], "value": 2} in DECK[
        "cards"
    ]
    assert deck.to_json()["specials"][-1] == {"name": "Tip Jar", "effect": "bonus", "amount": 2, "copies": 2}


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_the_bundled_deck_comes_back_exactly(write):
    assert read_sheet(write(bundled_deck())).to_json() == bundled_deck().to_json()


def test_bundled_names_keep_their_spelling_in_a_changed_deck():
    table = list(csv.reader(write_csv(bundled_deck()).decode("utf-8-sig").upper().replace("'", "’").splitlines()))
    table[1][VALUE] = "77"
    deck, bundled = deck_of(table), bundled_deck()
    assert fingerprint(deck) != fingerprint(bundled)
    assert deck.kinds == bundled.kinds
    assert {card.order for card in deck.cards} == {card.order for card in bundled.cards}
    assert {special.name for special in deck.specials} == {special.name for special in bundled.specials}


SAME = {
    "semicolons": as_csv(rows(), ";"),
    "tabs in UTF-16": as_csv(rows(), "\t", "utf-16"),
    "bars": as_csv(rows(), "|"),
    "sep line": as_csv(rows(), "~", "utf-8-sig", "sep=~\r\n"),
    "stale sep line": as_csv(rows(), ";", before="sep=,\n"),
    "old Mac": as_csv(rows(), ending="\r"),
    "title": as_csv(rows(), ";", before="My deck, by Ann, 2024, draft\n\n"),
    "in a Markdown fence": as_csv([["```csv"], *rows(), ["```"]]),
    "rows reversed": as_csv([HEADER, *BODY[::-1]]),
    "header sorted into the rows": as_csv(sorted(rows())),
    "columns reversed": as_csv([row[::-1] for row in rows()]),
    "padding and gaps": as_csv(
        [padded for row in rows() for padded in ([f" {cell}\xa0" for cell in row], [], [""] * 9)]
    ),
    "notes and a total": as_csv([*([*row, "Notes"] for row in rows()), ["# a remark"], ["Total", "", "", "", 160]]),
    "Polish headings": as_csv(
        [["Składnik", "Tor", "Zamówienie", "Przepis", "Wartość ($)", *HEADER[5:]], *BODY], ";", "cp1250"
    ),
    "two tables": as_csv([*(row[:5] for row in rows()[:41]), [], HEADER[5:], *(row[5:] for row in BODY[40:])]),
    "two sheets and notes": as_xlsx([["Notes"]], rows()[:41], [HEADER, *BODY[40:]]),
    "a hidden copy": as_xlsx(rows(), rows(), change=lambda book: setattr(book["S2"], "sheet_state", "hidden")),
    "merged cells": as_xlsx(edited((45, SPECIAL, "")), change=lambda book: book["S1"].merge_cells("F44:F45")),
    "a formula's result": repacked(
        as_xlsx(edited((2, VALUE, 12345))),
        lambda xml: xml.replace(b"<v>12345</v>", b"<f>1+1</f><v>1.9999999999999998</v>"),
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_deck_however_it_was_saved(form):
    assert read_sheet(SAME[form]).to_json() == DECK


def test_letter_case_does_not_change_the_fingerprint():
    assert fingerprint(read_sheet(as_csv(rows()).upper())) == decks.FINGERPRINT


@pytest.mark.parametrize(
    "edit",
    [
        (2, INGREDIENT, "bacon"),
        (2, TRACK, 1),
        (2, ORDER, "X"),
        (2, RECIPE, "patty"),
        (2, VALUE, 3),
        (2, COPIES, 2),
        (42, SPECIAL, "X"),
        (42, EFFECT, "draw"),
        (42, AMOUNT, 2),
        (42, COPIES, 4),
    ],
)
def test_every_cell_counts_in_the_fingerprint(edit):
    assert fingerprint(deck_of(edited(edit))) != decks.FINGERPRINT


@pytest.mark.parametrize("value", ["$4", "4$", "4,0", "4.00", "$ 4.00", "4 zł", "4,-", "４", "'4", "4 dollars"])
def test_ways_to_write_a_value(value):
    assert deck_of(edited((4, VALUE, value))).to_json() == DECK


@pytest.mark.parametrize(
    "recipe",
    [
        "cheese, patty, patty",
        "2x patty + cheese",
        "2 patties and cheese",
        "Patty x2; Cheese",
        "patty (2), cheese,",
        "cheese 2 patties",
        "patty patty cheese",
        "double patty with cheese.",
        "2 × patty\n1 × cheese",
        "patty/patty/cheese",
    ],
)
def test_ways_to_write_a_recipe(recipe):
    assert deck_of(edited((4, RECIPE, recipe))).to_json() == DECK


def test_kinds_of_ones_own_in_a_windows_code_page():
    table = renamed(lettuce="Sałata", cheese="żółty ser", bacon="mac and cheese")
    table[2][RECIPE] = "zolty ser salata"
    deck = read_sheet(as_csv(table, ";", "cp1250"))
    assert deck.kinds == ["mac and cheese", "patty", "sałata", "żółty ser"]
    assert {tuple(card.recipe) for card in deck.cards if card.order == "Green"} == {("sałata", "żółty ser")}


def test_orders_without_names_are_numbered_by_recipe():
    deck = deck_of([row[:ORDER] + row[ORDER + 1 :] for row in rows()])
    assert len({(card.order, tuple(card.recipe)) for card in deck.cards}) == len({c.order for c in deck.cards}) == 5


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_all_faults_come_at_once_by_row_and_column(save):
    table = edited(
        (2, INGREDIENT, "letuce"),
        (2, VALUE, "2,5"),
        (3, TRACK, "5"),
        (4, RECIPE, "2x paty, bun, caviar"),
        (5, RECIPE, "10 bacon"),
        (6, ORDER, ""),
        (7, SPECIAL, "Oops"),
        (8, RECIPE, "11 patties"),
        (9, VALUE, "-3"),
        (42, EFFECT, "substitue"),
        (43, AMOUNT, "2"),
        (45, AMOUNT, "3"),
    )
    assert [fault for fault in faults(save(table)) if not fault.startswith("Row 7, column G")] == [
        "Row 2, column A (Ingredient): No recipe uses 'letuce'. Did you mean 'lettuce'?",
        "Row 2, column E (Value): This must be a whole number from 0 to 99, not '2,5'.",
        "Row 3, column B (Track): This must be a whole number from 1 to 4, not '5'.",
        "Row 4, column D (Recipe): No card has the Ingredient 'caviar', so this Order can never be filled.",
        "Row 4, column D (Recipe): No card has the Ingredient 'paty'. Did you mean 'patty'?",
        "Row 4, column D (Recipe): No card is a bun, so this Order can never be filled. "
        "Leave the bun out, or add bun cards.",
        "Row 5, column D (Recipe): This Order can never be filled: it needs 10 of 'bacon', and the other cards have 9.",
        "Row 6, column C (Order): This is empty. It needs the name of the Order.",
        "Row 7, column F (Special): This row has both a two-sided card and a Special. Give each a row of its own.",
        "Row 8, column D (Recipe): This Order can never be filled: a recipe has 1 to 10 Ingredients.",
        "Row 9, column E (Value): This must be a whole number from 0 to 99, not '-3'.",
        "Row 42, column G (Effect): 'substitue' is no effect. Did you mean 'substitute'?",
        "Row 43, column H (Amount): The effect 'third-action' has no amount. Leave this empty.",
        "Row 45, column H (Amount): 'Tip Jar' has another Amount in row 44. Make them agree, or rename one.",
    ]


def archive(name):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as new:
        new.writestr(name, "")
    return saved.getvalue()


REFUSED = {
    "The file is empty": b"\xef\xbb\xbf\n,,\n",
    "There is no header": as_csv(BODY),
    "Row 1: The header has no column 'Track'": as_csv([row[:1] + row[2:] for row in rows()]),
    "Row 1, column I (Copies): 'Copys' is no heading": as_csv(edited((1, COPIES, "Copys"))),
    "Row 1, column J (Value): Column E is the Value already": as_csv([[*HEADER, "Price"], *BODY]),
    "Row 46: a quotation mark is never closed": as_csv(rows()) + b'patty,1,"Cut',
    "Row 2, column C (Order): The spreadsheet has turned this into a date": as_xlsx(
        edited((2, ORDER, datetime.date(2024, 7, 11)))
    ),
    "Row 2, column B (Track): This formula has no saved result": as_xlsx(edited((2, TRACK, "=1+1"))),
    "Row 2, column B (Track): This cell shows a spreadsheet's error": as_xlsx(edited((2, TRACK, "#REF!"))),
    "Sheet 'S2', row 2, column G (Effect)": as_xlsx(rows()[:41], [HEADER, [*[""] * 5, "Fly", "fly"]]),
    "Sheets 'S1' and 'S2' both list cards": as_xlsx(rows(), rows()),
    "old Excel file": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "OpenDocument": archive("content.xml"),
    "not an Excel workbook": archive("word/document.xml"),
    "damaged or cut off": as_xlsx(rows())[:2000],
    "not a spreadsheet": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "at least 20 two-sided cards, and this one has 10": as_csv([HEADER, *[["a", "", "A", "a", 1]] * 10]),
    "limit of 2,000,000 bytes": bytes(MAX_DECK_FILE_BYTES + 1),
    "limit of 8,000,000 bytes": repacked(as_xlsx(rows()), lambda xml: xml + b" " * 8_000_000),
    "limit of 500,000 XML tags": repacked(as_xlsx(rows()), lambda xml: xml + b"<c/>" * 500_000),
    "limit of 50 times": as_csv([HEADER] * 51),
    "limit of 5,000 rows": b"a\n" * 5001,
    "limit of row 50,000": repacked(as_xlsx(rows()), lambda xml: xml.replace(b'<row r="45"', b'<row r="999999999"')),
    "1,040 two-sided cards, more than the limit of 1,000": as_csv([HEADER, *BODY[:40] * 26]),
    "limit of 16 kinds": as_csv([HEADER, *([chr(97 + n), "", "A", chr(97 + n), 1] for n in [*range(17)] * 2)]),
    "limit of 32 different Specials": as_csv([*rows(), *([*[""] * 5, f"S{n}", "draw"] for n in range(30))]),
    "limit of 100 copies": as_csv(edited((44, COPIES, 100))),
    "limit of 500 characters": as_csv(edited((2, RECIPE, "patty " * 100))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    assert cause in faults(REFUSED[cause])[0]


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2", "@SUM(A1)"])
def test_exported_text_is_never_a_formula(name):
    deck = deck_of(renamed(Plain=name, bacon=f"{name[0].replace('+', '=')}b"))
    assert name in {card.order for card in deck.cards}
    cells = [cell for row in csv.reader(write_csv(deck).decode("utf-8-sig").splitlines()) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    book = load_workbook(io.BytesIO(write_xlsx(deck)))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert read_sheet(write_csv(deck)).to_json() == read_sheet(write_xlsx(deck)).to_json() == deck.to_json()


def test_the_workbook_offers_choices_and_help():
    book = load_workbook(io.BytesIO(write_xlsx(deck_of(rows()))))
    rules = {rule.promptTitle: rule for rule in book["Deck"].data_validations.dataValidation}
    assert rules["Effect"].formula1.strip('"').split(",") == EFFECT_NAMES
    kinds = book["Help"][rules["Ingredient"].formula1.removeprefix("Help!")]
    assert [cell.value for (cell,) in kinds if cell.value] == ["bacon", "cheese", "lettuce", "patty"]
    assert not rules["Ingredient"].showErrorMessage
    assert book["Deck"].max_row == 1 + 40 + 7


def test_whatever_is_typed_gives_faults_or_a_deck_that_can_be_stored():
    rng, accepted = random.Random(1), 0
    scraps = [
        "",
        "-",
        "'",
        "'=",
        "0",
        "3",
        "x",
        "2x",
        "İ" * 40,
        "patty",
        "draw",
        "_",
        ",",
        '"',
        "\u200d",
        "#",
        "Order",
        "0 patty",
    ]
    for _ in range(300):
        table = edited(*((rng.randrange(1, 46), rng.randrange(9), rng.choice(scraps)) for _ in range(2)))
        try:
            deck = deck_of(table)
        except BadInput:
            continue
        accepted += 1
        assert fingerprint(deck_from_json(deck.to_json())) == fingerprint(deck)
    assert accepted > 20


@pytest.mark.parametrize("name", ["İ" * 40, "_", "'=x", "2 go"])
def test_an_odd_kind_gives_faults_or_a_deck_that_can_be_stored(name):
    try:
        deck = deck_of(renamed(bacon=name))
    except BadInput as error:
        assert str(error).startswith("Row 5, column ")
    else:
        assert len(deck_from_json(deck.to_json()).kinds) == 4
