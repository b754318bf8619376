"""Burger Dice as the rest of the program meets it: its state, and the View of it."""

from typing import Final

from burgernight.core.errors import IllegalMove
from burgernight.core.rng import Rng
from burgernight.core.shapes import Phrase
from burgernight.core.state import CHANCE, Note, SeatView
from burgernight.core.text import phrase
from burgernight.games.dice.rules import notation
from burgernight.games.dice.rules.placing import (
    DICE_A_ROLL,
    FACE_NAMES,
    FEWEST_POINTS,
    NO_BURGER,
    ROLLS,
    Placement,
    fillings_of,
    placements,
    score_of,
)
from burgernight.games.dice.rules.play import NO_ROLL, POINTS, ROLL, STOP, DiceTable
from burgernight.games.dice.rules.shapes import (
    DiceChoice,
    DiceEvent,
    DiceRace,
    DiceStage,
    DiceStopping,
    DiceViewJson,
    DiceWay,
)

_STAGE_NAMES: Final[list[DiceStage]] = ["main", "final_round", "tie_break"]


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
        if self.unused_dice() < (DICE_A_ROLL if self.actor == CHANCE else 0):
            return f"there are {self.unused_dice()} unused dice"
        if self.closed_points != sum([score_of(burger) for burger in self.closed]):
            return "the closed burgers do not add up to their points"
        if len(self.waste) >= self.rules.bust_at:
            return "a turn goes on after a bust"
        totals = self.rules.starting_totals(self.seats)
        for line in self.sheet:
            totals[line[0]] += line[1]
        return "" if totals == self.totals else "the score sheet does not add up to the totals"

    def describe(self, note: Note, seat: int | None) -> DiceEvent:
        return notation.describe(note)


class DiceSeatView(SeatView):
    """Everyone sees the whole table."""

    def __init__(self, seat: int | None, legal_actions: list[int], table: DiceState) -> None:
        super().__init__(seat, legal_actions)
        self.table = table

    def sample(self, rng: Rng) -> DiceState:
        return self.table.copy()

    def to_json(self) -> DiceViewJson:
        table = self.table
        return {
            "turn": table.turn,
            "active": None if table.over else table.seat,
            "stage": _STAGE_NAMES[table.stage],
            "waiting": table.waiting,
            "totals": table.totals,
            "sheet": [(seat, points, bust, _STAGE_NAMES[stage]) for seat, points, bust, stage in table.sheet],
            "points": table.points(),
            "noted": table.noted,
            "points_to_lead": table.points_to_lead() if table.chasing() else None,
            "race": self._race() if table.chasing() else None,
            "at_stake": table.at_stake(),
            "stopping": self._stopping(),
            "won": table.already_won(),
            "first_roll": table.first_roll,
            "closed": [_fillings(burger) for burger in table.closed],
            "closed_scores": [score_of(burger) for burger in table.closed],
            "fewest_points": FEWEST_POINTS,
            "open": None if table.open == NO_BURGER else _fillings(table.open),
            "waste": table.waste,
            "waste_room": table.waste_room(),
            "can_bust": table.waste_room() <= DICE_A_ROLL,
            "unused": table.unused_dice(),
            "out_of_dice": table.out_of_dice(),
            "choice": None if table.unplaced == NO_ROLL else self._choice(),
        }

    def _race(self) -> DiceRace:
        table = self.table
        needs = max(0, table.points_to_lead() - table.points())
        if table.already_won():
            return {"standing": "won", "needs": needs}
        if needs == 0:
            return {"standing": "leads", "needs": needs}
        return {"standing": "level" if self._stopping() == "ties" else "needs", "needs": needs}

    def _stopping(self) -> DiceStopping | None:
        """What a stop would come to, where one is possible and the end is near."""
        table = self.table
        if not table.chasing() or STOP not in table.legal_actions():
            return None
        if table.stopping_wins():
            return "wins"
        lead = table.lead_after_stopping()
        return "leads" if lead > 0 else "ties" if lead == 0 else "loses"

    def _choice(self) -> DiceChoice:
        this, following = placements(self.table.open, self.table.unplaced)
        return {
            "faces": list(ROLLS[self.table.unplaced]),
            "filling": FACE_NAMES[fillings_of(following.open)[0]],
            "this": _way(this),
            "next": _way(following),
        }


def _way(way: Placement) -> DiceWay:
    return {"closed": _fillings(way.closed), "points": way.points, "open": _fillings(way.open)}


def _fillings(burger: int) -> list[str]:
    return [FACE_NAMES[face] for face in fillings_of(burger)]
