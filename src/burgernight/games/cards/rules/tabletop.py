"""The tabletop: everything in Big Fat Burger that all players can see or remember. Secrets never go in here.

Cards get their identity only as they are seen: an Ingredient side when it comes to the top of a pile, an Order
side when it is turned over. So there is no order of the piles to keep secret.
"""

from typing import Final

from mypy_extensions import i64

from burgernight.core.bitsets import EMPTY, BitSet, has, listed, lowest, minus, plus, size, without, without_lowest
from burgernight.games.cards.rules.agenda import Agenda, AgendaStep
from burgernight.games.cards.rules.house_rules import CardRules
from burgernight.games.cards.rules.mat import SPACES, above
from burgernight.games.cards.rules.pieces import PILES, Deck, as_set

NONE: Final = -1

# The three actions of a turn, as members of `actions_taken`.
DRAWING: Final = 0
FULFILLING: Final = 1
DRAWING_A_SPECIAL: Final = 2

# The sources of a payment.
AN_ORDER: Final = 0
A_TIP: Final = 1
A_SPECIAL: Final = 2
A_FINE: Final = 3


class Tabletop:
    def __init__(self, deck: Deck, seats: i64, rules: CardRules, like: "Tabletop | None" = None) -> None:
        """An empty table before the deal, or a copy of `like`."""
        self.deck = deck
        self.rules = rules
        self.seats: i64 = seats
        self.piles: list[int] = like.piles.copy() if like else [0] * PILES  # sizes
        self.stocked: BitSet = like.stocked if like else 0  # the piles that have cards
        self.tops: list[int] = like.tops.copy() if like else [NONE] * PILES  # faces
        self.orders: list[int] = like.orders.copy() if like else [NONE] * SPACES  # cards
        self.owners: list[int] = like.owners.copy() if like else [NONE] * SPACES  # whose Token is there
        # The same as sets of spaces: with an Order, with any Token, and with each seat's Tokens.
        self.filled: BitSet = like.filled if like else 0
        self.claimed: BitSet = like.claimed if like else 0
        self.claims: list[int] = like.claims.copy() if like else [0] * seats
        self.free_tokens: list[int] = like.free_tokens.copy() if like else [rules.tokens] * seats
        self.ingredients: list[list[int]] = (
            [held.copy() for held in like.ingredients] if like else [[0] * len(deck.kinds) for _ in range(seats)]
        )
        self.kinds_held: list[int] = like.kinds_held.copy() if like else [0] * seats  # the same, as sets
        self.dollars: list[int] = like.dollars.copy() if like else rules.starting_dollars(seats)
        # Where they came from, as (seat, source, dollars). It is replaced and never changed, so copies share it.
        self.payments: tuple[tuple[int, int, int], ...] = like.payments if like else ()
        self.discarded: i64 = like.discarded if like else 0
        self.unseen_faces: list[int] = like.unseen_faces.copy() if like else [len(cards) for cards in deck.face_cards]
        self.unseen_count: i64 = like.unseen_count if like else len(deck.cards)
        self.order_seen: list[bool] = like.order_seen.copy() if like else [False] * len(deck.cards)

        self.hand_sizes: list[int] = like.hand_sizes.copy() if like else [0] * seats
        self.special_deck_size: i64 = like.special_deck_size if like else sum(each.copies for each in deck.specials)
        self.used_specials: list[int] = like.used_specials.copy() if like else [0] * len(deck.specials)
        self.in_play: list[int] = like.in_play.copy() if like else []

        self.seat: i64 = like.seat if like else 0
        self.resigned: BitSet = like.resigned if like else 0
        self.last_round: bool = like.last_round if like else False
        self.actions_taken: BitSet = like.actions_taken if like else 0
        self.actions_left: i64 = like.actions_left if like else 0
        self.must_reserve: bool = like.must_reserve if like else False
        self.reserved_old_order: bool = like.reserved_old_order if like else False
        self.new_orders: list[int] = like.new_orders.copy() if like else []  # cards that appeared this turn

        self.step: AgendaStep = like.step if like else AgendaStep()  # what play is waiting for
        self.agenda: Agenda = Agenda(like.agenda.waiting() if like else [])
        self.serving: i64 = like.serving if like else NONE  # the space of the Order being fulfilled
        self.stood_in: list[int] = like.stood_in.copy() if like else []  # kinds that it no longer needs
        self.extra_dollars: i64 = like.extra_dollars if like else 0  # what Specials add to its value

    def __getnewargs__(self) -> tuple[Deck, int, CardRules]:
        """For pickle. Compiled, a class that cannot skip `__init__` need not check that each attribute is set."""
        return self.deck, self.seats, self.rules

    def copy(self) -> "Tabletop":
        return Tabletop(self.deck, self.seats, self.rules, self)

    def put(self, space: i64, card: i64, owner: i64) -> None:
        """Lay an Order, with a Token or with NONE, on an empty space."""
        self.orders[space] = card
        self.filled = plus(self.filled, space)
        if owner != NONE:
            self.claim(space, owner)

    def claim(self, space: i64, seat: i64) -> None:
        """Put a Token on an Order that has none."""
        self.owners[space] = seat
        self.claimed = plus(self.claimed, space)
        self.claims[seat] = plus(self.claims[seat], space)
        change(self.free_tokens, seat, -1)

    def lift(self, space: i64) -> i64:
        """Take an Order off the mat, and give back its Token."""
        card, owner = self.orders[space], self.owners[space]
        self.orders[space] = NONE
        self.filled = minus(self.filled, space)
        if owner != NONE:
            self.owners[space] = NONE
            self.claimed = minus(self.claimed, space)
            self.claims[owner] = minus(self.claims[owner], space)
            change(self.free_tokens, owner, 1)
        return card

    def pay(self, seat: i64, source: i64, dollars: i64) -> None:
        """A fine is negative."""
        change(self.dollars, seat, dollars)
        self.payments += ((seat, source, dollars),)

    def see(self, face: i64) -> None:
        change(self.unseen_faces, face, -1)
        self.unseen_count -= 1

    def may_take(self, action: i64) -> bool:
        """Up to two of the three actions, none twice."""
        return self.actions_left > 0 and not has(self.actions_taken, action)

    def has_resigned(self, seat: i64) -> bool:
        return has(self.resigned, seat)

    def last_seat(self) -> i64:
        """The player to the right of the first player."""
        return self.seats - 1

    def unclaimed(self) -> BitSet:
        return without(self.filled, self.claimed)

    def others_claims(self) -> BitSet:
        return without(self.claimed, self.claims[self.seat])

    def with_room_below(self) -> BitSet:
        """An Order never moves onto another. From the bottom row it leaves the mat."""
        return without(self.filled, above(self.filled))

    def resize_pile(self, pile: i64, cards: i64) -> None:
        self.piles[pile] = cards
        self.stocked = plus(self.stocked, pile) if cards else minus(self.stocked, pile)

    def top_kind(self, pile: i64) -> i64:
        return self.deck.face_kind[self.tops[pile]]

    def space_of(self, card: i64) -> i64:
        """NONE if that Order is not on the mat."""
        for space, each in enumerate(self.orders):
            if each == card:
                return space
        return NONE

    def occupied(self) -> list[int]:
        return listed(self.filled)

    def reserved_by(self, seat: i64) -> list[int]:
        return listed(self.claims[seat])

    def free_orders(self) -> list[int]:
        return listed(self.unclaimed())

    def cards_left(self) -> bool:
        return self.stocked != EMPTY

    def specials_left(self) -> bool:
        return self.special_deck_size > 0 or total(self.used_specials) > 0

    def others_hold_ingredients(self) -> bool:
        return any(seat != self.seat and self.kinds_held[seat] != EMPTY for seat in range(self.seats))

    def ingredient_count(self, seat: i64) -> int:
        return total(self.ingredients[seat])

    def gain(self, seat: i64, kind: i64, count: i64) -> None:
        """Give a player Ingredients of a kind, or with a negative number take them away."""
        held = self.ingredients[seat]
        before = held[kind]
        held[kind] = before + count
        if before + count == 0:
            self.kinds_held[seat] = minus(self.kinds_held[seat], kind)
        elif before == 0:
            self.kinds_held[seat] = plus(self.kinds_held[seat], kind)

    def still_needs(self, space: i64) -> list[int]:
        """The Order's recipe by kind, less what Specials stand in for. Do not change the list."""
        needs = self.deck.needs[self.orders[space]]
        if space == self.serving and self.stood_in:
            needs = needs.copy()
            for kind in self.stood_in:
                needs[kind] -= 1
        return needs

    def lacking(self, seat: i64, space: i64) -> int:
        """How many more Ingredients the seat needs for this Order."""
        card = self.orders[space]
        if space == self.serving or self.deck.needs_doubles[card]:
            return shortfall(self.still_needs(space), self.ingredients[seat])
        return size(without(self.deck.kinds_needed[card], self.kinds_held[seat]))

    def write_lacking(self, seat: i64, numbers: bytearray, start: i64) -> None:
        """Put `lacking` for each Order at `start` + its space. Over a whole mat, sets are quicker than counting."""
        recipes, orders, spaces = self.deck.recipe_sets, self.orders, self.filled
        held = as_set(self.ingredients[seat], self.deck.most_needed) if recipes else EMPTY
        while spaces:
            space, spaces = lowest(spaces), without_lowest(spaces)
            if recipes and space != self.serving:
                card: i64 = orders[space]
                numbers[start + space] = size(without(recipes[card], held))
            else:
                numbers[start + space] = self.lacking(seat, space)

    def lacks_at_most(self, seat: i64, space: i64, limit: i64) -> bool:
        # Most Orders are ruled out by the kinds alone, which is quicker than counting.
        kinds = without(self.deck.kinds_needed[self.orders[space]], self.kinds_held[seat])
        return (space == self.serving or size(kinds) <= limit) and self.lacking(seat, space) <= limit


def change(counts: list[i64], index: i64, by: i64) -> None:
    """Compiled, this is several times faster than `+=` on an item."""
    counts[index] = counts[index] + by


def total(counts: list[i64]) -> int:
    """Compiled, this is several times faster than `sum`."""
    result: i64 = 0
    for count in counts:
        result += count
    return result


def shortfall(needs: list[i64], held: list[i64]) -> int:
    short: i64 = 0
    for needed, had in zip(needs, held):  # noqa: B905  (compiled, `strict` makes it slow)
        gap = needed - had
        short += gap if gap > 0 else 0
    return short
