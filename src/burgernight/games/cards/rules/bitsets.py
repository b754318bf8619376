"""Sets of spaces or piles, as the bits of a number. The rules run several times faster on these than on lists."""

from typing import Final

from mypy_extensions import i64

from burgernight.games.cards.rules.actions import ROWS, SPACES

BitSet = int
BOTTOM_ROW: Final = sum(1 << space for space in range(ROWS - 1, SPACES, ROWS))


def only(member: i64) -> i64:
    return 1 << member


def lowest(members: i64) -> i64:
    return int(members & -members).bit_length() - 1


def without_lowest(members: i64) -> i64:
    return members & (members - 1)


def size(members: i64) -> i64:
    """Adds up the bits in pairs, fours, eights and so on. Compiled, `bit_count` is a slow call."""
    count = members - ((members >> 1) & 0x5555555555555555)
    count = (count & 0x3333333333333333) + ((count >> 2) & 0x3333333333333333)
    count = (count + (count >> 4)) & 0x0F0F0F0F0F0F0F0F
    count += count >> 8
    count += count >> 16
    return (count + (count >> 32)) & 0x7F


def nth(members: i64, index: i64) -> i64:
    for _ in range(index):
        members = without_lowest(members)
    return lowest(members)


def add_actions(actions: list[int], verb: i64, members: i64) -> None:
    """An action of this verb for each member, in rising order."""
    while members:
        actions.append(verb + lowest(members))
        members = without_lowest(members)


def actions_on(verb: int, members: int) -> list[int]:
    actions: list[int] = []
    add_actions(actions, verb, members)
    return actions


def listed(members: int) -> list[int]:
    return actions_on(0, members)
