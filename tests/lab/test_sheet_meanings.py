"""A deck is read as it was meant, or its check says what was not used."""

import io
import zipfile

import pytest

from burgernight.core.errors import BadInput
from burgernight.core.text import say
from burgernight.games.cards.deck.bundled import bundled_deck
from burgernight.games.cards.deck.sheets import check_sheet, read_sheet, write_csv, write_xlsx
from tests.lab.decks import AMOUNT, COPIES, ORDER, SPECIAL, as_csv, as_xlsx, deck_of, edited, renamed, rows

CARDS = [
    ["Order", "Ingredient", "Track", "Value", "Copies", "Recipe"],
    ["Plain", "patty", 1, 3, 10, "patty, cheese"],
    ["Stack", "cheese", 2, 5, 10, "patty, patty, cheese"],
]
SPECIALS = [["Special", "Effect", "Copies"], ["Sauce", "substitute", 4]]
COUNTED = [[*CARDS[0][:5], "Patties", "Cheese"], [*CARDS[1][:5], 1, "x"], [*CARDS[2][:5], 2, 1]]
SPILT = [CARDS[0], [*CARDS[1][:5], "patty", " cheese"], [*CARDS[2][:5], "cheese", " patty", " patty"]]
SMALL = deck_of(CARDS).to_json()
WHOLE = deck_of(rows()).to_json()


def headed(table, **headings):
    return [[headings.get(cell, cell) for cell in table[0]], *table[1:]]


def beside(table, heading, cells):
    return [[*row, cell] for row, cell in zip(table, [heading, *cells], strict=False)]


def checked(data, encoding=None):
    deck, remarks = check_sheet(data, encoding)
    return deck.to_json(), [say(remark) for remark in remarks]


def refused(data):
    with pytest.raises(BadInput) as caught:
        check_sheet(data)
    return [*str(caught.value).split("\n"), *map(say, caught.value.reason["remarks"])]


@pytest.mark.parametrize(
    "table",
    [
        *(headed(CARDS, Order=name) for name in ("Name", "Title", "Card name", "Nazwa")),
        *(headed(CARDS, Copies=name) for name in ("Number of copies", "@count", "Ilość", "Ilosc", "# of cards")),
        headed(CARDS, Copies="Amount"),
        [
            [*row, *more]
            for row, more in zip(headed(CARDS, Copies="Amount"), [["Special", "Effect"], [], []], strict=True)
        ],
        COUNTED,
        SPILT,
        [COUNTED[1], COUNTED[0], COUNTED[2]],
    ],
    ids=lambda table: " ".join(map(str, table[0])),
)
def test_other_ways_to_lay_out_the_cards(table):
    assert checked(as_csv(table)) == (SMALL, [])


@pytest.mark.parametrize(
    "data",
    [
        as_xlsx(CARDS, headed(SPECIALS, Special="Name", Copies="Qty")),
        as_xlsx(CARDS, headed(SPECIALS, Copies="Number of copies")),
        as_csv([*CARDS, [], *headed(SPECIALS, Special="Title")]),
        as_csv([["Name", *CARDS[0][1:], "Effect"], *CARDS[1:], ["Sauce", "", "", "", 4, "", "substitute"]]),
    ],
    ids=["a sheet of names", "a sheet with counts", "a second table", "one column of names"],
)
def test_other_ways_to_list_the_specials(data):
    assert checked(data) == (deck_of([*CARDS, *SPECIALS]).to_json(), [])


def in_column_a(data, separator):
    return as_csv([[line] for line in data.decode("utf-8-sig").splitlines()], separator)


@pytest.mark.parametrize(
    "data",
    [
        in_column_a(write_csv(bundled_deck()), ";"),
        as_xlsx([[line] for line in write_csv(bundled_deck()).decode("utf-8-sig").splitlines()]),
        write_xlsx(bundled_deck()),
    ],
    ids=["in column A of a .csv", "in column A of a workbook", "as exported"],
)
def test_the_exported_deck_comes_back_with_nothing_to_remark(data):
    assert checked(data) == (bundled_deck().to_json(), [])


def test_semicolons_in_column_a():
    assert checked(in_column_a(as_csv(rows(), ";"), ",")) == (WHOLE, [])


def test_a_strict_open_xml_workbook():
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx(CARDS))) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace("<workbook ", '<workbook conformance="strict" ')
            for space in ("spreadsheetml", "officeDocument"):
                xml = xml.replace(f"schemas.openxmlformats.org/{space}/2006/", f"purl.oclc.org/ooxml/{space}/")
            new.writestr(name, xml)
    assert checked(saved.getvalue()) == (SMALL, [])


