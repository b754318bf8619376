import functools

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app import App, StaticHost, open_a_plain_file
from tests.browser.chromium import launch
from tests.browser.devices import PATIENCE_MS, SHORTER, Device
from tests.serving import Server

expect.set_options(timeout=PATIENCE_MS)


def pytest_configure(config):
    config.addinivalue_line("markers", "server_only: a browser test, or one case of it, that does not run on the app")
    config.addinivalue_line("markers", "about_the_page: a browser test that a SHORTER_TESTS run leaves out on the app")


def pytest_collection_modifyitems(items):
    def is_misplaced(item):
        if "on_app" in item.name:
            left_out = SHORTER and item.get_closest_marker("about_the_page")
            return left_out or "server" in item.fixturenames or item.get_closest_marker("server_only")
        return "on_server" in item.name and "app" in item.fixturenames

    items[:] = [item for item in items if not is_misplaced(item)]


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop running in this thread, which other folders' tests must not inherit.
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


@pytest.fixture(scope="session")
def static_host(site):
    with StaticHost(site) as running:
        yield running


@pytest.fixture(scope="package")
def spare_page(browser, static_host):
    return functools.cache(lambda: open_a_plain_file(browser.new_page(), static_host.url))


@pytest.fixture
def app(static_host, spare_page):
    return App(static_host, spare_page)


@pytest.fixture(params=["server", "app"], ids=["on_server", "on_app"])
def host(request):
    """A test runs on both, unless it takes `server` or `app`, or is marked `server_only`."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def new_device(browser, host):
    """Makes devices. The test fails if any of them logged an error or asked another host for anything."""
    devices = []

    def make(*arguments, server=host, **options):
        devices.append(Device(browser, server, *arguments, **options))
        return devices[-1]

    yield make
    for device in devices:
        device.context.close()
    assert [error for device in devices for error in device.errors] == []
