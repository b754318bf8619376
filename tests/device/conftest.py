import shutil

import pytest

from tests.browser.app import StaticHost
from tests.browser.conftest import browser  # noqa: F401
from tests.browser.devices import Device


@pytest.fixture
def folder(site, tmp_path):
    """A copy of the app, which a test may spoil or renew."""
    return shutil.copytree(site, tmp_path / "site")


@pytest.fixture
def static_host(folder):
    with StaticHost(folder) as running:
        yield running


@pytest.fixture
def new_phone(browser, static_host):  # noqa: F811
    """Makes devices. The test fails if any of them logged an error or asked another host for anything."""
    phones = []

    def make(browser=browser, **options):
        phones.append(Device(browser, static_host, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []
