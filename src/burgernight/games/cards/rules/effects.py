"""What Specials do. Each effect is defined here, with the decisions that it asks for, and listed in EFFECTS.

Its words are phrases: cards.effect.NAME on the card, and cards.why.KEY for each key that `why_not` gives.
Every game must end, so no effect may move Orders up on balance, stop time, put cards back on a pile, repeat an action
or draw Specials.
"""

from typing import ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bitsets import EMPTY, BitSet, has, minus, more_than_one, plus, size
from burgernight.core.state import Note
from burgernight.games.cards.rules import piles, specials, turn
from burgernight.games.cards.rules.actions import REPLACE, ActionSet
from burgernight.games.cards.rules.events import AboutAnothersIngredient, EventKind
from burgernight.games.cards.rules.house_rules import ACTIONS_A_TURN
from burgernight.games.cards.rules.pieces import Deck
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.shapes import CardsEvent
from burgernight.games.cards.rules.steps import Decision, PickIngredient, PickOrder
from burgernight.games.cards.rules.tabletop import DRAWING, DRAWING_A_SPECIAL, FULFILLING, NONE, Tabletop


@mypyc_attr(allow_interpreted_subclasses=True)
class Effect:
    # As a deck writes it.
    name: ClassVar[str]
    # Without an amount, a deck must give it 1.
    has_amount: ClassVar[bool] = True
    # The decisions of its own that it may put on the agenda.
    asks: ClassVar[tuple[type[Decision], ...]] = ()

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        """None if it can have an effect now. Only then is it offered, so that none is wasted by a slip."""
        raise NotImplementedError

    def why_not_while_serving(self, table: Tabletop) -> str | None:
        """The same, once another Special has begun to serve an Order."""
        return "finish_dish"

    def play(self, position: Position, amount: i64) -> None:
        for _ in range(amount):
            self.once(position)
        position.table.agenda.add(specials.DISCARD_PLAYED)

    def once(self, position: Position) -> None:
        """What it does for each 1 of its amount."""
        raise NotImplementedError

    def stand_ins(self, amount: i64) -> i64:
        """How many Ingredients of an Order it can stand in for."""
        return 0

    def extra_dollars(self, amount: i64) -> i64:
        """The most that it can add to a player's dollars as an Order is served."""
        return 0


def _effect_of(deck: Deck, special: i64) -> Effect:
    if not deck.effects:
        deck.effects = [EFFECTS[card.effect] for card in deck.specials]
    effect: Effect = deck.effects[special]
    return effect


def why_not_play(table: Tabletop, hand: list[int], special: i64) -> str | None:
    effect = _effect_of(table.deck, special)
    return effect.why_not(table, hand) if table.serving == NONE else effect.why_not_while_serving(table)


def playable(table: Tabletop, hand: list[i64]) -> BitSet:
    found: BitSet = EMPTY
    if table.hand_sizes[table.seat]:
        for special, copies in enumerate(hand):
            if copies and why_not_play(table, hand, special) is None:
                found = plus(found, special)
    return found


def play(position: Position, special: i64) -> None:
    deck = position.table.deck
    specials.put_in_play(position, special)
    _effect_of(deck, special).play(position, deck.specials[special].amount)


def stand_ins(deck: Deck, hand: list[i64]) -> i64:
    """How many Ingredients the Specials in a hand can stand in for."""
    count: i64 = 0
    for special, copies in enumerate(hand):
        if copies:
            count += _effect_of(deck, special).stand_ins(deck.specials[special].amount) * copies
    return count


# Specials that are played as an Order is served. They stay in play until it is fulfilled.


class WithADish(Effect):
    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        if not table.claims[table.seat]:
            return "reserve_first"
        if not table.may_take(FULFILLING):
            return turn.why_not_take(table, FULFILLING)
        return None if _could_serve(table, hand) else "no_dish"

    def begin_serving(self, table: Tabletop, amount: i64) -> None:
        if table.serving == NONE:
            table.agenda.add(PickDish(self.stand_ins(amount)))


def _could_serve(table: Tabletop, hand: list[int]) -> bool:
    return table.claims[table.seat] != EMPTY and turn.within_reach(table, stand_ins(table.deck, hand)) != EMPTY


class PickDish(PickOrder):
    """One of the player's Orders that this Special, and those still in hand, can complete."""

    name: ClassVar[str] = "pick_dish"
    prompt: ClassVar[str] = "Which Order are you serving?"

    def __init__(self, cover: i64) -> None:
        self.cover = cover

    def stand_ins(self) -> i64:
        return self.cover

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        return turn.servable(table, self.cover + stand_ins(table.deck, hand))

    def pick(self, position: Position, space: i64) -> None:
        position.table.serving = space


