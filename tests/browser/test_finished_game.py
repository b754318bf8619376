"""A finished game's page, its log, and what follows it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.lobby import seat_row
from tests.browser.positions import finished_table, table_where
from tests.serving import TableClient, wait_until

SHORT = {"target": 10, "final_round": "others"}


def scored(host, *entries, **more):
    """A real-dice table of Ann and Bo. A number is a whole turn's points."""
    table = host.new_table("dice", rules=SHORT, real_dice=True, **more)
    for entry in entries:
        seen = table.look()
        body = {"step": seen["step"], "entry": entry if isinstance(entry, str) else f"points {entry}"}
        assert table.request("POST", "/entries", seen["actor"], json=body).is_success
    return table


def correct(table, turn, *entries):
    body = {"step": table.look()["step"], "entries": entries, "drop_later_turns": True}
    assert table.request("PUT", f"/turns/{turn}", 0, json=body).is_success


def online_game(server):
    table = server.new_table("dice", [{"name": "Ann"}, {}], rules=SHORT)
    table.tokens[1] = table.request("POST", "/join", json={"name": "Bo"}).json()["token"]
    table.request("POST", "/start", 0)
    return finished_table(server, "dice", table=table)


@pytest.mark.about_the_page
def test_past_games_lead_to_the_whole_story(host, new_device):
    device = new_device()
    device.sit(scored(host, 12, 3), 0, 1)
    page = device.open("history")
    page.get_by_role("link", name="Ann wins!").click()
    expect(page.locator(".winner")).to_contain_text("Wins tonight: 1 of 1")
    expect(page.locator(".score-sheet tfoot td")).to_have_text(["12", "3"])
    expect(page.locator(".log li").last).to_have_text("The game is over. Ann wins!")
    expect(page.locator(".ending a")).to_have_text(["Replay"])
    expect(page.get_by_role("button", name="Download record")).to_be_visible()
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.get_by_role("button", name="Bo, turn 1")).to_be_visible()


@pytest.mark.about_the_page
def test_a_long_log_is_whole_and_past_scores_are_dollars(host, new_device):
    table = finished_table(host, "cards", [{"name": "Ann"}, {"name": "Bo"}])
    end = table.look()
    device = new_device()
    expect(device.sit(table, 0).locator(".log li")).to_have_count(end["last_event"])
    expect(device.open("history").locator(".row-link")).to_contain_text(f"${abs(end['result']['scores'][0])}")


def test_the_review_and_the_replay_follow_a_correction_and_the_coach_outlives_a_reload(host, new_device):
    table = scored(host, "126", "136", "146", "156", "stop", "126", "stop")
    page = new_device().sit(table, 0)
    page.get_by_role("link", name="Review the game").click()
    winner = page.locator("li", has=page.get_by_role("img", name="won"))
    expect(winner).to_contain_text("Ann")
    page.get_by_role("link", name="Result").click()
    correct(table, 1, "126", "136", "146", "156", "126", "stop")
    page.get_by_role("link", name="Review the game").click()
    expect(winner).to_contain_text("Bo")
    page.get_by_text("The exact figures").click()
    page.locator(".decision").first.click()
    words = page.locator(".advice").inner_text()
    page.reload()
    expect(page.locator(".advice")).to_have_text(words, use_inner_text=True)


@pytest.mark.about_the_page
def test_a_record_from_a_file_outlives_a_reload(host, new_device):
    record = scored(host, 12, 3).request("GET", "/record").content
    page = new_device().open("history")
    page.get_by_label("Replay a record from a file").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": record}
    )
    expect(page.locator(".bar h1")).to_have_text("Ann's turn")
    page.reload()
    expect(page.locator(".bar h1")).to_have_text("Ann's turn")


@pytest.mark.about_the_page
def test_a_correction_that_reopens_a_game_leaves_no_word_of_its_end(host, new_device):
    table = scored(host, 12, 3)
    page = new_device().sit(table, 0, 1)
    correct(table, 0, "points 4")
    expect(page.locator(".news")).to_contain_text("A turn is corrected")
    expect(page.locator(".log li:not(.divider)")).to_contain_text(["4", "3", "corrected"])
    assert "over" not in page.locator(".news").text_content() + page.locator(".log").text_content()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".ending h2")).to_have_text("Ann wins!")


def test_an_undone_move_is_struck_out(host, new_device):
    table, seen = table_where(host, "cards", lambda seen: "reserve 1.1" in seen["actions"])
    step = table.act(seen["seat"], seen["step"], "reserve 1.1").json()["step"]
    table.request("POST", "/undo", seen["seat"], json={"step": step})
    page = new_device().sit(table, 0)
    expect(page.locator(".log li:has(s)")).to_contain_text(["reserves"])
    assert "reserves" not in page.locator(".news").text_content()


