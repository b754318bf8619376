"""One intention is one move, and none is lost: double taps, quick next touches, and touches aimed at the past."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import one_on_the_app
from tests.browser.asking import Requests
from tests.browser.finger import Finger, at_speed, wait_until_shown
from tests.browser.positions import finished_table, table_where

pytestmark = pytest.mark.about_the_page

GAPS = (50, 120, 200, 285, 400)
SPEEDS = one_on_the_app(4, 2, 1)


def offers(seen, verb):
    return [action for action in seen["actions"] if action.startswith(verb)]


def control(action):
    return f"[data-action='{action}']"


def complaints(page):
    """Sheets and messages, but for the word that a run of taps gets."""
    return page.locator("dialog, .toast:not(:has-text('Quick taps count once'))")


def cards_where(host, wanted):
    return table_where(host, "cards", wanted)


def a_pile(host):
    return host.new_table("cards"), [control("draw 1")], ["draw 1"]


def the_second_ingredient_while_a_top_space_is_empty(host):
    def wanted(seen):
        view = seen["view"]
        return view["task"] == "draw" and sum(order["row"] == 1 for order in view["orders"]) < 4

    table, seen = cards_where(host, wanted)
    return table, [control(seen["actions"][0])], seen["actions"][:1]


def the_last_gift(host):
    def wanted(seen):
        return offers(seen, "give") and len(seen["view"]["players"][seen["seat"]]["ingredients"]) == 6

    table, seen = cards_where(host, wanted)
    return table, [control("choose " + seen["actions"][0].split()[1])], seen["actions"][:1]


def an_order_to_reserve_with_no_action_left(host):
    table, seen = cards_where(host, lambda seen: offers(seen, "reserve") and not seen["view"]["actions_left"])
    action = offers(seen, "reserve")[0]
    return table, [control(action)], [action]


def a_free_order_that_ends_the_turn(host):
    def free_moves(seen):
        free = [f"move {order['space']}" for order in seen["view"]["orders"] if order["owner"] is None]
        return [action for action in free if action in seen["actions"]]

    def wanted(seen):
        # With a hand behind the curtain, the table waits for End turn.
        return seen["view"]["hand"] and not seen["view"]["actions_left"] and free_moves(seen)

    table, seen = cards_where(host, wanted)
    return table, [".end-turn", control(free_moves(seen)[0])], free_moves(seen)[:1]


def undo(host):
    table = host.new_table("cards")
    table.act(0, table.look()["step"], offers(table.look(0), "reserve")[0])
    return table, ["[aria-label=Undo]"], ["undo"]


def the_dice(host):
    return host.new_table("dice"), [".tray"], ["roll"]


def the_bell(host):
    return table_where(host, "dice", lambda seen: "stop" in seen["actions"])[0], [".bell"], ["stop"]


def the_placing_choice(host):
    return table_where(host, "dice", lambda seen: "this" in seen["actions"])[0], [control("this")], ["this"]


def points(host):
    return host.new_table("dice", real_dice=True), ["text=Points only", ".keys .button"], ["points 3"]


def start(host):
    table = host.new_table("dice", [{"name": "Ann"}, {"name": "Bo"}, {}])
    return table, ["text=Start with 2 players"], ["start"]


def a_seat_in_the_lobby(host):
    table = host.new_table("dice", [{"name": "Ann"}, {"name": "Bo"}, {}, {}, {}])
    return table, [".seat-row:nth-child(3) [aria-label^=Remove]"], ["2"]


TARGETS = [
    a_pile,
    the_second_ingredient_while_a_top_space_is_empty,
    the_last_gift,
    an_order_to_reserve_with_no_action_left,
    a_free_order_that_ends_the_turn,
    undo,
    the_dice,
    the_bell,
    the_placing_choice,
    points,
    start,
    a_seat_in_the_lobby,
]


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_double_tap_makes_one_request_before_the_answer_and_after_it(host, new_device, speed):
    device = at_speed(new_device(), speed)
    for target in TARGETS:
        table, selectors, expected = target(host)
        page = device.sit(table, 0, 1)
        finger, requests = Finger(page), Requests(page)
        for selector in selectors:
            finger.tap(selector)
        version = table.look()["version"]
        for gap in GAPS:
            finger.tap_again(gap)
        requests.release()
        page.wait_for_function("v => document.querySelector('table-screen').connection.latest.version > v", arg=version)
        finger.tap_again(GAPS[-1])
        wait_until_shown(page)
        for gap in GAPS:
            finger.tap_again(gap)
        wait_until_shown(page)
        assert (requests.made, complaints(page).count()) == (expected, 0), target.__name__
        requests.close()


def test_a_double_tap_neither_answers_nor_closes_the_sheet_that_it_opens(host, new_device):
    device = new_device()
    page = device.sit(host.new_table("cards"), 0)
    finger, requests = Finger(page), Requests(page)
    for selector in (".special", "[aria-label=Menu]", ".news"):
        finger.tap(selector)
        for gap in GAPS:
            finger.tap_again(gap)
        expect(page.locator("dialog[open]")).to_have_count(1)
        finger.tap("dialog [aria-label=Close]")
        for gap in GAPS:
            finger.tap_again(gap)
        expect(complaints(page)).to_have_count(0)
    assert requests.made == []


def test_a_double_tap_on_a_guests_cross_removes_the_guest_and_leaves_the_seat(server, new_device):
    table = server.new_table("dice", [{"name": "Ann"}, {}, {}])
    table.request("POST", "/join", json={"name": "Bo"})
    page = new_device().sit(table, 0)
    finger = Finger(page)
    for selector in ("[aria-label='Remove Bo']", "dialog .suggested"):
        finger.tap(selector)
        wait_until_shown(page)
        for gap in GAPS:
            finger.tap_again(gap)
    wait_until_shown(page)
    assert [seat["name"] for seat in table.look()["seats"]] == ["Ann", None, None]


def test_a_double_tap_does_not_reach_into_the_next_screen(host, new_device):
    page = new_device().sit(finished_table(host, "dice", rules={"target": 10}), 0, 1)
    finger, requests = Finger(page), Requests(page)
    requests.release()
    finger.tap(".ending .big")
    page.wait_for_selector(".ending", state="detached")
    page.wait_for_selector(".board, .lobby")
    for gap in GAPS:
        finger.tap_again(gap)
    assert (requests.made, complaints(page).count()) == (["rematch"], 0)


def test_a_ticket_that_the_browser_passes_over_still_takes_the_touch(host, new_device):
    page = new_device().sit(host.new_table("cards"), 0)
    finger, requests = Finger(page), Requests(page)
    page.locator(".slot").evaluate_all("slots => slots.forEach((slot) => { slot.style.pointerEvents = 'none' })")
    requests.release()
    finger.tap(control("reserve 2.1"))
    expect(page.locator(".ticket.reserved")).to_have_attribute("data-action", "fulfil 2.1")


@pytest.mark.parametrize(("target", "silent_repeats"), [(a_pile, 1), (points, 0)])
def test_taps_that_may_have_been_meant_are_not_dropped_in_silence(host, new_device, target, silent_repeats):
    table, selectors, expected = target(host)
    page = new_device().sit(table, 0, 1)
    finger, requests = Finger(page), Requests(page)
    for selector in selectors:
        finger.tap(selector)
    for _ in range(silent_repeats):
        finger.tap_again(400)
    assert page.locator(".toast").count() == 0
    finger.tap_again(400)
    expect(page.locator(".toast")).to_contain_text("Quick taps count once")
    assert requests.made == expected
    requests.release()


def test_enter_pressed_twice_is_one_move(host, new_device):
    page = new_device().sit(host.new_table("cards"), 0)
    finger, requests = Finger(page), Requests(page)
    requests.release()
    page.locator(control("draw 1")).focus()
    for after, made in [(2000, 1), (400, 1), (600, 2)]:
        finger.press_enter(after)
        wait_until_shown(page)
        assert requests.made == ["draw 1"] * made


def test_impatient_taps_on_a_slow_line_are_repeats_until_the_answer_can_be_seen(host, new_device):
    page = new_device().sit(host.new_table("cards"), 0)
    finger, requests = Finger(page), Requests(page)
    finger.tap(control("draw 1"))
    finger.tap_again(1000)
    page.evaluate("clock += 1000")
    requests.release()
    wait_until_shown(page)
    finger.tap_again(100)
    assert requests.made == ["draw 1"]
    finger.tap_again(600)
    wait_until_shown(page)
    assert requests.made == ["draw 1", "draw 1"]


def test_quick_next_touches_wait_for_a_slow_line_and_are_made_in_order(host, new_device):
    table = host.new_table("cards")
    actions = [offers(table.look(0), "reserve")[0], "draw 1", "draw 3"]
    page = new_device().sit(table, 0)
    finger, requests = Finger(page), Requests(page)
    for action in actions:
        finger.tap(control(action), after=150)
    expect(page.locator("[data-sent]")).to_have_count(3)
    requests.release()
    wait_until_shown(page)
    assert requests.made == actions
    assert len(table.look()["view"]["players"][0]["ingredients"]) >= 2


@pytest.mark.parametrize("answered", [False, True], ids=["before the answer", "just after it"])
def test_a_touch_aimed_at_the_last_turn_is_no_move_for_the_next_player(host, new_device, answered):
    table, _, _ = the_bell(host)
    page = new_device().sit(table, 0, 1)
    finger, requests = Finger(page), Requests(page)
    finger.tap(".bell")
    if answered:
        requests.release()
        wait_until_shown(page)
    finger.tap(".tray", after=150)
    if not answered:
        requests.release()
    expect(page.locator("#toast")).to_contain_text("The table had moved on")
    assert requests.made == ["stop"]