class PickStandIn(Decision):
    """Any Ingredient that is missing. One that the player holds may be saved, if the Order can still be completed."""

    name: ClassVar[str] = "stand_in"
    prompt: ClassVar[str] = "Which Ingredient does your Special stand in for?"
    mid_gesture: ClassVar[bool] = True

    def __init__(self, cover: i64) -> None:
        self.cover = cover

    def stand_ins(self) -> i64:
        return self.cover

    def offer(self, table: Tabletop, hand: list[int], legal: ActionSet) -> None:
        held = table.ingredients[table.seat]
        to_spare = self.cover + stand_ins(table.deck, hand) > table.lacking(table.seat, table.serving)
        kinds: BitSet = EMPTY
        for kind, needed in enumerate(table.still_needs(table.serving)):
            if needed > held[kind] or (needed > 0 and to_spare):
                kinds = plus(kinds, kind)
        legal.add(REPLACE, kinds)

    def take(self, position: Position, verb: i64, target: i64) -> None:
        table = position.table
        table.stood_in.append(target)
        _STOOD_IN.note(position, seat=table.seat, kind=target, special=table.in_play[-1])
        if self.cover > 1 and any(table.still_needs(table.serving)):
            table.agenda.add(PickStandIn(self.cover - 1))


class _StoodIn(EventKind):
    def note(self, position: Position, *, seat: i64, kind: i64, special: i64) -> None:
        position.note(self.key, seat, kind, special)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, kind, special, _ = note
        name = deck.specials[special].name
        return {"key": "cards.stood_in", "seat": seat, "ingredient": deck.kinds[kind], "special": name}


_STOOD_IN: Final = _StoodIn("cards.stood_in")


class Substitute(WithADish):
    """Stands in for up to `amount` Ingredients of the Order."""

    name: ClassVar[str] = "substitute"
    asks: ClassVar[tuple[type[Decision], ...]] = (PickDish, PickStandIn)

    def why_not_while_serving(self, table: Tabletop) -> str | None:
        return None if any(table.still_needs(table.serving)) else "all_sauce"

    def play(self, position: Position, amount: i64) -> None:
        self.begin_serving(position.table, amount)
        position.table.agenda.add(PickStandIn(amount))

    def stand_ins(self, amount: i64) -> i64:
        return amount


class Bonus(WithADish):
    """The Order pays `amount` dollars more."""

    name: ClassVar[str] = "bonus"
    asks: ClassVar[tuple[type[Decision], ...]] = (PickDish,)

    def why_not_while_serving(self, table: Tabletop) -> str | None:
        return None

    def play(self, position: Position, amount: i64) -> None:
        self.begin_serving(position.table, amount)
        position.table.extra_dollars += amount

    def extra_dollars(self, amount: i64) -> i64:
        return amount


# Take the third action


class ThirdAction(Effect):
    name: ClassVar[str] = "third-action"
    has_amount: ClassVar[bool] = False

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        taken = table.actions_taken
        if table.actions_left:
            return "third_action_given" if size(taken) == ACTIONS_A_TURN else "actions_left"
        possible = (
            (not has(taken, DRAWING) and table.cards_left())
            or (not has(taken, DRAWING_A_SPECIAL) and table.specials_left())
            or (not has(taken, FULFILLING) and _could_serve(table, hand))
        )
        return None if possible else "no_third_action"

    def once(self, position: Position) -> None:
        position.table.actions_left += 1


# Draw Ingredients


class Draw(Effect):
    name: ClassVar[str] = "draw"

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        return None if table.cards_left() else "no_cards"

    def once(self, position: Position) -> None:
        position.table.agenda.add(piles.DRAW_ONE)


# Take Ingredients from other players

_STOLE: Final = AboutAnothersIngredient("cards.stole")


class PickToSteal(PickIngredient):
    name: ClassVar[str] = "steal"
    prompt: ClassVar[str] = "Which Ingredient do you take?"

    def pick(self, position: Position, victim: i64, kind: i64) -> None:
        table = position.table
        table.gain(victim, kind, -1)
        table.gain(table.seat, kind, 1)
        _STOLE.note(position, seat=table.seat, kind=kind, other=victim)


class Steal(Effect):
    name: ClassVar[str] = "steal"
    asks: ClassVar[tuple[type[Decision], ...]] = (PickToSteal,)

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        return None if table.others_hold_ingredients() else "nothing_to_take"

    def once(self, position: Position) -> None:
        position.table.agenda.add(PickToSteal())


# Make other players discard Ingredients

_BINNED: Final = AboutAnothersIngredient("cards.binned")


class PickToDiscard(PickIngredient):
    name: ClassVar[str] = "discard"
    prompt: ClassVar[str] = "Which Ingredient must be discarded?"

    def pick(self, position: Position, victim: i64, kind: i64) -> None:
        table = position.table
        table.gain(victim, kind, -1)
        table.discarded += 1
        _BINNED.note(position, seat=table.seat, kind=kind, other=victim)


class Discard(Effect):
    name: ClassVar[str] = "discard"
    asks: ClassVar[tuple[type[Decision], ...]] = (PickToDiscard,)

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        return None if table.others_hold_ingredients() else "nothing_to_take"

    def once(self, position: Position) -> None:
        position.table.agenda.add(PickToDiscard())


# Move Orders down, as when time passes


