"""The computer's own clocks."""

import asyncio
import time
from collections.abc import Callable


class SystemClock:
    def date(self) -> float:
        return time.time()

    def now(self) -> float:
        return time.monotonic()

    def call_at(self, moment: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(max(0.0, moment - self.now()), callback)
