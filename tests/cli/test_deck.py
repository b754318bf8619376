"""The deck commands."""

import sys
from pathlib import Path

import pytest

from burgernight.cli.options import read_deck_file
from burgernight.games.cards.deck.sheets import fingerprint, save_deck
from burgernight.games.cards.game import CARDS, bundled_deck
from burgernight.lab.report.remedies import Setting
from burgernight.lab.tuning.search import DeckSearch
from tests.lab.decks import (
    FINGERPRINT,
    INGREDIENT,
    RECIPE,
    SAMPLE,
    TRACK,
    VALUE,
    as_csv,
    edited,
    pictured,
    renamed,
    rows,
)
from tests.lab.sushi import table

SMALL_REPORT = ("deck", "report", SAMPLE, "--games", 4, "--trials", 2, "--players", "5,2")


@pytest.mark.parametrize("name", ["deck.csv", "deck.XLSX"])
def test_an_exported_deck_checks_as_the_bundled_one(run, name):
    assert run("deck", "export", name).code == 0
    found, deck = run("deck", "check", name, "--json").json(), bundled_deck()
    assert (found["cards"], found["specials"]) == (len(deck.cards), sum(each.copies for each in deck.specials))
    assert found["fingerprint"] == fingerprint(deck)


def test_the_csv_has_a_byte_order_mark_the_header_and_a_row_a_card(run):
    run("deck", "export", "mine.csv", "--deck", SAMPLE)
    lines = Path("mine.csv").read_bytes().splitlines()
    assert lines[0] == b"\xef\xbb\xbfIngredient,Track,Order,Recipe,Value,Special,Effect,Amount,Copies"
    assert len(lines) == 1 + 40 + 7


def test_export_does_not_replace_someones_own_deck(run):
    Path("mine.csv").write_bytes(SAMPLE.read_bytes())
    assert "--force" in run("deck", "export", "mine.csv").refusal()
    assert Path("mine.csv").read_bytes() == SAMPLE.read_bytes()
    assert run("deck", "export", "mine.csv", "--force").code == run("deck", "export", "mine.csv").code == 0


def test_check_shows_the_deck_and_remarks(run):
    assert f"Fingerprint: {FINGERPRINT}" in run("deck", "check", "-", stdin=SAMPLE.read_text()).out
    assert (
        "Note: No recipe uses truffle."
        in run("deck", "check", "-", stdin=as_csv(edited((2, INGREDIENT, "Truffle"))).decode()).out
    )


def test_every_command_names_what_was_not_used(run):
    Path("mine.csv").write_bytes(as_csv([[*rows()[0], "Artist"], *rows()[1:]]))
    remark = "Column J ('Artist') was not used."
    assert run("deck", "check", "mine.csv", "--json").json()["remarks"][0] == remark
    assert remark in run("simulate", "cards", "--bots=easy,easy", "--games=2", "--workers=1", "--deck=mine.csv").err
    assert "--force" in run("deck", "export", "mine.csv", "--deck", SAMPLE).refusal()


def test_a_guessed_encoding_is_told_and_another_can_be_named(run):
    Path("mine.csv").write_bytes(as_csv(renamed(lettuce="sałata", bacon="mięso"), encoding="cp1250"))
    remark = run("deck", "check", "mine.csv", "--json").json()["remarks"][0]
    assert all(word in remark for word in ("cp1250", "'sałata'", "'mięso'", "--encoding"))
    assert run("deck", "export", "other.csv", "--deck", "mine.csv", "--encoding", "cp1252").code == 0
    for words in (["mine.csv", "--encoding", "windows-1252"], ["other.csv"]):
        found = run("deck", "check", *words, "--json").json()
        assert "sa³ata" in found["ingredients"]
        assert "guessed" not in str(found["remarks"])
    assert "There is no encoding 'polish'" in run("deck", "check", "mine.csv", "--encoding", "polish").refusal()


def test_check_lists_every_fault(run):
    Path("bad.csv").write_bytes(as_csv(edited((2, VALUE, "lots"), (9, TRACK, "7"))))
    result = run("deck", "check", "bad.csv", "--json")
    assert (result.code, result.out) == (2, "")
    places = [line.split(":")[0] for line in result.err.splitlines()[1:]]
    assert places == ["Row 2, column E (Value)", "Row 9, column B (Track)"]


def test_a_report_is_the_same_on_any_workers(run):
    figures = run(*SMALL_REPORT, "--workers", 1, "--out", "report.html", "--json").json()
    assert figures == run(*SMALL_REPORT, "--workers", 2, "--json").json()
    assert [(table["players"], table["games"], table["trials"]) for table in figures["tables"]] == [
        (2, 4, 2),
        (5, 4, 2),
    ]
    assert "Balance report: deck-v1.csv" in Path("report.html").read_text(encoding="utf-8")
    assert figures["aims"][0]["aim"] in run(*SMALL_REPORT, "--workers", 1).out


def test_print_writes_a_pdf(run):
    assert run("deck", "print", SAMPLE, "--out", "cards.pdf", "--paper", "Letter", "--json").json()["pages"] == 24
    assert b"/MediaBox [ 0 0 612 792 ]" in Path("cards.pdf").read_bytes()


def test_a_head_start_sets_the_size_of_table_or_is_refused_by_name(run):
    report = ("deck", "report", SAMPLE, "--games=2", "--trials=0", "--workers=1", "--json")
    assert [table["players"] for table in run(*report, "--rule=head_start=0;5;0").json()["tables"]] == [3]
    assert "'head_start' needs an amount for each of the 2 seats" in run(*report, "--rule=head_start=5").refusal()