UNUSED = {
    "Column G ('Artist') was not used.": as_csv(beside(CARDS, "Artist", ["Ann", ""])),
    "Column G ('Name') was not used.": as_csv(beside(CARDS, "Name", ["Ann", "Bo"])),
    "Column G ('Ilość') was not used.": as_csv(beside(CARDS, "Ilość", [5, 5])),
    "Column G ('Amount') was not used.": as_csv(beside(CARDS, "Amount", [5, 5])),
    "Column G ('Cheese') was not used.": as_csv(beside(CARDS, "Cheese", [1, 1])),
    "Column H ('Bun') was not used.": as_csv(beside(COUNTED, "Bun", [2, 2])),
    "Column G has no heading, and was not used. It starts with 'redraw'.": as_csv(beside(CARDS, "", ["", "redraw"])),
    "Row 4 has 0 copies, and was not used.": as_csv([*CARDS, ["Shelved", "egg", 9, "", 0, "ham"]]),
    "Row 5 has 0 copies, and was not used.": as_csv([*CARDS, SPECIALS[0], ["Sauce", "substitute", 0]]),
    "Row 4 holds no card, and was not used.": as_csv([*CARDS, ["", "", "", "", 6]]),
    "Row 1 holds no card, and was not used.": as_csv([["Half done", "patty"], *CARDS]),
    "Sheet 'S2' was not used: it has no header of a deck.": as_xlsx(CARDS, [["Sauce", "substitute"]], []),
    "Sheet 'S2' was not used. If it lists": as_xlsx(CARDS, [["Name", "Effect"], ["Rain", "Nobody comes today."]]),
    "Sheet 'S2' is hidden": as_xlsx(CARDS, SPECIALS, change=lambda book: setattr(book["S2"], "sheet_state", "hidden")),
    "Whatever stands past the first 100 columns": as_csv([*CARDS[:2], [*CARDS[2], *[""] * 94, "far"]]),
    "Sheet 'S1': Whatever stands past": as_xlsx([*CARDS[:2], [*CARDS[2], *[""] * 94, "far"]]),
}


@pytest.mark.parametrize("remark", UNUSED)
def test_what_was_not_used_is_named(remark):
    deck, (said,) = checked(UNUSED[remark])
    assert (deck, said[: len(remark)]) == (SMALL, remark)


@pytest.mark.parametrize("heading", ["Count", "Ilość", "Amount"])
def test_running_numbers_are_no_count(heading):
    cards = [row[:SPECIAL] for row in rows()[:41]]
    assert checked(as_csv(beside(cards, heading, range(40, 0, -1)))) == (
        deck_of(cards).to_json(),
        [f"Column F ('{heading}') holds running numbers, and was not used. If they are counts, head it Copies."],
    )


def test_an_amount_that_may_be_a_number_of_cards_is_a_fault():
    assert refused(as_csv(edited((3, AMOUNT, 3), (3, COPIES, "")))) == [
        "Row 3, column H (Amount): Amount is how strong a Special is. "
        "If this is a number of cards, put it in a column headed Copies."
    ]
    assert checked(as_csv(edited((3, AMOUNT, 1)))) == (
        WHOLE,
        ["The Amount in row 3 was not used: only Specials have one."],
    )


FAULTS = {
    "Row 3, column G (Recipe): No card has the Ingredient 'paty'": [*SPILT[:2], [*SPILT[2][:6], "paty"]],
    "Row 3, column F (Recipe): This must be a whole number": [*COUNTED[:2], [*COUNTED[2][:5], "lots"]],
    "Row 3, column Recipe: This Order can never be filled": [*COUNTED[:2], COUNTED[2][:5]],
    "Row 1, column G (cheese): 'Chese' is no heading": headed(COUNTED, Cheese="Chese"),
    "Row 2, column A (Order): A name cannot be empty": [CARDS[0], ["\u3164", *CARDS[1][1:]], CARDS[2]],
    "Row 4, column B (Ingredient): 'p\u0430tty' looks like": [*CARDS, ["Odd", "p\u0430tty", 1, 3, 2, "p\u0430tty"]],
    "Row 6, column A (Special): 'S\u0430uce' looks like": [*CARDS, *SPECIALS, ["S\u0430uce", "draw", 1]],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_names_its_cell(fault):
    assert refused(as_csv(FAULTS[fault]))[0].startswith(fault)


def test_a_refusal_also_names_what_was_not_used():
    said = refused(as_csv(headed(CARDS, Copies="Print run")))
    assert [said[0], said[-1]] == [
        "A deck needs at least 20 two-sided cards, and this one has 2.",
        "Column E ('Print run') was not used.",
    ]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "jalapeño champiñón käse"),
        ("cp1250", "sałata ogórek mięso"),
        ("cp1250", "kuře rajče sýr"),
        ("cp852", "sałata żółtko mięso"),
        ("cp1251", "котлета сыр лук"),
        ("cp1253", "ντομάτα τυρί μαρούλι"),
        ("cp1257", "sūris mėsa šoninė"),
        ("cp932", "チーズ 牛肉 レタス"),
        ("gb18030", "芝士 生菜 培根"),
        ("cp949", "치즈 양파 베이컨"),
        ("big5hkscs", "起司 生菜 培根"),
    ],
)
def test_a_code_page_is_guessed_and_told_with_the_names(encoding, names):
    table = renamed(**dict(zip(("lettuce", "bacon", "cheese"), names.split(), strict=True)))
    deck, (remark,) = checked(as_csv(table, ";", encoding))
    assert deck == deck_of(table).to_json()
    assert all(word in remark for word in (f"guessed: {encoding}", *names.split()))


def test_the_owner_can_name_another_encoding():
    table = renamed(lettuce="soğan", bacon="turşu")
    assert checked(as_csv(table, ";", "cp1254"), "windows-1254") == (deck_of(table).to_json(), [])


def test_a_character_that_no_workbook_can_hold_is_no_part_of_a_name():
    deck = deck_of(edited((2, ORDER, "Plain\uffff")))
    assert read_sheet(write_xlsx(deck)).to_json() == WHOLE
