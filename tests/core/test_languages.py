"""Every folder under text/ says all that English says, in forms that its grammar needs."""

import ast
import json
import re
from pathlib import Path

import pytest

import burgernight
from burgernight.core.errors import BadInput
from burgernight.core.text import TEXT_FOLDER, catalogue, phrase, say, with_names
from burgernight.games import GAMES
from burgernight.games.cards.deck.sheets import read_sheet
from burgernight.games.cards.deck.sheets.columns import COLUMNS
from burgernight.games.cards.game import bundled_deck
from burgernight.games.dice.rules.placing import FACE_NAMES

SOURCE = Path(burgernight.__file__).parent
LANGUAGES = sorted(folder.name for folder in TEXT_FOLDER.iterdir() if folder.is_dir())
ENGLISH = catalogue()
BLANK = re.compile(r"\{(\w+)(?:\|(\w+))?\}")
LAYOUT_FORMS = {"", "lines", "grouped"}
# As `new Intl.PluralRules(code).resolvedOptions().pluralCategories` gives them.
PLURAL_CATEGORIES = {"en": {"one", "other"}, "pl": {"one", "few", "many", "other"}}

every_language = pytest.mark.parametrize("language", LANGUAGES)
every_translation = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


def bundled_names():
    decks = [bundled_deck().to_json(), json.loads(GAMES["cards"].lesson.read_text("utf-8"))["deck"]]
    cards = [card for deck in decks for card in deck["cards"]]
    return {
        "ingredient": {card["ingredient"] for card in cards} | set(FACE_NAMES.values()),
        "order": {card["order"] for card in cards},
        "special": {special["name"] for deck in decks for special in deck["specials"]},
        "heading": {*COLUMNS, "Picture"},
    }


def sentences(language):
    return {key: entry for key, entry in catalogue(language).items() if ":" not in key}


def templates(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def blanks(entry):
    return {blank for template in templates(entry) for blank in BLANK.findall(template)}


def rules_page(language, game):
    return (TEXT_FOLDER / language / f"rules-{game}.html").read_text("utf-8")


@every_translation
def test_no_key_is_missing_or_extra(language):
    assert sentences(language).keys() == sentences("en").keys()


@every_language
def test_no_key_is_given_twice(language):
    files = (TEXT_FOLDER / language).glob("*.json")
    keys = [key for file in files for key, _ in json.loads(file.read_text("utf-8"), object_pairs_hook=list)]
    assert {key for key in keys if keys.count(key) > 1} == set()


@every_translation
def test_the_blanks_are_those_of_english(language):
    def fields(entry):
        return {(field, form == "lines") for field, form in blanks(entry)}

    for key, entry in sentences(language).items():
        english = fields(ENGLISH.get(key, entry))
        assert fields(entry) == english, key
        for template in templates(entry):
            # A form may spell its number out.
            assert english - fields(template) <= {("count", False)}, key
            assert template, key


@every_translation
def test_plurals_have_every_category_of_the_language(language):
    assert language in PLURAL_CATEGORIES, "Add the language to PLURAL_CATEGORIES."
    for key, entry in sentences(language).items():
        english = ENGLISH.get(key)
        if isinstance(entry, dict) or (isinstance(english, dict) and "one" in english):
            assert set(entry) == PLURAL_CATEGORIES[language], key


@every_language
def test_a_plural_has_a_form_to_fall_back_on(language):
    assert [key for key, entry in sentences(language).items() if isinstance(entry, dict) and "other" not in entry] == []


@every_language
def test_every_grammatical_form_has_its_entries(language):
    names = bundled_names()
    used = {(field.removesuffix("s"), form) for entry in sentences(language).values() for field, form in blanks(entry)}
    needed = {f"{field}:{name}|{form}" for field, form in used if form not in LAYOUT_FORMS for name in names[field]}
    assert needed - catalogue(language).keys() == set()


@every_translation
def test_exactly_the_bundled_names_are_translated(language):
    for field, names in bundled_names().items():
        prefix = f"{field}:"
        given = {key: name for key, name in catalogue(language).items() if key.startswith(prefix) and "|" not in key}
        assert given.keys() == {prefix + name for name in names}
        assert len(set(given.values())) == len(given), f"two of {prefix} have one name"


@every_translation
@pytest.mark.parametrize("game", GAMES)
def test_the_rules_have_the_same_structure_rulings_and_numbers(language, game):
    english, translated = rules_page("en", game), rules_page(language, game)
    assert 'class="ruling"' in english
    assert re.findall(r"<[^>]+>", translated) == re.findall(r"<[^>]+>", english)
    for ours, theirs in zip(english.splitlines(), translated.splitlines(), strict=True):
        assert sorted(re.findall(r"\d+", theirs)) == sorted(re.findall(r"\d+", ours)), theirs


@every_translation
def test_the_rules_call_the_specials_what_their_cards_do(language):
    for name in bundled_names()["special"]:
        assert f"{catalogue(language)[f'special:{name}']}</th>" in rules_page(language, "cards")


def test_faults_in_uploaded_files_are_phrases_with_english_text():
    files = [SOURCE / name for name in ("core/json_input.py", "core/record.py", "games/cards/deck/contents.py")]
    for file in [*files, *(SOURCE / "games/cards/deck/sheets").glob("*.py")]:
        code = file.read_text("utf-8")
        assert set(re.findall(r'"((?:json|record|deck|sheet)\.[a-z_.]+)"', code)) - ENGLISH.keys() == set()
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "BadInput":
                assert not isinstance(node.args[0], ast.Constant | ast.JoinedStr), f"{file.name}:{node.lineno}"


def test_a_decks_faults_come_one_a_line_and_its_text_stays_text():
    with pytest.raises(BadInput) as caught:
        read_sheet(b"Ingredient,Track,Recipe,Value\negg,{row},sheet.empty,1\n")
    assert str(caught.value).split("\n") == [
        "A deck needs at least 20 two-sided cards, and this one has 1.",
        "Row 2, column B (Track): This must be a whole number from 1 to 4, not '{row}'.",
        "Row 2, column C (Recipe): No card has the Ingredient 'sheet.empty', so this Order can never be filled.",
    ]


def test_a_phrase_can_take_its_names_away_from_the_table():
    gift = phrase("cards.gave", seat=1, other=0, ingredient="egg")
    assert say(with_names(gift, ["{seat}", "Bo"])) == "Bo gives egg to {seat}."