def test_a_note_on_a_long_recipe_names_the_hand_limit_that_it_needs(run):
    for recipe, noted in (("4x patty, 3x cheese", False), ("4x patty, 4x cheese", True)):
        shown = run("deck", "check", "-", stdin=as_csv(edited((2, RECIPE, recipe))).decode()).out
        assert ("may keep" in shown, "unless players may keep 6 Ingredients" in shown) == (noted, noted)


@pytest.mark.parametrize(
    ("name", "noted"), [("Nigiri.", True), ("Nigri", True), ("Nigiri 2", False), ("Temaki", False)]
)
def test_a_slip_in_an_orders_name_is_noted(run, name, noted):
    rows = table()
    rows[1][2] = name
    remarks = run("deck", "check", "-", "--json", stdin=as_csv(rows).decode()).json()["remarks"]
    note = f"'Nigiri' and '{name}' have the same recipe and nearly the same name, but count as two Orders."
    assert remarks == [note] * noted


def test_a_comparison_holds_each_sides_own_report(run):
    both = run(*SMALL_REPORT, "--workers", 1, "--against-rule", "fine=3", "--out", "two.html", "--json").json()
    alone = run(*SMALL_REPORT, "--workers", 1, "--rule", "fine=3", "--json").json()
    assert {**both["against"], "interrupted": False} == alone
    assert (both["rules"]["fine"], both["differences"][0]["figure"]) == (1, "seats.0")
    assert "One deck under two sets of rules" in Path("two.html").read_text(encoding="utf-8")
    shown = run("deck", "report", SAMPLE, "--against=bundled", "--games=2", "--rule=head_start=0,5", "--workers=1").out
    assert "B is the bundled deck, with the house rules head_start=0,5." in shown


@pytest.mark.parametrize("name", ["new.csv", "new.xlsx", "new.zip"])
def test_ctrl_c_saves_the_best_deck_so_far_with_its_pictures(run, monkeypatch, name):
    def mend_and_stop(search, *_):
        search._steps = {Setting("amount", "Tip"): 1, Setting("cards"): 3}
        raise KeyboardInterrupt

    monkeypatch.setattr(DeckSearch, "run", mend_and_stop)
    save_deck(Path("old.xlsx"), pictured())
    result = run("deck", "tune", "old.xlsx", "--out", name, "--workers", 1)
    assert result.code == 130 and "Not checked on fresh seeds" in result.out
    old, new = (read_deck_file(CARDS, file) for file in ("old.xlsx", name))
    assert (len(new["cards"]), new["remarks"]) == (43, [])
    assert all(new[part] == old[part] for part in ("title", "pictures", "images"))


def test_tuning_keeps_its_time_even_with_slow_bots_and_claims_nothing_unmeasured(run):
    found = run("deck", "tune", "--out=new.csv", "--seconds=1", "--bot=expert", "--workers=1", "--json").json()
    assert (found["changes"], found["checked"], found["games"]) == ([], False, 0)
    assert {aim["verdict"] for aim in found["aims"]} == {"not fully measured"}


def test_tuning_replaces_neither_its_input_nor_other_work(run):
    Path("mine.csv").write_bytes(SAMPLE.read_bytes())
    assert "never replaced" in run("deck", "tune", "mine.csv", "--out", "./mine.csv", "--force").refusal()
    assert "--force" in run("deck", "tune", "--out", "mine.csv").refusal()
    assert Path("mine.csv").read_bytes() == SAMPLE.read_bytes()


def test_print_writes_pictures_of_what_differs_into_an_empty_folder(run):
    Path("new.csv").write_bytes(as_csv(edited((2, VALUE, 50))))
    words = ("deck", "print", "new.csv", "--format", "png", "--out", "cards", "--differs-from")
    found = run(*words, SAMPLE, "--json").json()
    assert sorted(found["files"]) == sorted(file.name for file in Path("cards").iterdir())
    assert (found["cards"], len(found["files"]), len(found["spare"])) == (1, 2, 1)
    assert "not empty" in run(*words, SAMPLE).refusal()
    assert "Nothing was written" in run(*words, "new.csv", "--force").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["export", "deck.ods"], ".xlsx or .csv"),
        (["export", "no/deck.csv"], "Cannot write no/deck.csv"),
        (["check", "none.csv"], "Cannot read none.csv"),
        (["report", "--out", "no/report.html"], "Cannot write no/report.html"),
        (["report", "--out", "deck.csv"], "must end in .html"),
        (["report", "--players", "6"], "2 to 5"),
        (["report", "--players", "two"], "--players takes numbers"),
        (["report", "--bot", "clever"], "'clever'"),
        (["report", "--against-rule", "fine=9"], "'fine'"),
        (["report", "-", "--against", "-"], "Only one"),
        (["tune", "--out", "new.pdf"], "must end in .xlsx"),
        (["tune", "--out", "new.csv", "--bot", "clever"], "'clever'"),
        (["print", "--out", "cards"], "--format png"),
        (["print", "--out", "cards.png", "--format", "png"], "names a folder"),
        (["print", "a.csv", "--deck", "b.csv", "--out", "a.pdf"], "one deck"),
    ],
)
def test_bad_input(run, words, cause):
    assert cause in run("deck", *words).refusal()


@pytest.mark.parametrize(
    ("missing", "words", "extra"),
    [
        ("reportlab", ["deck", "print", "--out", "a.pdf"], "lab"),
        ("matplotlib", ["deck", "report", "--out", "a.html"], "lab"),
        ("distributed", ["simulate", "dice", "--bots", "easy,easy", "--scheduler", ""], "cluster"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(run, monkeypatch, missing, words, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    assert f'pip install ".[{extra}]"' in run(*words).refusal()
