"""The table: everything in Big Fat Burger that all players can see or remember. Secrets never go in here.

Cards get their identity only as they are seen: an Ingredient side when it comes to the top of a pile, an Order
side when it is turned over. So there is no order of the piles to keep secret.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from burgernight.games.cards.deck.contents import Deck
from burgernight.games.cards.rules.actions import PILES, SPACES
from burgernight.games.cards.rules.bitsets import BOTTOM_ROW, listed, only, size
from burgernight.games.cards.rules.constants import TOKENS

NONE: Final = -1

# The three actions of a turn, as bits of `actions_taken`.
DREW_INGREDIENTS: Final = 1
FULFILLED: Final = 2
DREW_SPECIAL: Final = 4

# A task is something that is due, with one number as its subject. First, those that the active player decides.
MAIN: Final = 0
SERVE: Final = 1  # go on fulfilling `serving`, for which a Special has been played
DRAW_ONE: Final = 2
LAY: Final = 3  # a new Order for the subject space
REFILL: Final = 4  # the same on an empty mat, where uncovered tops trigger nothing
CHOOSE_TIP: Final = 5
GIVE_AWAY: Final = 6
PICK_DISH: Final = 7  # the Order to fulfil, given that the subject number of Ingredients will be stood in for
STAND_IN: Final = 8  # the subject is how many Ingredients the Special can still stand in for
PICK_TO_STEAL: Final = 9
PICK_TO_DISCARD: Final = 10
PICK_TO_HURRY: Final = 11
PICK_FIRST_ORDER: Final = 12
PICK_SECOND_ORDER: Final = 13  # to swap with the subject space
PICK_OWN_TOKEN: Final = 14
PICK_OTHER_TOKEN: Final = 15  # to swap with the subject space
# Those that chance decides.
DEAL_ORDER: Final = 16  # to the subject space
DEAL_INGREDIENT: Final = 17  # to the subject seat
DEAL_SPECIAL: Final = 18  # to the subject seat
SHOW_TOP: Final = 19  # of the subject pile
SHOW_TOP_QUIETLY: Final = 20
TURN_OVER: Final = 21  # the card `laying`, onto the subject space
# Those that need no decision.
BEGIN_TURN: Final = 22
SET_DUTY: Final = 23
TIP_SPECIAL: Final = 24
SPEND_SPECIALS: Final = 25
FINISH_TURN: Final = 26

_TASK_BITS: Final = 5
_ENTRY_BITS: Final = 10


@mypyc_attr(serializable=True)
class Tabletop:
    def __init__(self, deck: Deck, seats: int, like: "Tabletop | None" = None) -> None:
        """An empty table before the deal, or a copy of `like`."""
        self.deck = deck
        self.seats: i64 = seats
        self.piles: list[int] = like.piles.copy() if like else [0] * PILES  # sizes
        self.tops: list[int] = like.tops.copy() if like else [NONE] * PILES  # faces
        self.orders: list[int] = like.orders.copy() if like else [NONE] * SPACES  # cards
        self.owners: list[int] = like.owners.copy() if like else [NONE] * SPACES  # whose Token is there
        # The same as sets of spaces: with an Order, with any Token, and with each seat's Tokens.
        self.filled: i64 = like.filled if like else 0
        self.claimed: i64 = like.claimed if like else 0
        self.claims: list[int] = like.claims.copy() if like else [0] * seats
        self.free_tokens: list[int] = like.free_tokens.copy() if like else [TOKENS] * seats
        self.ingredients: list[list[int]] = (
            [held.copy() for held in like.ingredients] if like else [[0] * len(deck.kinds) for _ in range(seats)]
        )
        self.kinds_held: list[int] = like.kinds_held.copy() if like else [0] * seats  # the same, as sets
        self.dollars: list[int] = like.dollars.copy() if like else [0] * seats
        self.discarded: i64 = like.discarded if like else 0
        self.unseen_faces: list[int] = like.unseen_faces.copy() if like else [len(cards) for cards in deck.face_cards]
        self.unseen_count: i64 = like.unseen_count if like else len(deck.cards)
        self.order_seen: list[bool] = like.order_seen.copy() if like else [False] * len(deck.cards)

        self.hand_sizes: list[int] = like.hand_sizes.copy() if like else [0] * seats
        self.special_deck_size: i64 = like.special_deck_size if like else sum(each.copies for each in deck.specials)
        self.used_specials: list[int] = like.used_specials.copy() if like else [0] * len(deck.specials)
        self.in_play: list[int] = like.in_play.copy() if like else []

        self.seat: i64 = like.seat if like else 0
        self.resigned: i64 = like.resigned if like else 0  # a set of seats
        self.last_round: bool = like.last_round if like else False
        self.actions_taken: i64 = like.actions_taken if like else 0
        self.actions_left: i64 = like.actions_left if like else 0
        self.must_reserve: bool = like.must_reserve if like else False
        self.reserved_old_order: bool = like.reserved_old_order if like else False
        self.new_orders: list[int] = like.new_orders.copy() if like else []  # cards that appeared this turn

        self.task: i64 = like.task if like else MAIN
        self.subject: i64 = like.subject if like else 0
        self.agenda: int = like.agenda if like else 0  # a stack of later tasks, the next one in the lowest bits
        self.laying: i64 = like.laying if like else NONE  # the face of a card on its way to the mat
        self.serving: i64 = like.serving if like else NONE  # the space of the Order being fulfilled
        self.stood_in: list[int] = like.stood_in.copy() if like else []  # kinds that it no longer needs

    def copy(self) -> "Tabletop":
        return Tabletop(self.deck, self.seats, self)

    def schedule(self, task: i64, subject: i64 = 0) -> None:
        """Put a task before all that are already waiting."""
        self.agenda = self.agenda << _ENTRY_BITS | int(subject << _TASK_BITS | task)

    def take_up_next_task(self) -> None:
        if self.agenda:
            entry: i64 = self.agenda & ((1 << _ENTRY_BITS) - 1)
            self.agenda >>= _ENTRY_BITS
            self.task = entry & ((1 << _TASK_BITS) - 1)
            self.subject = entry >> _TASK_BITS
        else:
            self.task = MAIN if self.serving == NONE else SERVE
            self.subject = 0

    def put(self, space: int, card: int, owner: int) -> None:
        """Lay an Order, with a Token or with NONE, on an empty space."""
        self.orders[space] = card
        self.filled |= only(space)
        if owner != NONE:
            self.owners[space] = owner
            self.claimed |= only(space)
            self.claims[owner] |= only(space)
            self.free_tokens[owner] -= 1

    def lift(self, space: int) -> int:
        """Take an Order off the mat, and give back its Token."""
        card, owner = self.orders[space], self.owners[space]
        self.orders[space] = NONE
        self.filled ^= only(space)
        if owner != NONE:
            self.owners[space] = NONE
            self.claimed ^= only(space)
            self.claims[owner] ^= only(space)
            self.free_tokens[owner] += 1
        return card

    def unclaimed(self) -> i64:
        return self.filled ^ self.claimed

    def with_room_below(self) -> i64:
        """An Order never moves onto another. From the bottom row it leaves the mat."""
        return self.filled & (~(self.filled >> 1) | BOTTOM_ROW)

    def stocked_piles(self) -> i64:
        piles = self.piles
        return (1 if piles[0] else 0) | (2 if piles[1] else 0) | (4 if piles[2] else 0)

    def occupied(self) -> list[int]:
        return listed(self.filled)

    def reserved_by(self, seat: int) -> list[int]:
        return listed(self.claims[seat])

    def free_orders(self) -> list[int]:
        return listed(self.unclaimed())

    def cards_left(self) -> bool:
        return self.stocked_piles() != 0

    def specials_left(self) -> bool:
        return self.special_deck_size > 0 or total(self.used_specials) > 0

    def ingredient_count(self, seat: int) -> int:
        return total(self.ingredients[seat])

    def gain(self, seat: int, kind: int, change: int) -> None:
        """Give a player Ingredients of a kind, or with a negative number take them away."""
        held = self.ingredients[seat]
        before = held[kind]
        held[kind] = before + change
        if (before == 0) != (before + change == 0):
            self.kinds_held[seat] = self.kinds_held[seat] ^ only(kind)

    def still_needs(self, space: int) -> list[int]:
        """The Order's recipe by kind, less what Specials stand in for. Do not change the list."""
        needs = self.deck.needs[self.orders[space]]
        if space == self.serving and self.stood_in:
            needs = needs.copy()
            for kind in self.stood_in:
                needs[kind] -= 1
        return needs

    def lacking(self, seat: int, space: int) -> int:
        """How many more Ingredients the seat needs for this Order."""
        return shortfall(self.still_needs(space), self.ingredients[seat])

    def lacks_at_most(self, seat: int, space: int, limit: int) -> bool:
        # Most Orders are ruled out by the kinds alone, which is quicker than counting.
        absent = self.deck.kinds_needed[self.orders[space]] & ~self.kinds_held[seat]
        return (size(absent) <= limit or space == self.serving) and self.lacking(seat, space) <= limit


def total(counts: list[int]) -> int:
    """Compiled, this is several times faster than `sum`."""
    result: i64 = 0
    for count in counts:
        result += count
    return result


def shortfall(needs: list[int], held: list[int]) -> int:
    short: i64 = 0
    for needed, had in zip(needs, held):  # noqa: B905  (compiled, `strict` makes it slow)
        gap = i64(needed) - i64(had)
        short += gap if gap > 0 else 0
    return short
