"""The table: everything in Big Fat Burger that all players can see or remember. Secrets never go in here.

Cards get their identity only as they are seen: an Ingredient side when it comes to the top of a pile, an Order
side when it is turned over. So there is no order of the piles to keep secret.
"""

from typing import Final

from mypy_extensions import mypyc_attr

from burgernight.games.cards.actions import PILES, ROWS, SPACES
from burgernight.games.cards.deck import Deck

NONE: Final = -1
TOKENS: Final = 2
HAND_LIMIT: Final = 5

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

_SUBJECT_BITS: Final = 8


@mypyc_attr(serializable=True)
class Table:
    def __init__(self, deck: Deck, seats: int, like: "Table | None" = None) -> None:
        """An empty table before the deal, or a copy of `like`."""
        self.deck = deck
        self.seats = seats
        self.piles: list[int] = like.piles.copy() if like else [0] * PILES  # sizes
        self.tops: list[int] = like.tops.copy() if like else [NONE] * PILES  # faces
        self.orders: list[int] = like.orders.copy() if like else [NONE] * SPACES  # cards
        self.owners: list[int] = like.owners.copy() if like else [NONE] * SPACES  # whose Token is there
        self.free_tokens: list[int] = like.free_tokens.copy() if like else [TOKENS] * seats
        self.ingredients: list[list[int]] = (
            [held.copy() for held in like.ingredients] if like else [[0] * len(deck.kinds) for _ in range(seats)]
        )
        self.dollars: list[int] = like.dollars.copy() if like else [0] * seats
        self.discarded: int = like.discarded if like else 0
        self.unseen_faces: list[int] = like.unseen_faces.copy() if like else [len(cards) for cards in deck.face_cards]
        self.order_seen: list[bool] = like.order_seen.copy() if like else [False] * len(deck.cards)

        self.hand_sizes: list[int] = like.hand_sizes.copy() if like else [0] * seats
        self.special_deck_size: int = like.special_deck_size if like else sum(each.copies for each in deck.specials)
        self.used_specials: list[int] = like.used_specials.copy() if like else [0] * len(deck.specials)
        self.in_play: list[int] = like.in_play.copy() if like else []

        self.seat: int = like.seat if like else 0
        self.last_round: bool = like.last_round if like else False
        self.actions_taken: int = like.actions_taken if like else 0
        self.actions_left: int = like.actions_left if like else 0
        self.must_reserve: bool = like.must_reserve if like else False
        self.reserved_old_order: bool = like.reserved_old_order if like else False
        self.new_orders: list[int] = like.new_orders.copy() if like else []  # cards that appeared this turn

        self.task: int = like.task if like else MAIN
        self.subject: int = like.subject if like else 0
        self.agenda: list[int] = like.agenda.copy() if like else []  # later tasks, the next one last
        self.laying: int = like.laying if like else NONE  # the face of a card on its way to the mat
        self.serving: int = like.serving if like else NONE  # the space of the Order being fulfilled
        self.stood_in: list[int] = like.stood_in.copy() if like else []  # kinds that it no longer needs

    def copy(self) -> "Table":
        return Table(self.deck, self.seats, self)

    def schedule(self, task: int, subject: int = 0) -> None:
        """Put a task before all that are already waiting."""
        self.agenda.append(task << _SUBJECT_BITS | subject)

    def take_up_next_task(self) -> None:
        if self.agenda:
            entry = self.agenda.pop()
            self.task = entry >> _SUBJECT_BITS
            self.subject = entry & ((1 << _SUBJECT_BITS) - 1)
        else:
            self.task = MAIN if self.serving == NONE else SERVE
            self.subject = 0

    def occupied(self) -> list[int]:
        return [space for space in range(SPACES) if self.orders[space] != NONE]

    def reserved_by(self, seat: int) -> list[int]:
        return [space for space in range(SPACES) if self.owners[space] == seat]

    def free_orders(self) -> list[int]:
        return [space for space in range(SPACES) if self.orders[space] != NONE and self.owners[space] == NONE]

    def can_move_down(self, space: int) -> bool:
        return self.orders[space] != NONE and (space % ROWS == ROWS - 1 or self.orders[space + 1] == NONE)

    def cards_left(self) -> bool:
        return self.piles[0] + self.piles[1] + self.piles[2] > 0

    def specials_left(self) -> bool:
        return self.special_deck_size > 0 or sum(self.used_specials) > 0

    def ingredient_count(self, seat: int) -> int:
        return sum(self.ingredients[seat])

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


def shortfall(needs: list[int], held: list[int]) -> int:
    short = 0
    for kind in range(len(needs)):
        if needs[kind] > held[kind]:
            short += needs[kind] - held[kind]
    return short
