"""Nothing is lost: not to a killed browser, a second tab, or storage that is full or blocked."""

from playwright.sync_api import expect

from tests.device.using import Profile, expect_one_alert, go_home, on_show, roll, set_up, stored_entries

_ACT = """async ([action, step, at]) => {
  await new Promise((resolve) => setTimeout(resolve, at - Date.now()));
  const { connection } = document.querySelector("table-screen");
  window.outcome = connection.send("POST", "/actions", { step, action }).then(() => 200, (error) => error.status);
}"""


def test_a_killed_browser_loses_nothing_of_an_app_that_can_be_installed(new_phone, browser, tmp_path):
    profile = Profile(browser, tmp_path / "profile")
    phone = new_phone(profile)
    page = phone.open()
    assert phone.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    set_up(page, "dice")
    roll(page)
    position = on_show(page)
    profile.kill()

    page = new_phone(profile).open()
    page.get_by_role("link", name="Go on").click()
    assert on_show(page) == position
    roll(page)


def test_two_tabs_follow_each_other_and_never_fork_a_game(new_phone):
    phone = new_phone(service_workers="block")
    first = phone.open()
    set_up(first, "dice", rules={"Points that start the final round": 100})
    second = phone.context.new_page()
    second.goto(first.url)
    on_show(second)
    for _ in range(8):
        step, actions = first.locator("table-screen").evaluate("({table}) => [table.step, table.actions]")
        at = first.evaluate("Date.now() + 300")
        for tab, action in ((first, actions[0]), (second, actions[-1])):
            tab.evaluate(f"(given) => {{ window.begun = ({_ACT})(given); }}", [action, step, at])
        assert sorted(tab.evaluate("begun.then(() => outcome)") for tab in (first, second)) == [200, 409]
        for tab in (first, second):
            tab.wait_for_function("step => document.querySelector('table-screen').table.step > step", arg=step)
        assert on_show(first) == on_show(second)
    assert [entry["kind"] for entry in stored_entries(first)] == ["open", *["moves"] * 8]

    go_home(first)
    first.get_by_role("button", name="Abandon").click()
    first.locator("dialog .suggested").click()
    expect(second.locator("main .problem")).to_be_visible()
    assert stored_entries(second) == []


_TABLE_IS_ABOVE_THE_STRIP = """() => {
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
  return boxOf("table-screen").bottom <= boxOf(".app-status .problem").top + 1;
}"""


def test_full_storage_is_named_and_the_game_goes_on_once_there_is_room(new_phone, static_host):
    phone = new_phone(service_workers="block")
    page = phone.open()
    tools = phone.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": static_host.origin, "quotaSize": 1})
    page.locator("[data-game=cards]").get_by_role("button", name="Play now").click()
    expect_one_alert(page, "storage is full")

    tools.send("Storage.overrideQuotaForOrigin", {"origin": static_host.origin})
    page.locator("[data-game=cards]").get_by_role("button", name="Play now").click()
    expect(page.locator(".play")).to_be_visible()
    expect(page.locator(".app-status")).to_be_empty()

    page.evaluate("import('./device/status.js').then((status) => status.showTrouble({ name: 'QuotaExceededError' }))")
    page.wait_for_function(_TABLE_IS_ABOVE_THE_STRIP)


def test_blocked_storage_is_named(new_phone, browser, tmp_path):
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    page = new_phone(Profile(browser, tmp_path / "profile", no_site_data), hurried=False).open()
    expect(page.locator(".app-status")).to_contain_text("does not let Burger Night save games")
    page.locator("[data-game=dice]").get_by_role("button", name="Play now").click()
    expect_one_alert(page, "does not let Burger Night save games")
