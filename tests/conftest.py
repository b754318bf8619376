import os
import signal
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.conformance")
# Tests share their solves with each other, and leave the user's own cache alone.
os.environ.setdefault("BURGERNIGHT_CACHE_DIR", str(Path(__file__).parent.parent / ".pytest_cache" / "solved"))
# A shell's background job ignores Ctrl-C, and so would the commands that tests send it to.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
