"""What `solve`, `advise` and `review` share: progress during a long solve, and chances as text."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from burgernight.core.coach import Progress

QUIET_SECONDS: Final = 1.0


@contextmanager
def progress_of(job: str) -> Iterator["Progress"]:
    """Silent for a quick job. A terminal gets one line that counts up, and a log gets a line every tenth."""
    began, on_terminal, shown = time.monotonic(), sys.stderr.isatty(), -1

    def report(share: float) -> None:
        nonlocal shown
        done = int(share * 100) if on_terminal else int(share * 10) * 10
        if done > shown and time.monotonic() - began >= QUIET_SECONDS:
            shown = done
            print(f"{job}: {done}%", end="\r" if on_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if on_terminal and shown >= 0:
            print(" " * len(f"{job}: 100%"), end="\r", file=sys.stderr, flush=True)


def percent(chance: float) -> str:
    """Rounding never turns a chance into a certainty."""
    text = f"{chance:.1%}"
    if text == "0.0%" and chance > 0:
        return "<0.1%"
    return ">99.9%" if text == "100.0%" and chance < 1 else text
