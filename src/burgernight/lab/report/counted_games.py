"""Playing a game while counting what happens in it. It is seen as a page sees it, by views and events."""

from collections import Counter
from collections.abc import Generator
from typing import cast

from burgernight.core.game import Setup
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, Note, key_of, seat_of, win_shares
from burgernight.games.cards.rules.mat import ROWS
from burgernight.games.cards.rules.shapes import CardsEvent, CardsViewJson
from burgernight.lab.tally import GameCounts

_COUNTED_EVENTS = (
    "cards.turn",
    "cards.order",
    "cards.reserved",
    "cards.fulfilled",
    "cards.walked_out",
    "cards.fined",
    "cards.special",
    "cards.played",
)


# A game that stops at each decision, and is sent the action.
Playing = Generator[None, int, None]


class CountedGame:
    def __init__(self, setup: Setup, order_kinds: list[int]) -> None:
        self.state = setup.start()
        self.seats = setup.seats
        self.order_kinds = order_kinds
        self.counts = GameCounts()

    def play(self, luck: Rng) -> Playing:
        raise NotImplementedError

    def public(self) -> CardsViewJson:
        return cast(CardsViewJson, self.state.view(None).to_json())

    def offers(self, action: int) -> dict[int, int]:
        """If the action is a reservation: each one that is legal now, with its kind of Order."""
        state = self.state
        if not state.action_text(action).startswith("reserve "):
            return {}
        kinds = {f"reserve {order['space']}": self.order_kinds[order["card"] - 1] for order in self.public()["orders"]}
        return {legal: kinds[text] for legal in state.legal_actions() if (text := state.action_text(legal)) in kinds}

    def win_shares(self) -> list[float]:
        return win_shares(self.state.winners(), self.seats)


class PlainGame(CountedGame):
    """The bots play undisturbed."""

    def __init__(self, setup: Setup, order_kinds: list[int]) -> None:
        super().__init__(setup, order_kinds)
        self._turn_is_new = False
        self._scores_by_round: list[list[int]] = []
        self._filled_by_row: Counter[int] = Counter()
        self._reserved: set[int] = set()  # the cards
        self._lost: list[int] = []

    def play(self, luck: Rng) -> Playing:
        state = self.state
        notes: list[Note] = []
        state.notes = notes
        while not state.over:
            if state.actor == CHANCE:
                state.push(state.outcome_at(luck.below(state.ticket_count())))
            else:
                if self._turn_is_new:
                    self._count_idleness()
                action = yield
                self._count_choice(action)
                state.push(action)
            for note in notes:
                if key_of(note) in _COUNTED_EVENTS:
                    self._count_event(cast(CardsEvent, state.describe(note, seat_of(note))))
            notes.clear()
        self._count_the_end()

    def _count_idleness(self) -> None:
        public = self.public()
        # The Orders that refill an empty mat count as there from the turn's start.
        if public["task"] != "refill":
            self._turn_is_new = False
            busy = any(order["owner"] in (None, self.state.actor) for order in public["orders"])
            self.counts.add((self.seats, "idle"), not busy)

    def _count_choice(self, action: int) -> None:
        offers = self.offers(action)
        if len(set(offers.values())) > 1:
            for kind in set(offers.values()):
                self.counts.add(("picked", kind), kind == offers[action])

    def _count_event(self, event: CardsEvent) -> None:
        counts = self.counts
        if event["key"] == "cards.turn":
            self._turn_is_new = True
            if event["seat"] == 0:
                self._scores_by_round.append(self.state.scores())
        elif event["key"] == "cards.special.yours":
            counts.add(("played", event["special"]), 0)
        elif event["key"] == "cards.played":
            counts.add(("played", event["special"]), 1, 0)
        elif event["key"] == "cards.order":
            for outcome in ("filled", "lost"):
                counts.add((outcome, self.order_kinds[event["card"] - 1]), 0)
        elif event["key"] == "cards.reserved":
            self._reserved.add(event["card"])
        elif event["key"] == "cards.fulfilled":
            self._filled_by_row[event["row"]] += 1
            counts.add(("filled", self.order_kinds[event["card"] - 1]), 1, 0)
        elif event["key"] == "cards.walked_out" or event["key"] == "cards.fined":
            self._lost.append(event["card"])
            counts.add(("lost", self.order_kinds[event["card"] - 1]), 1, 0)

    def _count_the_end(self) -> None:
        seats, counts, wins = self.seats, self.counts, self.win_shares()
        rounds, filled = len(self._scores_by_round), self._filled_by_row.total()
        for seat, share in enumerate(wins):
            counts.add((seats, "seat", seat), share)
        counts.add((seats, "turns"), rounds)
        counts.add((seats, "length", rounds), 1)
        counts.add((seats, "dollars"), sum(self.state.scores()), seats)
        counts.add((seats, "filled"), filled, seats)
        counts.add((seats, "walked_out"), len(self._lost))
        counts.add((seats, "fined"), len(self._reserved.intersection(self._lost)))
        for row in range(1, ROWS + 1):
            counts.add((seats, "row", row), self._filled_by_row[row], filled)
        half_time = self._scores_by_round[rounds // 2]
        if half_time.count(max(half_time)) == 1:
            counts.add((seats, "leader"), wins[half_time.index(max(half_time))])
