"""A fast seeded random stream (the sfc32 generator) that gives the same numbers on every machine."""

import hashlib
from typing import Final, TypeVar

from mypy_extensions import i64

T = TypeVar("T")

_WORD: Final = 0xFFFFFFFF
# Compiled, an i64 is a machine word, so a product must stay under 2**63.
_FITS_A_REGISTER: Final = 1 << 31


class Rng:
    def __init__(self, seed: int | str) -> None:
        digest = hashlib.blake2s(str(seed).encode()).digest()
        self._a = _word_at(digest, 0)
        self._b = _word_at(digest, 4)
        self._c = _word_at(digest, 8)
        self._counter: i64 = 1

    def __getnewargs__(self) -> tuple[int]:
        """Compiled, pickle and copy cannot skip `__init__`. They set the stream's state afterwards."""
        return (0,)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. The bias is under `limit` / 2**32."""
        if 0 <= limit < _FITS_A_REGISTER:
            return self.index(limit)
        return (int(self._next_word()) * limit) >> 32

    def index(self, count: i64) -> i64:
        """The quick `below`, for a count under 2**31."""
        return (self._next_word() * count) >> 32

    def _next_word(self) -> i64:
        b = self._b
        c = self._c
        word = (self._a + b + self._counter) & _WORD
        self._counter = (self._counter + 1) & _WORD
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _WORD
        self._c = (((c << 21) | (c >> 11)) + word) & _WORD
        return word

    def pick(self, options: list[T]) -> T:
        return options[self.index(len(options))]


def _word_at(data: bytes, at: i64) -> i64:
    return data[at] << 24 | data[at + 1] << 16 | data[at + 2] << 8 | data[at + 3]


def index_of_ticket(weights: list[i64], ticket: i64) -> i64:
    """Which entry holds `ticket`, when each entry holds as many tickets as its weight."""
    for index, weight in enumerate(weights):
        ticket -= weight
        if ticket < 0:
            return index
    raise IndexError("There are not that many tickets.")
