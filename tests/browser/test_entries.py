"""Real-dice entries queue: none is lost, doubled, or scored for another player, whatever the line does."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import one_on_the_app
from tests.browser.asking import Requests
from tests.browser.finger import Finger, at_speed
from tests.browser.line import Line
from tests.serving import wait_until

pytestmark = pytest.mark.about_the_page

LOST_CONNECTION = ("net::ERR_", "WebSocket", "409")
BUST = "166 341 235"


def sit(host, device, **more):
    table = host.new_table("dice", real_dice=True, **more)
    page = device.sit(table, *(seat for seat, token in enumerate(table.tokens) if token))
    return table, page, Finger(page)


def enter(finger, words, gap=120):
    for word in words.split():
        if word.isdigit():
            for face in word:
                finger.tap(f".keypad .key:nth-child({face})", gap)
        else:
            finger.tap(f"[data-action={word}]", gap)


def expect_stored(table, page, *turns):
    expect(page.locator(".unsent")).to_have_count(0)
    stored = [(turn["seat"], " ".join(turn["entries"])) for turn in table.look()["turns"]]
    assert stored == list(turns)


@pytest.mark.parametrize("speed", one_on_the_app(4, 2, 1))
def test_quick_entries_all_count_while_rolls_are_acted_out(host, new_device, speed):
    table, page, finger = sit(host, at_speed(new_device(), speed))
    enter(finger, "126 136 stop", gap=50)
    finger.tap_again(200)
    enter(finger, "234 112", gap=50)
    expect_stored(table, page, (0, "126 136 stop"), (1, "112"))


def test_entries_show_as_unsent_on_a_slow_line_and_arrive_in_order(host, new_device):
    table, page, finger = sit(host, new_device())
    requests = Requests(page)
    enter(finger, "234 126 136 146 stop 156 1", gap=400)
    expect(page.locator(".unsent b")).to_have_text(["234", "126", "136", "146", "Stop", "156"])
    requests.release()
    expect_stored(table, page, (0, "126 136 146 stop"), (1, "156"))
    assert requests.made == ["234", "126", "136", "146", "stop", "156"]
    expect(page.locator(".entered .die:not(.blank)")).to_have_count(1)


def test_the_first_entries_can_be_taken_back_before_any_is_stored(host, new_device):
    table, page, finger = sit(host, new_device())
    requests = Requests(page)
    enter(finger, "126 136")
    finger.tap("[aria-label=Undo]")
    requests.release()
    expect_stored(table, page, (0, "126"))


def test_a_double_tap_on_the_third_die_does_not_begin_the_next_roll(host, new_device):
    table, page, finger = sit(host, new_device())
    enter(finger, "126")
    finger.tap_again(60)
    enter(finger, "114 stop")
    expect_stored(table, page, (0, "126 114 stop"))


def test_stop_waits_for_a_roll_that_is_half_entered(host, new_device):
    table, page, finger = sit(host, new_device())
    enter(finger, "126 13 stop")
    expect(page.locator(".toast")).to_contain_text("half entered")
    enter(finger, "6 stop")
    expect_stored(table, page, (0, "126 136 stop"))


def test_points_can_be_entered_while_a_bot_plays(host, new_device):
    seats = [{"name": "Ann"}, {"bot": "easy"}, {"name": "Cy"}]
    table, page, finger = sit(host, at_speed(new_device(), 4, pointsOnly=True), seats=seats, options={"pace": 5})
    finger.tap(".keys .button:text-is('5')")
    expect(page.locator(".bar h1")).to_have_text("Flipper's turn")
    finger.tap(".keys .button:text-is('9')")
    table.request("PATCH", "/options", 0, json={"pace": 0})
    expect(page.locator(".total b").last).to_have_text("9")


def test_entries_wait_for_the_placing_choice_that_came_up_before_them(host, new_device):
    table, page, finger = sit(host, new_device())
    requests = Requests(page)
    enter(finger, "123 146 156 stop")
    keys = page.locator(".keys").bounding_box()
    requests.release()
    expect(page.locator(".unsent")).to_contain_text("Which gets the pickle?")
    assert page.locator(".keys").bounding_box() == keys
    enter(finger, "next")
    expect(page.locator(".unsent")).to_contain_text("Which gets the cheese?")
    enter(finger, "this")
    expect_stored(table, page, (0, "123 146 next 156 this stop"))


@pytest.mark.parametrize(("answer", "more"), [("Count it for Bo", [(1, "126 stop")]), ("Leave it out", [])])
def test_rolls_entered_before_a_bust_was_known_are_not_scored_unasked(host, new_device, answer, more):
    table, page, finger = sit(host, new_device())
    requests = Requests(page)
    enter(finger, f"{BUST} 126 stop")
    requests.release()
    expect(page.get_by_role("alert")).to_contain_text("126 and Stop. Does it count for Bo?")
    assert table.look()["view"]["totals"] == [0, 0]
    finger.tap(f".question .button:text-is('{answer}')")
    expect_stored(table, page, (0, BUST), *more)


def test_a_stop_after_an_unseen_bust_ends_nobody_elses_turn(host, new_device):
    table, page, finger = sit(host, new_device())
    requests = Requests(page)
    enter(finger, f"{BUST} stop 126")
    requests.release()
    expect_stored(table, page, (0, BUST), (1, "126"))
    expect(page.locator("#toast")).to_contain_text("Not counted")


def test_the_next_persons_entries_wait_for_a_bot(host, new_device):
    table, page, finger = sit(host, new_device(), seats=[{"name": "Ann"}, {"bot": "easy"}, {"name": "Bo"}])
    requests = Requests(page)
    enter(finger, "126 stop 136")
    requests.release()
    expect(page.locator(".unsent")).to_have_count(0)
    assert table.look()["turns"][2] == {"seat": 2, "entries": ["136"], "finished": False}


def test_refused_points_keep_their_place_before_the_next_players(host, new_device):
    device = at_speed(new_device(), 1000, pointsOnly=True)
    device.expect_errors("422")
    table, page, finger = sit(host, device)
    requests = Requests(page)
    page.get_by_label("More points").fill("2")
    finger.tap(".keypad form .button:last-child")
    finger.tap(".keys .button:text-is('9')", 150)
    requests.release()
    expect(page.locator(".unsent")).to_contain_text("What did Ann score?")
    finger.tap(".keys .button:text-is('12')")
    expect_stored(table, page, (0, "points 12"), (1, "points 9"))


def test_entries_whose_answers_are_lost_count_once(server, new_device):
    with Line(server) as line:
        device = new_device(server=line)
        device.expect_errors(*LOST_CONNECTION)
        table, page, finger = sit(server, device)
        for words in ("234", "126 126"):
            step = table.look()["step"]
            line.lose_answers()
            enter(finger, words)
            wait_until(lambda step=step: table.look()["step"] > step)
            expect(page.locator(".unsent b")).to_have_text(words.split())
            line.mend()
            expect(page.locator(".unsent")).to_have_count(0)
        expect_stored(table, page, (0, "126 126"))
        assert [event["key"] for event in table.look(since=0)["events"]].count("dice.no_bun") == 1


def test_entries_made_offline_can_be_undone_and_outlast_a_reload(server, new_device):
    device = new_device()
    device.expect_errors(*LOST_CONNECTION)
    table, page, finger = sit(server, device)
    enter(finger, "126")
    expect(page.locator(".unsent")).to_have_count(0)
    page.route("**/entries?*", lambda route: route.abort())
    enter(finger, "136 stop 555")
    finger.tap("[aria-label=Undo]")
    page.reload()
    expect(page.locator(".unsent b")).to_have_text(["136", "Stop"])
    page.unroute("**/entries?*")
    expect_stored(table, page, (0, "126 136 stop"))
