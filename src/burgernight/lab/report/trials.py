"""Randomised trials of what a card is worth.

Good positions lead to good cards, so comparing those who had a card with those who did not would flatter it.
In a trial a lottery decides who gets what, and only what the lottery did is compared with the result.
"""

from typing import Final, cast

from burgernight.core.game import Setup
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, key_of, push_with_notes, seat_of
from burgernight.games.cards.rules.state import CardsState
from burgernight.lab.report.counted_games import CountedGame, Playing
from burgernight.lab.tally import Key

# One drawn Special in this many goes straight to the discard pile, and one reservation in this many is made by lot.
SPECIAL_LOST: Final = 5
RESERVED_BY_LOT: Final = 2


class Trial(CountedGame):
    def __init__(self, setup: Setup, kinds: list[int], seed: str) -> None:
        super().__init__(setup, kinds)
        self._lottery = Rng(f"{seed}:lottery")
        # The card, the seat, its lead then, and whether it got the card less the chance that it would.
        self._lots: list[tuple[Key, int, float, float]] = []

    def play(self, luck: Rng) -> Playing:
        state = self.state
        while not state.over:
            if state.actor != CHANCE:
                state.push(self._reserve_by_lot((yield)))
                continue
            outcome = state.outcome_at(luck.below(state.ticket_count()))
            if state.outcome_text(outcome).startswith("special "):
                self._draw_special(outcome)
            else:
                state.push(outcome)
        wins, leads = self.win_shares(), [self._lead(seat) for seat in range(self.seats)]
        # Summed over games, each ratio is the slope of the result on the lottery's surprise.
        for card, seat, lead, surprise in self._lots:
            self.counts.add((*card, "dollars"), surprise * (leads[seat] - lead), surprise**2)
            self.counts.add((*card, "wins"), surprise * (wins[seat] - 1 / self.seats), surprise**2)
        self.counts.add((self.seats, "trials"), 1)

    def _lead(self, seat: int) -> float:
        """Dollars ahead of the other players' mean."""
        scores = self.state.scores()
        return scores[seat] - (sum(scores) - scores[seat]) / (self.seats - 1)

    def _reserve_by_lot(self, action: int) -> int:
        """Each Order is compared with the others on offer."""
        offers = self.offers(action)
        kinds = list(offers.values())
        if len(set(kinds)) < 2 or self._lottery.below(RESERVED_BY_LOT):
            return action
        action = self._lottery.pick(list(offers))
        seat = self.state.actor
        for kind in set(kinds):
            surprise = (kind == offers[action]) - kinds.count(kind) / len(kinds)
            self._lots.append((("order", kind), seat, self._lead(seat), surprise))
        return action

    def _draw_special(self, drawn: int) -> None:
        """Each Special is compared with getting nothing, over the draws that gave one or the other."""
        state = self.state
        copies = dict(state.chance_outcomes())
        lead_before = [self._lead(seat) for seat in range(self.seats)]
        notes = push_with_notes(state, drawn)
        seat = next(seat_of(note) for note in notes if key_of(note) == "cards.special")
        kept = self._lottery.below(SPECIAL_LOST) > 0
        if not kept:
            discard_special(cast(CardsState, state), seat, drawn)
        for special in [drawn] if kept else copies:
            odds = (SPECIAL_LOST - 1) * copies[special] / sum(copies.values())
            self._lots.append((("special", special), seat, lead_before[seat], kept - odds / (odds + 1)))


def discard_special(state: CardsState, seat: int, special: int) -> None:
    """No rule does this, so it is the one place where the lab reaches into a state."""
    state.hands[seat][special] -= 1
    state.table.hand_sizes[seat] -= 1
    state.table.used_specials[special] += 1
