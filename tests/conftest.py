import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

pytest.register_assert_rewrite("tests.conformance")
# Tests share their solves with each other, and leave the user's own cache alone.
os.environ.setdefault("BURGERNIGHT_CACHE_DIR", str(Path(__file__).parent.parent / ".pytest_cache" / "solved"))
# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built app. All of a run's processes share it, and BURGERNIGHT_TEST_SITE may name one that is ready."""
    if ready := os.environ.get("BURGERNIGHT_TEST_SITE"):
        return Path(ready)
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        if not (shared / "site").exists():
            subprocess.run([sys.executable, "-m", "burgernight", "site", shared / "site"], check=True)
    return shared / "site"
