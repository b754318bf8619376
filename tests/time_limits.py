"""A pytest plugin that ends the process where pytest-timeout cannot end a hang.

pytest-timeout raises an exception in the test, once, so that its fixtures are still torn down. But `__del__` swallows
exceptions, native code may never let one in, and its timer covers neither the teardown of a failed test, nor
collection, nor the exit. faulthandler's watchdog needs no help from the interpreter, and prints every thread's stack.
"""

import faulthandler
import os
import sys

import pytest
from pytest_timeout import get_env_settings, is_debugging

# A tenth more than pytest-timeout allows, so that the gentler way comes first.
GRACE = 1.1
STDERR = pytest.StashKey[int]()
SECONDS = pytest.StashKey[float]()


def start_watchdog(config, seconds=None):
    seconds = seconds or get_env_settings(config).timeout
    if seconds and not is_debugging():
        faulthandler.dump_traceback_later(seconds * GRACE, file=config.stash[STDERR], exit=True)


def watching(config, seconds=None):
    start_watchdog(config, seconds)
    try:
        return (yield)
    finally:
        faulthandler.cancel_dump_traceback_later()


def pytest_configure(config):
    config.stash[STDERR] = os.dup(sys.__stderr__.fileno())


@pytest.hookimpl(tryfirst=True)
def pytest_timeout_set_timer(item, settings):
    item.stash[SECONDS] = settings.timeout


@pytest.hookimpl(wrapper=True)
def pytest_collection(session):
    return (yield from watching(session.config))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    return (yield from watching(item.config, item.stash.get(SECONDS, None)))


pytest_runtest_call = pytest_runtest_teardown = pytest_runtest_setup
pytest_sessionfinish = pytest_collection


def pytest_unconfigure(config):
    # A worker of xdist waits here for the others, and is then ended by the main process.
    if not hasattr(config, "workerinput"):
        start_watchdog(config)
