"""Big Fat Burger as the rest of the program meets it: its State and its View."""

from burgernight.core.rng import Rng, index_of_ticket
from burgernight.core.shapes import Phrase
from burgernight.core.state import CHANCE, NOBODY, Note, SeatView
from burgernight.games.cards.deck.contents import SUBSTITUTE, Deck
from burgernight.games.cards.rules import chance, events, flow, invariants, notation, objections, specials, turn
from burgernight.games.cards.rules import tabletop as t
from burgernight.games.cards.rules.actions import ACTION_COUNT
from burgernight.games.cards.rules.position import Position
from burgernight.games.cards.rules.shapes import CardsViewJson
from burgernight.games.cards.rules.tabletop import NONE, Tabletop
from burgernight.games.cards.rules.view import view_json


class CardsState(Position):
    def legal_actions(self) -> list[int]:
        return flow.legal_actions(self.table, self.hands[self.actor]) if self.actor >= 0 else []

    def random_action(self, rng: Rng) -> int:
        return flow.random_action(self.table, self.hands[self.actor], rng)

    def chance_outcomes(self) -> list[tuple[int, int]]:
        return chance.outcomes(self) if self.actor == CHANCE else []

    def ticket_count(self) -> int:
        return chance.ticket_count(self.table)

    def outcome_at(self, ticket: int) -> int:
        return chance.outcome_at(self, ticket)

    def push(self, move: int) -> None:
        if self.actor == CHANCE:
            chance.resolve(self, move)
        else:
            flow.act(self, move)
        flow.advance(self)

    def copy(self) -> "CardsState":
        hands = [hand.copy() for hand in self.hands]
        twin = CardsState(self.table.copy(), hands, self.special_deck.copy(), self.open_dollars)
        twin.actor = self.actor
        twin.turn = self.turn
        return twin

    def view(self, seat: int | None) -> "CardsSeatView":
        hand = [0] * len(self.special_deck) if seat is None else self.hands[seat].copy()
        legal = self.legal_actions() if seat == self.actor else []
        return CardsSeatView(seat, legal, self.table.copy(), hand, self.actor, self.turn, self.open_dollars)

    def scores(self) -> list[int]:
        return self.table.dollars.copy()

    def standing(self, seat: int) -> list[int]:
        return turn.standing(self.table, seat)

    def action_count(self) -> int:
        return ACTION_COUNT

    def action_text(self, action: int) -> str:
        return notation.action_text(self.table.deck, action)

    def outcome_text(self, outcome: int) -> str:
        return notation.outcome_text(self.table, outcome)

    def objection(self, action: int) -> Phrase:
        return objections.objection(self.table, self.hands[self.table.seat], action)

    def tempting_actions(self) -> list[int]:
        return objections.tempting_actions(self.table, self.hands[self.table.seat])

    def describe(self, note: Note, seat: int | None) -> Phrase:
        return events.describe(self.table.deck, note, seat)

    def fault(self) -> str:
        return invariants.fault(self)

    def mid_gesture(self) -> bool:
        return self.table.task == t.SERVE or self.table.task >= t.PICK_DISH


def new_game(deck: Deck, seats: int, open_dollars: bool = False) -> CardsState:
    hands = [[0] * len(deck.specials) for _ in range(seats)]
    state = CardsState(Tabletop(deck, seats), hands, [special.copies for special in deck.specials], open_dollars)
    turn.set_up(state.table)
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
        open_dollars: bool,
    ) -> None:
        super().__init__(seat, legal_actions)
        self.table = table
        self.hand = hand
        self.actor = actor
        self.turn = turn
        self.open_dollars = open_dollars

    def to_json(self) -> CardsViewJson:
        over = self.actor == NOBODY
        shown = over or self.open_dollars
        return view_json(self.table, self.seat, self.hand, self.legal_actions, self.turn, over, shown)

    def sample(self, rng: Rng) -> CardsState:
        table = self.table.copy()
        unseen = [
            special.copies - table.used_specials[index] - table.in_play.count(index) - self.hand[index]
            for index, special in enumerate(table.deck.specials)
        ]
        hands = [self.hand.copy() if seat == self.seat else [0] * len(unseen) for seat in range(table.seats)]
        _deal_promised_stand_ins(table, hands[table.seat], unseen)
        for seat, hand in enumerate(hands):
            for _ in range(table.hand_sizes[seat] - sum(hand)):
                special = index_of_ticket(unseen, rng.below(sum(unseen)))
                unseen[special] -= 1
                hand[special] += 1
        state = CardsState(table, hands, unseen, self.open_dollars)
        state.actor = self.actor
        state.turn = self.turn
        return state


def _deal_promised_stand_ins(table: Tabletop, hand: list[int], unseen: list[int]) -> None:
    """A player who has begun to fulfil an Order has shown that their hand can complete it."""
    if table.task == t.PICK_DISH:
        short = min(table.lacking(table.seat, space) for space in table.reserved_by(table.seat)) - table.subject
    elif table.serving != NONE:
        short = table.lacking(table.seat, table.serving) - table.subject
    else:
        return
    deck = table.deck
    sauces = [index for index, special in enumerate(deck.specials) if special.effect == SUBSTITUTE]
    for special in sorted(sauces, key=lambda index: -deck.specials[index].amount):
        while unseen[special] and specials.stand_ins(deck, hand) < short:
            unseen[special] -= 1
            hand[special] += 1
