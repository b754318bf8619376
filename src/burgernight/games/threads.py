"""The bots' matrices are small. On a busy machine, threads that wait for each other slow them many times over."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import numpy  # noqa: F401  (the controller finds only libraries that are loaded)
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

_CONTROLLER: Final = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    with _CONTROLLER.limit(limits=1):
        yield
