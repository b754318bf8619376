"""Random streams, and luck that can be checked."""

import hashlib
import hmac
from collections import Counter

from burgernight.core.luck import Luck
from burgernight.core.rng import Rng, index_of_ticket
from tests.dice.kitchen import Kitchen


def stream(seed, limit, count):
    rng = Rng(seed)
    return [rng.below(limit) for _ in range(count)]


def test_a_seed_decides_the_stream():
    assert stream(7, 1000, 20) == stream(7, 1000, 20) != stream(8, 1000, 20)


def test_the_stream_is_even_and_has_no_memory():
    numbers = stream(1, 6, 36_000)
    pairs = Counter(zip(numbers[::2], numbers[1::2], strict=True))
    chi_squared = sum((pairs[first, second] - 500) ** 2 / 500 for first in range(6) for second in range(6))
    assert chi_squared < 66.6  # the 99.9th percentile, with 35 degrees of freedom


def test_each_entry_holds_as_many_tickets_as_its_weight():
    assert [index_of_ticket([0, 2, 0, 1], ticket) for ticket in range(3)] == [1, 1, 3]


def test_a_roll_follows_from_the_seed_as_the_docs_say():
    luck, state = Luck("secret", ("ann", "bo")), Kitchen().play("roll").match.state
    assert luck.commitment == hashlib.sha256(b"secret").hexdigest()
    rolls = [a + b + c for a in "123456" for b in "123456" for c in "123456"]
    for drawn in range(5):
        number = int(hmac.new(b"secret", f"ann:bo:{drawn}".encode(), "sha256").hexdigest(), 16)
        assert state.outcome_text(luck.outcome(state, drawn)) == rolls[number % 216]
