"""Burger Dice as the rest of the program meets it: its State and its View."""

from typing import Final

from burgernight.core.errors import IllegalMove
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, Note, SeatView
from burgernight.core.text import Json, Phrase, phrase
from burgernight.games.dice.rules import notation
from burgernight.games.dice.rules.placing import FACE_NAMES, NO_BURGER, ROLLS, fillings_of, open_dice, placements
from burgernight.games.dice.rules.play import NO_ROLL, POINTS, ROLL, STOP, DiceTable

_STAGE_NAMES: Final = ["main", "final_round", "tie_break"]


class DiceState(DiceTable):
    def copy(self) -> "DiceState":
        twin = DiceState(self.seats, self.rules)
        twin.actor = self.actor
        twin.turn = self.turn
        twin.resigned = self.resigned
        twin.totals = self.totals.copy()
        twin.stage = self.stage
        twin.waiting = self.waiting.copy()
        twin.tied = self.tied
        twin.sheet = self.sheet.copy()
        twin.seat = self.seat
        twin.first_roll = self.first_roll
        twin.unplaced = self.unplaced
        twin.open = self.open
        twin.closed = self.closed.copy()
        twin.closed_points = self.closed_points
        twin.noted = self.noted
        twin.waste = self.waste.copy()
        return twin

    def view(self, seat: int | None) -> "DiceSeatView":
        return DiceSeatView(seat, self.legal_actions() if seat == self.actor else [], self.copy())

    def action_count(self) -> int:
        return len(notation.ACTION_TEXTS)

    def action_text(self, action: int) -> str:
        return notation.ACTION_TEXTS[action] if action < POINTS else f"{notation.POINTS_WORD} {action - POINTS}"

    def read_move(self, text: str) -> int:
        word, _, number = text.strip().casefold().partition(" ")
        if word != notation.POINTS_WORD or not self.rules.real_dice or self.actor < 0:
            return super().read_move(text)
        if not self.first_roll:
            raise IllegalMove(phrase("dice.why.turn_begun"))
        return POINTS + notation.read_points(number.strip())

    def outcome_text(self, outcome: int) -> str:
        return notation.ROLL_TEXTS[outcome]

    def read_outcome(self, text: str) -> int:
        return notation.read_roll(text)

    def objection(self, action: int) -> Phrase:
        if self.unplaced != NO_ROLL:
            return phrase("dice.why.place_first")
        return phrase("dice.why.roll_first" if action == STOP else "dice.why.no_choice")

    def tempting_actions(self) -> list[int]:
        return [ROLL, STOP]

    def fault(self) -> str:
        if self.unused_dice() < (3 if self.actor == CHANCE else 0):
            return f"there are {self.unused_dice()} unused dice"
        if self.closed_points != sum([open_dice(burger) + 1 for burger in self.closed]):
            return "the closed burgers do not add up to their points"
        if len(self.waste) >= self.rules.bust_at:
            return "a turn goes on after a bust"
        totals = [0] * self.seats
        for line in self.sheet:
            totals[line[0]] += line[1]
        return "" if totals == self.totals else "the score sheet does not add up to the totals"

    def describe(self, note: Note, seat: int | None) -> Phrase:
        return notation.describe(note)


class DiceSeatView(SeatView):
    """Everyone sees the whole table."""

    def __init__(self, seat: int | None, legal_actions: list[int], table: DiceState) -> None:
        super().__init__(seat, legal_actions)
        self.table = table

    def sample(self, rng: Rng) -> DiceState:
        return self.table.copy()

    def to_json(self) -> Json:
        table = self.table
        return {
            "turn": table.turn,
            "active": None if table.over else table.seat,
            "stage": _STAGE_NAMES[table.stage],
            "waiting": table.waiting,
            "totals": table.totals,
            "sheet": [[seat, points, bust, _STAGE_NAMES[stage]] for seat, points, bust, stage in table.sheet],
            "points": table.points(),
            "noted": table.noted,
            "points_to_lead": table.points_to_lead() if table.chasing() else None,
            "at_stake": table.at_stake(),
            "stopping": self._stopping(),
            "won": table.already_won(),
            "first_roll": table.first_roll,
            "closed": [_burger(burger) for burger in table.closed],
            "open": _burger(table.open),
            "waste": table.waste,
            "unused": table.unused_dice(),
            "choice": None if table.unplaced == NO_ROLL else self._choice(),
        }

    def _stopping(self) -> str | None:
        """What a stop would come to, where one is possible and the end is near."""
        table = self.table
        if not table.chasing() or STOP not in table.legal_actions():
            return None
        if table.stopping_wins():
            return "wins"
        lead = table.lead_after_stopping()
        return "leads" if lead > 0 else "ties" if lead == 0 else "loses"

    def _choice(self) -> Json:
        this, following = placements(self.table.open, self.table.unplaced)
        return {
            "faces": list(ROLLS[self.table.unplaced]),
            "filling": FACE_NAMES[fillings_of(following.open)[0]],
            "this": {"closed": _burger(this.closed), "open": _burger(this.open)},
            "next": {"closed": _burger(following.closed), "open": _burger(following.open)},
        }


def _burger(burger: int) -> list[str] | None:
    return None if burger == NO_BURGER else [FACE_NAMES[face] for face in fillings_of(burger)]
