import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.devices import PATIENCE_MS, Device
from tests.serving import Server

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop running in this thread, which other modules' tests must not inherit.
    with sync_playwright() as playwright:
        chromium = launch(playwright, shell=True)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def server(shared_server):
    before = len(shared_server.log)
    yield shared_server
    assert "Traceback" not in shared_server.log[before:]


@pytest.fixture
def new_device(browser, server):
    """Makes devices. The test fails if any of them logged an error or asked another host for anything."""
    devices = []

    def make(*arguments, server=server, **options):
        devices.append(Device(browser, server, *arguments, **options))
        return devices[-1]

    yield make
    for device in devices:
        device.context.close()
    assert [error for device in devices for error in device.errors] == []
