"""A device's games, saved to one file and loaded on another."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from burgernight import BadInput
from burgernight.device import saved_games
from tests.browser.climbing import CLIMB, with_a_stored_climb
from tests.device.using import go_home, on_show, roll, set_up

# A finished game of dice, and an unfinished one of cards whose deck has a picture.
SAMPLE = Path(__file__).parent.parent / "samples" / "saved-games-v1.json"


def save(phone, file):
    page = phone.open("history")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all to a file").click()
    download.value.save_as(file)
    return file


def load(phone, file, said):
    page = phone.open("history")
    page.get_by_label("Load saved games").set_input_files(file)
    expect(page.locator("history-screen :is(.notice, .problem)")).to_have_text(said)
    return page


def go_on(phone):
    page = phone.open()
    page.get_by_role("link", name="Burger Dice").first.click()
    return page


def test_games_move_to_another_device_and_nothing_there_is_replaced(new_phone, tmp_path):
    old, new = with_a_stored_climb(new_phone(service_workers="block")), new_phone(service_workers="block")
    load(old, SAMPLE, "2 games were added.")
    go_home(old.page)
    set_up(old.page, "dice")
    roll(old.page)
    position = on_show(old.page)
    first = save(old, tmp_path / "first.json")
    assert json.loads(first.read_bytes())["images"] == json.loads(SAMPLE.read_bytes())["images"] != {}

    page = load(new, first, "3 games were added.")
    expect(page.get_by_role("row", name="Zoë")).to_be_visible()
    assert on_show(go_on(new)) == position
    assert json.loads(page.evaluate("localStorage['burgernight:climb']")) == json.loads(CLIMB.read_bytes())

    roll(go_on(old))
    position = on_show(old.page)
    load(new, save(old, tmp_path / "second.json"), "1 game was brought up to date. 2 games were here already.")
    load(new, first, "3 games were here already.")
    assert on_show(go_on(new)) == position

    # The same move at another time is another entry.
    roll(new.page)
    roll(go_on(old))
    third = save(old, tmp_path / "third.json")
    load(new, third, "1 game went differently on this device, so you now have both. 2 games were here already.")
    load(new, third, "3 games were here already.")
    expect(new.open().get_by_role("link", name="Burger Dice")).to_have_count(2)


def test_the_puzzles_done_are_added_to_those_of_the_device(new_phone, tmp_path):
    done = json.loads(SAMPLE.with_name("puzzles-done-v1.json").read_bytes())
    other = {"version": 1, "days": {"dice": ["2027-03-21", "2027-03-26"]}, "more": {"dice": 2, "cards": 1}}
    phone = new_phone(service_workers="block")
    for number, (puzzles, said) in enumerate(
        [(done, "count towards"), (other | {"days": {"dice": 5}}, "is damaged"), (other, "count towards")]
    ):
        file = tmp_path / f"{number}.json"
        file.write_text(json.dumps({"format": saved_games.FORMAT, "version": 1, "tables": [], "puzzles": puzzles}))
        load(phone, file, re.compile(said))
    assert json.loads(save(phone, tmp_path / "all.json").read_bytes())["puzzles"] == {
        "version": 1,
        "days": done["days"] | {"dice": ["2027-03-20", "2027-03-21", "2027-03-26", "2027-03-28"]},
        "more": {"dice": 4, "cards": 1},
    }


def test_a_damaged_game_does_not_keep_the_others_out():
    whole = json.loads(SAMPLE.read_bytes())
    dice, cards = sorted(whole["tables"], key=lambda table: table["entries"][0]["game"], reverse=True)
    cheated = {**dice, "entries": [*dice["entries"], dice["entries"][1]]}
    spoiled = {**whole, "tables": [cheated, dice, None, {**dice, "id": "../x"}, {**dice, "entries": []}, cards]}
    assert saved_games.read(json.dumps(spoiled).encode("utf-16")).damaged == [1, 3, 4, 5]
    spoiled["images"] = dict.fromkeys(whole["images"], "AAAA")
    found = saved_games.read(json.dumps(spoiled).encode())
    assert ([table.id for table in found.tables], found.damaged) == ([dice["id"]], [1, 3, 4, 5, 6])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ('{"format": "burgernight-saved-games", "version": 1, "tables": [{"id', "cut off"),
        ('{"format": "burgernight-saved-games", "version": 2}', "newer version"),
        ('{"format": "burgernight-record", "moves": []}', "record of one game"),
        ("[]", "was not made by"),
        ("Order,Recipe", "was not made by"),
    ],
)
def test_another_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        saved_games.read(text.encode())


def test_saved_games_given_as_a_record_are_sent_to_their_own_button():
    saved_games.refuse_as_record(SAMPLE.with_name("cards-v1.json").read_bytes())
    with pytest.raises(BadInput, match="Load saved games"):
        saved_games.refuse_as_record(SAMPLE.read_bytes())
