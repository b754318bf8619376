"""The set-up page points at the field that is wrong, until it is mended."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import one_on_the_app

pytestmark = pytest.mark.about_the_page


@pytest.mark.parametrize("lot", one_on_the_app(0.5, 0, 0.9))
def test_a_bad_name_is_marked_whoever_goes_first(new_device, lot):
    device = new_device()
    device.expect_errors("422")
    device.context.add_init_script(f"Math.random = () => {lot}")
    page = device.open("new/dice")
    page.get_by_role("button", name="Person").click()
    page.get_by_label("Name of player 1").fill("Ann")
    third = page.get_by_label("Name of player 3")
    for name, cause in (
        ("\u3164", "A name cannot be empty."),
        ("Ann\u200b", "Someone at this table"),
    ):
        third.fill(name)
        expect(page.locator("[aria-invalid=true], .problem")).to_have_count(0)
        page.get_by_role("button", name="Start the game").click()
        expect(third).to_have_attribute("aria-invalid", "true")
        expect(third).to_be_focused()
        assert page.locator(".problem").inner_text().startswith(cause)


def test_a_bad_house_rule_is_told_at_its_field_in_its_own_words(new_device):
    page = new_device().open("new/dice")
    page.get_by_text("House rules and options").click()
    field = page.get_by_label("(3–6)")
    field.fill("9")
    page.get_by_text("House rules and options").click()
    page.get_by_role("button", name="Start the game").click()
    expect(field).to_be_focused()
    for value in ("9", "", "4.5"):
        field.fill(value)
        expect(page.locator(".problem")).to_contain_text(": this must be a whole number from 3 to 6.")
        assert "bust_at" not in page.locator(".problem").inner_text()
    field.fill("5")
    expect(page.locator("[aria-invalid=true], .problem")).to_have_count(0)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/#/t/*")
