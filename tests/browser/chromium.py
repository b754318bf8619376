"""Finding and starting Chromium."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Optimising Python's interpreter is a third of the app's start, and repays only a long search or solve.
_OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=1000000000"


def launch(playwright, shell=False):
    return playwright.chromium.launch(**launch_options(shell))


def launch_options(shell=False):
    """The browser that CHROMIUM names, or one on the PATH, or else Playwright's own.

    The headless shell is the same engine without Chromium's windows, each of which takes nearly a second to draw.
    """
    names = ("chromium-headless-shell", *_NAMES) if shell else _NAMES
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return {"executable_path": path, "args": [*_QUIET, _OPTIMISE_LATE] if shell else _QUIET}
