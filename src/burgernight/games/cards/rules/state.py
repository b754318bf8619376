"""Big Fat Burger as the rest of the program meets it: its State and its View."""

from functools import lru_cache

from mypy_extensions import i64

from burgernight.core.rng import Rng, index_of_ticket
from burgernight.core.shapes import Phrase, ResignedEvent
from burgernight.core.state import CHANCE, NOBODY, Note, SeatView
from burgernight.games.cards.rules import effects, events, flow, invariants, notation, objections, turn
from burgernight.games.cards.rules.actions import ACTION_COUNT, verb_and_target
from burgernight.games.cards.rules.house_rules import DEFAULT_RULES, CardRules
from burgernight.games.cards.rules.pieces import Deck, repeated
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.set_up import set_up
from burgernight.games.cards.rules.shapes import CardsEvent, CardsViewJson
from burgernight.games.cards.rules.tabletop import NONE, Tabletop
from burgernight.games.cards.rules.view import view_json


class CardsState(Position):
    def legal_actions(self) -> list[int]:
        return flow.legal_actions(self.table, self.hands[self.actor]).listed() if self.actor >= 0 else []

    def random_action(self, rng: Rng) -> int:
        return flow.legal_actions(self.table, self.hands[self.actor]).pick(rng)

    def flag_legal(self, flags: bytearray, start: i64) -> None:
        flow.legal_actions(self.table, self.hands[self.actor]).flag(flags, start)

    def chance_outcomes(self) -> list[tuple[int, int]]:
        return flow.chance(self.table).outcomes(self) if self.actor == CHANCE else []

    def ticket_count(self) -> int:
        return flow.chance(self.table).ticket_count(self.table)

    def outcome_at(self, ticket: int) -> int:
        return flow.chance(self.table).outcome_at(self, ticket)

    def push(self, move: int) -> None:
        if self.actor == CHANCE:
            flow.chance(self.table).resolve(self, move)
        else:
            verb, target = verb_and_target(move)
            flow.decision(self.table).take(self, verb, target)
        flow.advance(self)

    def push_chance(self, rng: Rng) -> None:
        step = flow.chance(self.table)
        step.resolve(self, step.outcome_at(self, rng.index(step.ticket_count(self.table))))
        flow.advance(self)

    def copy(self) -> "CardsState":
        hands = [hand.copy() for hand in self.hands]
        twin = CardsState(self.table.copy(), hands, self.special_deck.copy())
        twin.actor = self.actor
        twin.turn = self.turn
        return twin

    def view(self, seat: int | None) -> "CardsSeatView":
        hand = [0] * len(self.special_deck) if seat is None else self.hands[seat].copy()
        legal = self.legal_actions() if seat == self.actor else []
        return CardsSeatView(seat, legal, self.table.copy(), hand, self.actor, self.turn)

    def scores(self) -> list[int]:
        return self.table.dollars.copy()

    def standing(self, seat: int) -> list[int]:
        return turn.standing(self.table, seat)

    def action_count(self) -> int:
        return ACTION_COUNT

    def action_text(self, action: int) -> str:
        return notation.action_text(self.table.deck, action)

    def outcome_text(self, outcome: int) -> str:
        return flow.chance(self.table).outcome_text(self.table.deck, outcome)

    def objection(self, action: int) -> Phrase:
        return objections.objection(self.table, self.hands[self.table.seat], action)

    def tempting_actions(self) -> list[int]:
        return objections.tempting_actions(self.table, self.hands[self.table.seat])

    def describe(self, note: Note, seat: int | None) -> CardsEvent | ResignedEvent:
        return events.describe(self.table.deck, note, seat)

    def fault(self) -> str:
        return invariants.fault(self)

    def mid_gesture(self) -> bool:
        return self.actor < 0 or flow.decision(self.table).mid_gesture


def new_game(deck: Deck, seats: int, rules: CardRules = DEFAULT_RULES) -> CardsState:
    return _before_the_deal(deck, seats, rules).copy()


@lru_cache(maxsize=16)
def _before_the_deal(deck: Deck, seats: int, rules: CardRules) -> CardsState:
    hands = [[0] * len(deck.specials) for _ in range(seats)]
    table = Tabletop(deck if rules.deck_copies == 1 else repeated(deck, rules.deck_copies), seats, rules)
    state = CardsState(table, hands, [special.copies for special in deck.specials])
    set_up(state.table)
    flow.advance(state)
    return state


class CardsSeatView(SeatView):
    """The public table, and one hand."""

    def __init__(
        self,
        seat: int | None,
        legal_actions: list[int],
        table: Tabletop,
        hand: list[int],
        actor: int,
        turn: int,
    ) -> None:
        super().__init__(seat, legal_actions)
        self.table = table
        self.hand = hand
        self.actor = actor
        self.turn = turn

    def to_json(self) -> CardsViewJson:
        over = self.actor == NOBODY
        shown = over or self.table.rules.open_dollars
        return view_json(self.table, self.seat, self.hand, self.legal_actions, self.turn, over, shown)

    def sample(self, rng: Rng) -> CardsState:
        table = self.table.copy()
        unseen = [
            special.copies - table.used_specials[index] - table.in_play.count(index) - self.hand[index]
            for index, special in enumerate(table.deck.specials)
        ]
        hands = [self.hand.copy() if seat == self.seat else [0] * len(unseen) for seat in range(table.seats)]
        if self.actor >= 0:
            _deal_promised_stand_ins(table, hands[table.seat], unseen)
        for seat, hand in enumerate(hands):
            for _ in range(table.hand_sizes[seat] - sum(hand)):
                special = index_of_ticket(unseen, rng.below(sum(unseen)))
                unseen[special] -= 1
                hand[special] += 1
        state = CardsState(table, hands, unseen)
        state.actor = self.actor
        state.turn = self.turn
        return state


def _deal_promised_stand_ins(table: Tabletop, hand: list[int], unseen: list[int]) -> None:
    """A player who has begun to fulfil an Order has shown that their hand can complete it."""
    step, deck = flow.decision(table), table.deck
    if isinstance(step, effects.PickDish):
        lacking = min(table.lacking(table.seat, space) for space in table.reserved_by(table.seat))
    elif table.serving != NONE:
        lacking = table.lacking(table.seat, table.serving)
    else:
        return
    covers = [effects.EFFECTS[card.effect].stand_ins(card.amount) for card in deck.specials]
    for special in sorted(range(len(covers)), key=lambda index: -covers[index]):
        while covers[special] and unseen[special] and step.stand_ins() + effects.stand_ins(deck, hand) < lacking:
            unseen[special] -= 1
            hand[special] += 1
