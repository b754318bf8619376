"""A fast seeded random stream (the sfc32 generator) that gives the same numbers on every machine."""

import hashlib
from typing import Final

from mypy_extensions import i64, mypyc_attr

_WORD: Final = 0xFFFFFFFF
# Compiled, an i64 is a machine word, so a product must stay under 2**63.
_FITS_A_REGISTER: Final = 1 << 31


@mypyc_attr(serializable=True)
class Rng:
    def __init__(self, seed: int | str) -> None:
        digest = hashlib.blake2s(str(seed).encode()).digest()
        self._a: i64 = int.from_bytes(digest[0:4], "big")
        self._b: i64 = int.from_bytes(digest[4:8], "big")
        self._c: i64 = int.from_bytes(digest[8:12], "big")
        self._counter: i64 = 1

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. The bias is under `limit` / 2**32."""
        word = self._next_word()
        if 0 <= limit < _FITS_A_REGISTER:
            return (word * limit) >> 32
        return (int(word) * limit) >> 32

    def _next_word(self) -> i64:
        b = self._b
        c = self._c
        word = (self._a + b + self._counter) & _WORD
        self._counter = (self._counter + 1) & _WORD
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _WORD
        self._c = (((c << 21) | (c >> 11)) + word) & _WORD
        return word

    def pick(self, options: list[int]) -> int:
        return options[self.below(len(options))]


def index_of_ticket(weights: list[int], ticket: i64) -> int:
    """Which entry holds `ticket`, when each entry holds as many tickets as its weight."""
    for index, weight in enumerate(weights):
        ticket -= weight
        if ticket < 0:
            return index
    raise IndexError("There are not that many tickets.")
