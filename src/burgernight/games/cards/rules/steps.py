"""The three sorts of step: the active player decides it, chance decides it, or it is simply done."""

from typing import ClassVar

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bitsets import EMPTY, BitSet
from burgernight.core.rng import index_of_ticket
from burgernight.core.state import CHANCE, GameState
from burgernight.games.cards.rules.actions import PICK_INGREDIENT, PICK_ORDER, ActionSet, seat_and_kind
from burgernight.games.cards.rules.agenda import AgendaStep
from burgernight.games.cards.rules.pieces import NO_TRACK, Deck, slug
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.shapes import Picking
from burgernight.games.cards.rules.tabletop import NONE, Tabletop


@mypyc_attr(allow_interpreted_subclasses=True)
class Decision(AgendaStep):
    # The view's `task`. The phrases cards.prompt.NAME and cards.why.busy.NAME go by it.
    name: ClassVar[str]
    # What a terminal asks. {space} is the step's `focus`, and other blanks are its `amounts`.
    prompt: ClassVar[str]
    picking: ClassVar[Picking | None] = None
    # Whether it finishes a move that the player has begun, so that an undo goes back past it.
    mid_gesture: ClassVar[bool] = False

    def fall_due(self, position: GameState) -> bool:
        assert isinstance(position, Position)
        table = position.table
        if not self.is_possible(table, position.hands[table.seat]):
            return False
        position.actor = table.seat
        return True

    def is_possible(self, table: Tabletop, hand: list[int]) -> bool:
        """A decision that is no longer possible when it falls due is dropped."""
        return True

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        """Add the legal actions."""
        raise NotImplementedError

    def take(self, position: Position, verb: i64, target: i64) -> None:
        """Carry out one of them."""
        raise NotImplementedError

    def focus(self) -> i64:
        """The space that it is about, if any."""
        return NONE

    def amounts(self, table: Tabletop) -> dict[str, int]:
        """The numbers that its words name."""
        return {}

    def stand_ins(self) -> i64:
        """How many Ingredients the Special just played has yet to stand in for."""
        return 0


@mypyc_attr(allow_interpreted_subclasses=True)
class PickOrder(Decision):
    """Aiming a Special at an Order."""

    picking: ClassVar[Picking] = "order"
    mid_gesture: ClassVar[bool] = True

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        raise NotImplementedError

    def pick(self, position: Position, space: i64) -> None:
        raise NotImplementedError

    def is_possible(self, table: Tabletop, hand: list[int]) -> bool:
        return self.spaces(table, hand) != EMPTY

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        legal.add(PICK_ORDER, self.spaces(table, hand))

    def take(self, position: Position, verb: i64, target: i64) -> None:
        self.pick(position, target)


@mypyc_attr(allow_interpreted_subclasses=True)
class PickIngredient(Decision):
    """Aiming a Special at an Ingredient that another player holds."""

    picking: ClassVar[Picking] = "ingredient"
    mid_gesture: ClassVar[bool] = True

    def pick(self, position: Position, victim: i64, kind: i64) -> None:
        raise NotImplementedError

    def is_possible(self, table: Tabletop, hand: list[int]) -> bool:
        return table.others_hold_ingredients()

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        for seat in range(table.seats):
            if seat != table.seat:
                legal.add_kinds(PICK_INGREDIENT, seat, table.kinds_held[seat])

    def take(self, position: Position, verb: i64, target: i64) -> None:
        victim, kind = seat_and_kind(target)
        self.pick(position, victim, kind)


class Chance(AgendaStep):
    """A card is seen for the first time. Each card that it could be holds one ticket."""

    def fall_due(self, position: GameState) -> bool:
        position.actor = CHANCE
        return True

    def outcomes(self, position: Position) -> list[tuple[int, int]]:
        """Each outcome, with its number of tickets."""
        raise NotImplementedError

    def ticket_count(self, table: Tabletop) -> i64:
        raise NotImplementedError

    def outcome_at(self, position: Position, ticket: i64) -> i64:
        raise NotImplementedError

    def outcome_text(self, deck: Deck, outcome: i64) -> str:
        raise NotImplementedError

    def resolve(self, position: Position, outcome: i64) -> None:
        raise NotImplementedError


class SeeIngredient(Chance):
    """The outcome is a face: an Ingredient side."""

    def outcomes(self, position: Position) -> list[tuple[int, int]]:
        return [(face, count) for face, count in enumerate(position.table.unseen_faces) if count]

    def ticket_count(self, table: Tabletop) -> i64:
        return table.unseen_count

    def outcome_at(self, position: Position, ticket: i64) -> i64:
        return index_of_ticket(position.table.unseen_faces, ticket)

    def outcome_text(self, deck: Deck, outcome: i64) -> str:
        track = deck.face_track[outcome]
        return f"card {slug(deck.kinds[deck.face_kind[outcome]])}" + ("" if track == NO_TRACK else f" track {track}")


class SeeOrder(Chance):
    """The outcome is one of `cards` whose Order side has not been seen. It goes onto `space`."""

    def __init__(self, space: i64, cards: list[int]) -> None:
        self.space = space
        self.cards = cards

    def outcomes(self, position: Position) -> list[tuple[int, int]]:
        return [(card, 1) for card in self.cards if not position.table.order_seen[card]]

    def ticket_count(self, table: Tabletop) -> i64:
        count: i64 = 0
        seen = table.order_seen
        for card in self.cards:
            count += 0 if seen[card] else 1
        return count

    def outcome_at(self, position: Position, ticket: i64) -> i64:
        seen = position.table.order_seen
        for card in self.cards:
            ticket -= 0 if seen[card] else 1
            if ticket < 0:
                return card
        raise IndexError("There are not that many tickets.")

    def outcome_text(self, deck: Deck, outcome: i64) -> str:
        return f"order {outcome + 1}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Chore(AgendaStep):
    def fall_due(self, position: GameState) -> bool:
        assert isinstance(position, Position)
        self.do(position)
        return False

    def do(self, position: Position) -> None:
        raise NotImplementedError
