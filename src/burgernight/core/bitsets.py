"""Small sets, such as of seats, spaces or piles, as the bits of a number. An empty set is false."""

from typing import Final, TypeAlias

from mypy_extensions import i64

# Compiled, it is a machine word, so members stay below 63.
BitSet: TypeAlias = i64
EMPTY: Final = 0
_SMALL: Final = 1 << 12
_SIZES: Final = bytes([members.bit_count() for members in range(_SMALL)])
# No two powers of two below 2**66 leave the same remainder by 67.
_LOWEST: Final = bytes([{2**member % 67: member for member in range(66)}.get(rest, 0) for rest in range(67)])


def only(member: i64) -> BitSet:
    return 1 << member


def all_below(limit: i64) -> BitSet:
    return (1 << limit) - 1


def set_of(members: list[int]) -> BitSet:
    found: BitSet = EMPTY
    for member in members:
        found |= 1 << member
    return found


def has(members: BitSet, member: i64) -> bool:
    return members >> member & 1 == 1


def plus(members: BitSet, member: i64) -> BitSet:
    return members | 1 << member


def minus(members: BitSet, member: i64) -> BitSet:
    return members & ~(1 << member)


def either(some: BitSet, others: BitSet) -> BitSet:
    return some | others


def without(members: BitSet, others: BitSet) -> BitSet:
    return members & ~others


def lowest(members: BitSet) -> i64:
    """Of a set that is not empty. Compiled, `bit_length` is a slow call."""
    return _LOWEST[(members & -members) % 67]


def without_lowest(members: BitSet) -> BitSet:
    return members & (members - 1)


def more_than_one(members: BitSet) -> bool:
    return without_lowest(members) != EMPTY


def size(members: BitSet) -> i64:
    """Compiled, `bit_count` is a slow call. A small set is looked up, and a large one added up in groups."""
    if members < _SMALL:
        return _SIZES[members]
    count = members - ((members >> 1) & 0x5555555555555555)
    count = (count & 0x3333333333333333) + ((count >> 2) & 0x3333333333333333)
    count = (count + (count >> 4)) & 0x0F0F0F0F0F0F0F0F
    count += count >> 8
    count += count >> 16
    return (count + (count >> 32)) & 0x7F


def nth(members: BitSet, index: i64) -> i64:
    for _ in range(index):
        members &= members - 1
    return lowest(members)


def listed(members: BitSet) -> list[int]:
    """In rising order."""
    found: list[int] = []
    while members:
        found.append(lowest(members))
        members &= members - 1
    return found