class PickToHurry(PickOrder):
    name: ClassVar[str] = "hurry"
    prompt: ClassVar[str] = "Which Order moves down?"

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        return table.with_room_below()

    def pick(self, position: Position, space: i64) -> None:
        turn.move_down(position, space)


class Hurry(Effect):
    name: ClassVar[str] = "hurry"
    asks: ClassVar[tuple[type[Decision], ...]] = (PickToHurry,)

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        return None if table.filled else "empty_mat"

    def once(self, position: Position) -> None:
        position.table.agenda.add(PickToHurry())


# Swap two Orders, each with its Token


class PickFirstOrder(PickOrder):
    name: ClassVar[str] = "first_order"
    prompt: ClassVar[str] = "Pick the first of two Orders to swap."

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        return table.filled

    def pick(self, position: Position, space: i64) -> None:
        position.table.agenda.add(PickSecondOrder(space))


class PickToSwapWith(PickOrder):
    """The second Order of a swap."""

    def __init__(self, first: i64) -> None:
        self.first = first

    def focus(self) -> i64:
        return self.first


class PickSecondOrder(PickToSwapWith):
    name: ClassVar[str] = "second_order"
    prompt: ClassVar[str] = "Which Order swaps with {space}?"

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        return minus(table.filled, self.first)

    def pick(self, position: Position, space: i64) -> None:
        table = position.table
        first_owner, second_owner = table.owners[self.first], table.owners[space]
        first_card, second_card = table.lift(self.first), table.lift(space)
        table.put(self.first, second_card, second_owner)
        table.put(space, first_card, first_owner)
        _SWAPPED_ORDERS.note(position, seat=table.seat, first_card=first_card, second_card=second_card)


class _SwappedOrders(EventKind):
    def note(self, position: Position, *, seat: i64, first_card: i64, second_card: i64) -> None:
        position.note(self.key, seat, first_card, second_card)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, first_card, second_card, _ = note
        orders = [deck.cards[first_card].order, deck.cards[second_card].order]
        return {"key": "cards.swapped_orders", "seat": seat, "orders": orders}


_SWAPPED_ORDERS: Final = _SwappedOrders("cards.swapped_orders")


class SwapOrders(Effect):
    name: ClassVar[str] = "swap-orders"
    has_amount: ClassVar[bool] = False
    asks: ClassVar[tuple[type[Decision], ...]] = (PickFirstOrder, PickSecondOrder)

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        return None if more_than_one(table.filled) else "two_orders"

    def once(self, position: Position) -> None:
        position.table.agenda.add(PickFirstOrder())


# Swap one's own Token with another player's


class PickOwnToken(PickOrder):
    name: ClassVar[str] = "own_token"
    prompt: ClassVar[str] = "Which of your Orders do you trade away?"

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        return table.claims[table.seat]

    def pick(self, position: Position, space: i64) -> None:
        position.table.agenda.add(PickOtherToken(space))


class PickOtherToken(PickToSwapWith):
    name: ClassVar[str] = "other_token"
    prompt: ClassVar[str] = "Which of the others' Orders do you want for {space}?"

    def spaces(self, table: Tabletop, hand: list[int]) -> BitSet:
        return table.others_claims()

    def pick(self, position: Position, space: i64) -> None:
        table = position.table
        other = table.owners[space]
        own_card, their_card = table.lift(self.first), table.lift(space)
        table.put(self.first, own_card, other)
        table.put(space, their_card, table.seat)
        _SWAPPED_TOKENS.note(position, seat=table.seat, own_card=own_card, their_card=their_card, other=other)


class _SwappedTokens(EventKind):
    def note(self, position: Position, *, seat: i64, own_card: i64, their_card: i64, other: i64) -> None:
        position.note(self.key, seat, own_card, their_card, other)

    def describe(self, deck: Deck, note: Note, reader: int | None) -> CardsEvent:
        _, seat, own_card, their_card, other = note
        orders = [deck.cards[own_card].order, deck.cards[their_card].order]
        return {"key": "cards.swapped_tokens", "seat": seat, "orders": orders, "other": other}


_SWAPPED_TOKENS: Final = _SwappedTokens("cards.swapped_tokens")


class SwapTokens(Effect):
    name: ClassVar[str] = "swap-tokens"
    has_amount: ClassVar[bool] = False
    asks: ClassVar[tuple[type[Decision], ...]] = (PickOwnToken, PickOtherToken)

    def why_not(self, table: Tabletop, hand: list[int]) -> str | None:
        return None if table.claims[table.seat] and table.others_claims() else "two_tokens"

    def once(self, position: Position) -> None:
        position.table.agenda.add(PickOwnToken())


# A deck that is read from a sheet keeps its Specials in this order, so a new effect goes last.
EFFECTS: Final[dict[str, Effect]] = {
    effect.name: effect
    for effect in (
        Substitute(),
        ThirdAction(),
        Draw(),
        Steal(),
        Hurry(),
        SwapOrders(),
        SwapTokens(),
        Discard(),
        Bonus(),
    )
}
