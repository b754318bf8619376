import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.conformance")
# Tests share their solves with each other, and leave the user's own cache alone.
os.environ.setdefault("BURGERNIGHT_CACHE_DIR", str(Path(__file__).parent.parent / ".pytest_cache" / "solved"))