def test_a_rematch_is_an_invitation_that_also_waits_at_home(server, new_device):
    table = online_game(server)
    ann, bo, television = new_device().sit(table, 0), new_device().sit(table, 1), new_device().open(f"t/{table.id}/tv")
    expect(television.locator(".ending")).to_be_visible()
    ann.get_by_role("button", name="Rematch", exact=True).click()
    expect(seat_row(ann, "Bo")).to_contain_text("invited")
    expect(ann.locator(".lobby")).to_contain_text("Wins tonight: Bo")
    expect(bo.locator(".ending")).to_contain_text("Ann invites you to a rematch.")
    expect(television.locator(".ending")).to_contain_text("Go to the rematch")
    ann.get_by_role("button", name="Start with 2 players").click()
    ann.get_by_role("button", name="Start, and keep their seats").click()
    expect(television.locator(".bar h1")).to_have_text("Bo's turn")
    bo.get_by_role("link", name="Home").click()
    invitation = bo.get_by_role("link", name="Join the rematch")
    expect(invitation).to_contain_text("Burger Dice")
    invitation.click()
    expect(bo.locator(".bar h1")).to_have_text("Your turn")
    expect(bo.locator(".news")).to_contain_text("Wins tonight")


def test_an_invitation_reaches_someone_who_is_already_at_home(server, new_device):
    table, device = online_game(server), new_device()
    device.sit(table, 1)
    with device.page.expect_response(f"**/tables/{table.id}"):
        page = device.open()
    table.request("POST", "/rematch", 0, json={"invite": True})
    expect(page.get_by_role("link", name="Join the rematch")).to_be_visible()


def test_a_game_resigned_from_the_home_page_reaches_past_games(host, new_device):
    table, device = host.new_table("dice", rules=SHORT), new_device()
    device.sit(table, 1)
    page = device.open()
    page.get_by_role("button", name="Abandon the game of Ann and Bo").click()
    expect(page.get_by_role("dialog")).to_contain_text("finishes the game for Bo")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_text("Unfinished games")).to_be_hidden()
    table.tokens[1] = None
    finished_table(host, "dice", table=table)
    page.reload()
    wait_until(lambda: "winners" in page.evaluate("id => localStorage['burgernight:table:' + id]", table.id))
    expect(device.open("history").get_by_role("link", name="Ann wins!")).to_be_visible()


@pytest.mark.about_the_page
def test_the_last_player_is_told_when_stopping_wins(host, new_device):
    page = new_device().sit(scored(host, 10, "126", "136", "146", "156"), 0, 1)
    expect(page.locator(".prompt")).to_have_text("Stop now, and you win.")


def test_the_code_of_a_rematch_and_the_television_view_keep_the_seat(server, new_device):
    table = online_game(server)
    ann, bo = new_device(), new_device()
    ann.sit(table, 0)
    bo.sit(table, 1)
    ann.open(f"t/{table.id}/tv").wait_for_selector(".television .ending")
    bo.open("rules/dice")
    again = TableClient(server, table.request("POST", "/rematch", 1).json()["id"], table.tokens)
    expect(bo.open(f"t/{again.id}").locator(".bar h1")).to_have_text("Your turn")
    ann.page.wait_for_url(f"**/{again.id}/tv")
    wait_until(lambda: again.look()["seats"][1]["present"])
    ann.page.get_by_role("link", name="Back to it").click()
    ann.page.get_by_role("button", name="Menu").click()
    expect(ann.page.locator("dialog li", has_text="Ann")).to_contain_text("this device")


def test_one_device_goes_straight_to_its_rematch_or_changes_the_seats(host, new_device):
    device = new_device()
    page = device.sit(scored(host, 12, 3), 0, 1)
    page.get_by_role("button", name="Rematch", exact=True).click()
    expect(page.locator(".bar h1")).to_have_text("Bo's turn")
    device.sit(scored(host, 12, 3), 0, 1).get_by_role("button", name="Rematch with other seats").click()
    page.get_by_role("button", name="Seat", exact=True).click()
    page.get_by_label("Who plays seat 3").select_option(label="Crumb, level 1")
    page.get_by_role("button", name="Start with 3 players").click()
    expect(page.locator(".cooks li")).to_have_count(3)


def test_seats_and_history_that_the_first_release_stored_still_open(server, new_device):
    playing, over = server.new_table("dice"), scored(server, 12, 3)
    device = new_device()
    for table, status in [(playing, "playing"), (over, "over")]:
        stored = {"id": table.id, "tokens": table.tokens, "at": 1_790_000_000_000, "game": "dice", "status": status}
        stored |= {"names": ["Ann", "Bo"], "result": table.look()["result"], "lesson": False, "commitment": None}
        device.context.add_init_script(
            f"localStorage['burgernight:table:{table.id}'] ??= {json.dumps(json.dumps(stored))}"
        )
    page = device.open()
    page.get_by_role("link", name="Go on").click()
    expect(page.locator(".bar.yours h1")).to_have_text("Ann's turn")
    device.open("history").get_by_role("link", name="Ann wins!").click()
    expect(page.get_by_role("button", name="Rematch", exact=True)).to_be_visible()
