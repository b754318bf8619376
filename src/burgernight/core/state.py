"""The two things that a game's rules implement: the whole state, and one seat's View of it."""

from types import MemberDescriptorType
from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.bitsets import has, plus
from burgernight.core.errors import IllegalMove
from burgernight.core.rng import Rng, index_of_ticket
from burgernight.core.shapes import AnyEvent, AnyView, Phrase
from burgernight.core.text import phrase, quote

CHANCE: Final = -1
NOBODY: Final = -2
# The key of the one note that every game has.
RESIGNED: Final = "table.resigned"

# Something that happened, secrets included: a key and four numbers. `GameState.describe` words it for one seat.
Note = tuple[str, int, int, int, int]


def _keep(notes: list[Note], key: str, a: int, b: int, c: int, d: int) -> None:
    """Apart from `GameState.note`, so that the compiler can put that one's test in its callers."""
    notes.append((key, a, b, c, d))


def key_of(note: Note) -> str:
    return note[0]


def seat_of(note: Note) -> int:
    """Whom it is about. The other numbers mean what its game says."""
    return note[1]


@mypyc_attr(allow_interpreted_subclasses=True)
class Copyable:
    """Compiled, pickle and deepcopy would otherwise lose the attributes that a subclass in plain Python adds."""

    def __getstate__(self) -> dict[str, Any]:
        names: list[str] = list(getattr(self, "__mypyc_attrs__", ()))
        for kind in type(self).__mro__:
            names += [name for name, slot in vars(kind).items() if isinstance(slot, MemberDescriptorType)]
        return {name: getattr(self, name) for name in names if hasattr(self, name)} | getattr(self, "__dict__", {})

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        for name, value in attributes.items():
            setattr(self, name, value)


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class SeatView(Copyable):
    """All that one seat, or a spectator (seat None), may know."""

    def __init__(self, seat: int | None, legal_actions: list[int]) -> None:
        self.seat = seat
        self.legal_actions = legal_actions

    def sample(self, rng: Rng) -> "GameState":
        """A whole state that this seat cannot tell from the real one."""
        raise NotImplementedError

    def to_json(self) -> AnyView:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class GameState(Copyable):
    """A position. A move is an integer: an action when a seat is to act, an outcome when chance is."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.actor: i64 = 0  # a seat, CHANCE, or NOBODY once the game is over
        self.turn = 0
        self.resigned: i64 = 0  # a bit for each seat
        self.notes: list[Note] | None = None  # kept only where someone listens

    def legal_actions(self) -> list[int]:
        """The acting seat's choices. Empty at a chance step and at the end."""
        raise NotImplementedError

    def chance_outcomes(self) -> list[tuple[int, int]]:
        """Each outcome of the pending chance step, with its weight."""
        raise NotImplementedError

    def push(self, move: int) -> None:
        """Make a move that is known to be legal. Nothing is checked."""
        raise NotImplementedError

    def copy(self) -> "GameState":
        """An independent state, which keeps no notes."""
        raise NotImplementedError

    def view(self, seat: int | None) -> SeatView:
        raise NotImplementedError

    def scores(self) -> list[int]:
        raise NotImplementedError

    def action_count(self) -> int:
        """Every action is below this number."""
        raise NotImplementedError

    def action_text(self, action: int) -> str:
        raise NotImplementedError

    def outcome_text(self, outcome: int) -> str:
        raise NotImplementedError

    def objection(self, action: int) -> Phrase:
        """The rule that forbids this illegal action."""
        return phrase("move.not_now")

    def tempting_actions(self) -> list[int]:
        """Actions that a person might try now, legal or not, and so deserve a reason."""
        return []

    def describe(self, note: Note, seat: int | None) -> AnyEvent:
        """A note as an event, holding only what `seat` may know."""
        return phrase(key_of(note), seat=seat_of(note))

    def standing(self, seat: int) -> list[int]:
        """The score and then each tie-break. The greatest standing wins."""
        return [self.scores()[seat]]

    def mid_gesture(self) -> bool:
        """Whether a compound move is half made. An undo goes back past such positions."""
        return False

    def resign(self, seat: int) -> None:
        """Take a seat out of the race, at any step. It goes on moving, so who is to act does not change."""
        self.resigned = plus(self.resigned, seat)
        self.note(RESIGNED, seat)

    def closing_action(self) -> int | None:
        """If the acting seat has won whatever its turn brings, the action that ends that turn soonest."""
        return None

    def fault(self) -> str:
        """What is impossible about this position, such as a missing piece. Legal play always leaves this empty."""
        return ""

    def ticket_count(self) -> int:
        """The total weight of the chance outcomes. With `outcome_at`, a game overrides this only for speed."""
        return sum(weight for _, weight in self.chance_outcomes())

    def outcome_at(self, ticket: int) -> int:
        outcomes = self.chance_outcomes()
        return outcomes[index_of_ticket([weight for _, weight in outcomes], ticket)][0]

    def push_chance(self, rng: Rng) -> None:
        """Let `rng` decide the pending chance step. A game overrides this only for speed."""
        self.push(self.outcome_at(rng.below(self.ticket_count())))

    def random_action(self, rng: Rng) -> int:
        """A game overrides this only for speed."""
        return rng.pick(self.legal_actions())

    def flag_legal(self, flags: bytearray, start: i64) -> None:
        """Set the flag of each of the acting seat's choices, from `start` on. A game overrides this only for speed."""
        for action in self.legal_actions():
            flags[start + action] = 1

    @property
    def over(self) -> bool:
        return self.actor == NOBODY

    def note(self, key: str, a: i64 = 0, b: i64 = 0, c: i64 = 0, d: i64 = 0) -> None:
        if self.notes is not None:
            _keep(self.notes, key, a, b, c, d)

    def settle(self, rng: Rng) -> None:
        """Let `rng` decide pending chance, until a seat is to act or the game is over."""
        while self.actor == CHANCE:
            self.push_chance(rng)

    def has_resigned(self, seat: int) -> bool:
        return has(self.resigned, seat)

    def in_the_race(self) -> list[int]:
        return [seat for seat in range(self.seats) if not self.has_resigned(seat)]

    def winners(self, among: list[int] | None = None) -> list[int]:
        """The winning seats, or none while the game goes on."""
        seats = self.in_the_race() if among is None else among
        if not self.over or not seats:
            return []
        standings = [self.standing(seat) for seat in seats]
        best = max(standings)
        return [seat for place, seat in enumerate(seats) if standings[place] == best]

    def move_text(self, move: int) -> str:
        return self.outcome_text(move) if self.actor == CHANCE else self.action_text(move)

    def read_move(self, text: str) -> int:
        """The legal move that `text` names. Otherwise IllegalMove says which rule forbids it."""
        if self.over:
            raise IllegalMove(phrase("move.over"))
        wanted = " ".join(text.casefold().split())
        if self.actor == CHANCE:
            return self.read_outcome(wanted)
        legal = self.legal_actions()
        for action in legal:
            if self.action_text(action) == wanted:
                return action
        for action in range(self.action_count()):
            if wanted and self.action_text(action) == wanted:
                raise IllegalMove(self.objection(action))
        choices = ", ".join(self.action_text(action) for action in legal)
        raise IllegalMove(phrase("move.unknown", text=quote(text), choices=choices))

    def read_outcome(self, text: str) -> int:
        outcomes = self.chance_outcomes()
        for outcome, _ in outcomes:
            if self.outcome_text(outcome) == text:
                return outcome
        raise IllegalMove(phrase("move.impossible", text=quote(text), example=self.outcome_text(outcomes[0][0])))


def win_shares(winners: list[int], seats: int) -> list[float]:
    """A shared win is split evenly."""
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(seats)]


def push_with_notes(state: GameState, move: int) -> list[Note]:
    notes: list[Note] = []
    state.notes = notes
    state.push(move)
    state.notes = None
    return notes
