import asyncio
import logging

import pytest

from tests.tables.room import Room


@pytest.fixture(params=["dice", "cards"])
def game(request):
    return request.param


@pytest.fixture
def room(caplog):
    with asyncio.Runner() as runner:
        room = Room(runner)
        yield room
        room.registry.stop()
    # A table goes on after a bot or a duty has crashed, so only the log would show it.
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR and each.exc_info]
