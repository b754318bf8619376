"""Actions as integers. Each verb owns a run of numbers, and its target is the offset into that run.

Only this file does sums with them. The numbers are released: the learning environments use them.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bitsets import BitSet, all_below, lowest, nth, size
from burgernight.core.rng import Rng
from burgernight.games.cards.rules.mat import SPACES
from burgernight.games.cards.rules.pieces import MAX_KINDS, MAX_SEATS, MAX_SPECIAL_KINDS, PILES

# Each verb, and what its target is.
RESERVE: Final[int] = 0  # a space
FULFIL: Final[int] = RESERVE + SPACES  # a space
MOVE_DOWN: Final[int] = FULFIL + SPACES  # a space: time passes
PICK_ORDER: Final[int] = MOVE_DOWN + SPACES  # a space, for a Special
DRAW_FROM: Final[int] = PICK_ORDER + SPACES  # a pile
LAY_FROM: Final[int] = DRAW_FROM + PILES  # a pile
DRAW_SPECIAL: Final[int] = LAY_FROM + PILES
END_TURN: Final[int] = DRAW_SPECIAL + 1  # with an empty mat
TIP_DOLLAR: Final[int] = END_TURN + 1
TIP_INGREDIENTS: Final[int] = TIP_DOLLAR + 1
PLAY: Final[int] = TIP_INGREDIENTS + 1  # a Special
REPLACE: Final[int] = PLAY + MAX_SPECIAL_KINDS  # a kind
PICK_INGREDIENT: Final[int] = REPLACE + MAX_KINDS  # a seat and a kind, for a Special
GIVE: Final[int] = PICK_INGREDIENT + MAX_SEATS * MAX_KINDS  # a seat and a kind
ACTION_COUNT: Final[int] = GIVE + MAX_SEATS * MAX_KINDS

ON_A_SPACE: Final = (RESERVE, FULFIL, MOVE_DOWN, PICK_ORDER)
ON_A_PILE: Final = (DRAW_FROM, LAY_FROM)
ON_NOTHING: Final = (DRAW_SPECIAL, END_TURN, TIP_DOLLAR, TIP_INGREDIENTS)
ON_A_SEAT_AND_KIND: Final = (PICK_INGREDIENT, GIVE)

_VERBS: Final = [*ON_A_SPACE, *ON_A_PILE, *ON_NOTHING, PLAY, REPLACE, *ON_A_SEAT_AND_KIND]
_VERB_OF: Final = bytes([max([verb for verb in _VERBS if verb <= action]) for action in range(ACTION_COUNT)])

_WORDS: Final = 5
_WORD_SIZE: Final = 60
_WORD_OF: Final = bytes([action // _WORD_SIZE for action in range(ACTION_COUNT)])
assert ACTION_COUNT <= _WORDS * _WORD_SIZE, "ActionSet needs another word"


def action_of(verb: i64, target: i64) -> i64:
    return verb + target


def verb_and_target(action: i64) -> tuple[i64, i64]:
    verb = _VERB_OF[action]
    return verb, action - verb


def seat_and_kind(target: i64) -> tuple[i64, i64]:
    return target // MAX_KINDS, target % MAX_KINDS


@mypyc_attr(acyclic=True, free_list_len=1)
class ActionSet:
    """The legal actions, as the rules offer them. They are bits, so that random play can pick one without a list."""

    def __init__(self) -> None:
        self._count: i64 = 0
        self._word0: BitSet = 0
        self._word1: BitSet = 0
        self._word2: BitSet = 0
        self._word3: BitSet = 0
        self._word4: BitSet = 0

    def add(self, verb: i64, targets: BitSet) -> None:
        if targets:
            self._count += size(targets)
            word: i64 = _WORD_OF[verb]
            offset = verb - word * _WORD_SIZE
            if spilled := targets >> (_WORD_SIZE - offset):
                self._include(word + 1, spilled)
                targets &= all_below(_WORD_SIZE - offset)
            self._include(word, targets << offset)

    def add_plain(self, verb: i64) -> None:
        self.add(verb, 1)

    def add_kinds(self, verb: i64, seat: i64, kinds: BitSet) -> None:
        self.add(verb + seat * MAX_KINDS, kinds)

    def listed(self) -> list[int]:
        """In rising order."""
        actions: list[int] = []
        for word in range(_WORDS):
            members = self._word(word)
            while members:
                actions.append(word * _WORD_SIZE + lowest(members))
                members &= members - 1
        return actions

    def flag(self, flags: bytearray, start: i64) -> None:
        """The same as setting `flags[start + action]` for each that is listed."""
        for word in range(_WORDS):
            members = self._word(word)
            while members:
                flags[start + word * _WORD_SIZE + lowest(members)] = 1
                members &= members - 1

    def pick(self, rng: Rng) -> i64:
        """The same as `rng.pick(self.listed())`."""
        index = rng.index(self._count)
        for word in range(_WORDS):
            if members := self._word(word):
                count = size(members)
                if index < count:
                    return word * _WORD_SIZE + nth(members, index)
                index -= count
        raise IndexError("There is no action to pick.")

    def _word(self, word: i64) -> BitSet:
        if word < 2:
            return self._word0 if word == 0 else self._word1
        return self._word2 if word == 2 else self._word3 if word == 3 else self._word4

    def _include(self, word: i64, members: BitSet) -> None:
        if word == 0:
            self._word0 |= members
        elif word == 1:
            self._word1 |= members
        elif word == 2:
            self._word2 |= members
        elif word == 3:
            self._word3 |= members
        else:
            self._word4 |= members
