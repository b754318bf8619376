"""What the Big Fat Burger table shows, hides and says."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.asking import answer_hints_with
from tests.browser.positions import table_where

pytestmark = pytest.mark.about_the_page


def own_orders(seen):
    return [order for order in seen["view"]["orders"] if order["owner"] == seen["seat"]]


def holds(seen, effect):
    return any(special["effect"] == effect for special in seen["view"]["hand"])


def test_a_curtain_hides_the_hand_on_a_shared_screen(host, new_device):
    table = host.new_table("cards")
    page = new_device().sit(table, 0, 1)
    hand = {special["name"] for special in table.look(0)["view"]["hand"]}
    for reloading in (False, True):
        if reloading:
            page.reload()
        curtain = page.get_by_role("button", name="I am Ann: show my Specials")
        expect(curtain).to_be_visible()
        assert not any(name in page.content() for name in hand)
        curtain.click()
        assert set(page.locator(".special-name").all_inner_texts()) == hand


def test_ending_the_turn_before_reserving_says_why_not(host, new_device):
    page = new_device().sit(host.new_table("cards"), 0)
    page.get_by_role("button", name="End turn").click(force=True)
    expect(page.locator("#toast")).to_contain_text("Reserve an Order first")


def test_an_order_that_lacks_an_ingredient_says_which(host, new_device):
    def one_short(seen):
        free_to_act = seen["view"]["task"] == "main" and seen["view"]["actions_taken"] == []
        return free_to_act and not holds(seen, "substitute") and any(each["lacking"] == 1 for each in own_orders(seen))

    table, seen = table_where(host, "cards", one_short)
    order = next(each for each in own_orders(seen) if each["lacking"] == 1)
    held = seen["view"]["players"][seen["seat"]]["ingredients"]
    missing = next(kind for kind in order["recipe"] if order["recipe"].count(kind) > held.count(kind))
    page = new_device().sit(table, seen["seat"])
    page.locator(f"[data-action='fulfil {order['space']}']").click()
    expect(page.locator("#toast")).to_contain_text(f"It needs one more {missing}.")


def test_secret_sauce_completes_an_order_in_two_touches(host, new_device):
    def sauce_would_do(seen):
        playable = "play secret-sauce" in seen["actions"] and not holds(seen, "bonus")
        sauces = [special for special in seen["view"]["hand"] if special["effect"] == "substitute"]
        return playable and len(sauces) == 1 and any(each["lacking"] == 1 for each in own_orders(seen))

    table, seen = table_where(host, "cards", sauce_would_do)
    order = next(each for each in own_orders(seen) if each["lacking"] == 1)
    page = new_device().sit(table, seen["seat"])
    page.locator(f"[data-action='fulfil {order['space']}']").click()
    expect(page.locator("dialog .need:not(.have)")).to_have_count(1)
    page.get_by_role("button", name="Serve with Secret Sauce").click()
    expect(page.get_by_role("log")).to_contain_text(f"serves {order['name']} for ${order['value']}.")


def test_the_ingredients_that_a_sauce_should_stand_in_for_are_marked(host, new_device):
    def missing(seen):
        view = seen["view"]
        recipe = next(order["recipe"] for order in view["orders"] if order["space"] == view["serving"])
        return set(Counter(recipe) - Counter(view["players"][seen["seat"]]["ingredients"] + view["stood_in"]))

    def one_short(seen):
        return [order["space"] for order in own_orders(seen) if order["lacking"] == 1 and len(set(order["recipe"])) > 1]

    def two_sauces_would_do(seen):
        sauces = [special for special in seen["view"]["hand"] if special["effect"] == "substitute"]
        return "play secret-sauce" in seen["actions"] and len(sauces) > 1 and one_short(seen)

    table, seen = table_where(host, "cards", two_sauces_would_do)
    space = one_short(seen)[0]
    for action in ("play secret-sauce", f"pick {space}"):
        seen = table.act(seen["seat"], seen["step"], action).json()
    assert len(seen["actions"]) > 1
    page = new_device().sit(table, seen["seat"])
    expect(page.locator(".pick")).to_have_count(len(seen["actions"]))
    expect(page.locator(".pick.suggested")).to_have_text([f"{kind}Missing" for kind in missing(seen)])


def test_the_cards_and_players_that_the_coach_names_are_marked(host, new_device):
    table = host.new_table("cards", options={"hints": True})
    seen = table.look(0)
    view = seen["view"]
    order, special, (held,) = view["orders"][2], view["hand"][0], view["players"][1]["ingredients"]
    marks = {
        f".ticket[data-action$=' {order['space']}']": {"of": "order", "id": order["space"]},
        "[data-spot='space:1.2']": {"of": "space", "id": "1.2"},
        "[data-spot='pile:2']": {"of": "pile", "id": "2"},
        "[data-spot='specials']": {"of": "specials"},
        f"[data-action='play {special['id']}']": {"of": "special", "id": special["id"]},
        "[data-spot='seat:1']": {"of": "player", "seat": 1},
        "[data-spot='pantry:1'] .held": {"of": "ingredient", "id": held, "seat": 1},
    }
    hint = {
        "step": seen["step"],
        "action": "draw 1",
        "words": {"key": "cards.do.special"},
        "why": {"key": "cards.coach.needed", "order": order["name"], "ingredient": held},
        "chances": {},
        "marks": list(marks.values()),
    }
    page = new_device().sit(table, 0)
    answer_hints_with(page, hint)
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".mentioned")).to_have_count(len(marks))
    for piece in marks:
        expect(page.locator(f"{piece}.mentioned")).to_have_css("outline-style", "dashed")
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".mentioned")).to_have_count(0)


def test_ending_a_turn_with_an_order_ready_warns_once(host, new_device):
    def could_serve_or_end(seen):
        return {"fulfil", "move"} <= {action.split()[0] for action in seen["actions"]}

    table, seen = table_where(host, "cards", could_serve_or_end)
    page = new_device().sit(table, seen["seat"])
    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_role("dialog")).to_contain_text("You could still serve")
    page.get_by_role("button", name="Keep playing").click()
    page.get_by_role("button", name="End turn").click()
    expect(page.locator(".prompt")).to_contain_text("Time passes")


def test_the_piles_sizes_and_the_last_round_are_shown(host, new_device):
    table, seen = table_where(host, "cards", lambda seen: seen["view"]["last_round"] and "move" in seen["actions"][0])
    page = new_device().open(f"t/{table.id}")
    expect(page.locator(".banner")).to_have_text("Last round! The game ends after Bo's turn.")
    expect(page.locator(".pile:not(.specials) .size")).to_have_text(
        [f"{p['size']} left" for p in seen["view"]["piles"]]
    )


@pytest.mark.server_only
def test_the_piles_and_their_numbers_show_while_a_tip_is_chosen(host, new_device):
    table, seen = table_where(host, "cards", lambda seen: seen["view"]["task"] == "tip", rules={"tip_1": "choice"})
    page = new_device().sit(table, seen["seat"])
    piles = enumerate(seen["view"]["piles"], 1)
    shown = [words for number, pile in piles if pile["size"] for words in (pile["ingredient"], f"pile {number}")]
    expect(page.locator(".pile :is(.kind, .pile-name)")).to_have_text(shown)
    page.locator("[data-action='tip dollar']").click()
    expect(page.locator(".pick")).to_have_count(0)


def test_totals_show_only_with_the_house_rule(host, new_device):
    device = new_device()
    expect(device.sit(host.new_table("cards", rules={"dollars": "open"}), 0).locator(".money b")).to_have_count(2)
    expect(device.sit(host.new_table("cards"), 0).locator(".money b")).to_have_count(0)


def test_hangry_customer_says_that_it_pushes_twice_and_does(host, new_device):
    def playable(seen):
        return "play hangry-customer" in seen["actions"] and len(seen["view"]["orders"]) > 1

    table, seen = table_where(host, "cards", playable)
    page = new_device().sit(table, seen["seat"])
    page.locator("[data-action='play hangry-customer']").click()
    page.get_by_role("button", name="Play it").click()
    for _ in range(2):
        expect(page.locator("table-screen:not(.sending) .prompt")).to_contain_text("pushes 2 times")
        page.locator(".ticket.live").first.click()
    expect(page.locator("table-screen:not(.sending) .prompt")).not_to_contain_text("pushes")
