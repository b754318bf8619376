"""What the app's tests do in it again and again."""

import contextlib
import json

import psutil
from playwright.sync_api import expect

from tests.browser.chromium import launch_options

READY = "Ready to play without internet"


def set_up(page, game, bot=None, rules=None):
    """From the home page to a new table, at which Ann goes first."""
    page.locator(f"[data-game={game}]").get_by_role("link", name="Set up a table").click()
    page.get_by_label("Name of player 1").fill("Ann")
    page.get_by_label("Who plays seat 2").select_option(label=bot or "On this screen")
    page.get_by_role("radio", name="Ann").check()
    page.get_by_text("House rules and options").click()
    page.get_by_role("radio", name="Instant").check()
    page.get_by_role("radio", name="Allowed").check()
    for label, value in (rules or {}).items():
        page.get_by_label(label).fill(str(value))
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".play")).to_be_visible()


def go_home(page):
    page.get_by_role("link", name="Home").first.click()
    expect(page.locator(".menu-cards")).to_be_visible()


def wait_until_offline_ready(page):
    expect(page.locator(".app-offline")).to_contain_text(READY)


def expect_one_alert(page, words):
    """The screen has been refused, and of all that could say why only one does."""
    page.wait_for_function("() => document.querySelector('#screen > *').problem")
    expect(page.get_by_role("alert")).to_contain_text([words])
    expect(page.get_by_role("alert")).to_have_count(1)


def on_show(page):
    """The step and the view that the table's screen shows."""
    expect(page.locator(".play, .finished")).to_be_visible()
    return page.evaluate("(({step, view}) => ({step, view}))(document.querySelector('table-screen').table)")


def roll(page):
    step = on_show(page)["step"]
    page.locator("dice-board .suggested.live, dice-board .way.live").first.click()
    page.wait_for_function("step => document.querySelector('table-screen').table.step > step", arg=step)


def stored_entries(page):
    script = "async () => (await import('./device/database.js')).read(location.hash.split('/')[2])"
    return [json.loads(text) for text in page.evaluate(script)]


class Profile:
    """A whole Chromium that keeps what it stores in a folder. Give it to a Device as its browser."""

    def __init__(self, browser, folder, preferences=None):
        self._chromium = browser.browser_type
        self._folder = folder
        if preferences:
            (folder / "Default").mkdir(parents=True)
            (folder / "Default" / "Preferences").write_text(json.dumps(preferences))

    def new_context(self, **options):
        return self._chromium.launch_persistent_context(self._folder, **launch_options(), **options)

    def processes(self):
        def is_mine(process):
            with contextlib.suppress(psutil.Error):
                return f"--user-data-dir={self._folder}" in " ".join(process.cmdline())

        first = min(filter(is_mine, psutil.Process().children(recursive=True)), key=psutil.Process.create_time)
        return [first, *first.children(recursive=True)]

    def kill(self):
        doomed = self.processes()
        for process in doomed:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(doomed[:1], timeout=20)
