"""A table as its stored entries make it. Only `applying` changes it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from burgernight.core.game import GameDefinition, Setup, find_game
from burgernight.core.look import NO_LOOK, DeckLook
from burgernight.core.luck import Luck
from burgernight.core.match import Match
from burgernight.tables.keys import TokenHashes
from burgernight.tables.options import DEFAULT_OPTIONS, changed_options
from burgernight.tables.refusal import Refusal
from burgernight.tables.seats import Seat
from burgernight.tables.shapes import ENTRY_FORMAT, OpenEntry, Status
from burgernight.tables.story import Event


@dataclass(slots=True)
class TurnClock:
    started_at: float
    ran_out: bool = False
    renewed: bool = False  # for someone who came back after it ran out, which happens once a turn


class HostedTable:
    def __init__(self, table_id: str, opening: OpenEntry, games: Mapping[str, GameDefinition]) -> None:
        self.id = table_id
        self.game = find_game(games, opening["game"])
        if opening["format"] > ENTRY_FORMAT or opening["rules_version"] > self.game.rules_version:
            raise NotImplementedError("the table was stored by a newer release")
        setup = self.game.setup(len(opening["seats"]), opening["rules"], opening["deck"])
        self.rules, self.deck = setup.rules, setup.deck
        self.rules_version = opening["rules_version"]
        self.real_dice = opening.get("real_dice", False)
        self.script = opening.get("script")  # in a lesson: every move of the game
        self.retry = opening.get("retry")
        self.moves_taken_over = len(opening["moves"] or []) if self.retry else 0
        self.luck = Luck(opening["seed"])
        self.options = changed_options(DEFAULT_OPTIONS, opening["options"])

        self.code = opening["code"]
        self.code_expires = opening["code_expires"]
        self.online = opening["online"]
        self.seats = [Seat.from_stored(seat) for seat in opening["seats"]]
        self.host = opening["host"]
        self.absent_host: int | None = None  # who gets the host's role back on returning

        self.game_number = opening["game_number"]
        self.first_game = opening.get("first_game") or table_id  # of this run of rematches
        self.earlier_wins = opening.get("wins") or {
            seat["name"] or "": seat["wins"] for seat in opening["seats"] if seat.get("wins")
        }
        self.rematch: str | None = None
        self.rematch_by: int | None = None

        self.match: Match | None = None
        # For each correction that can still be undone: the match before it, and how many moves there were after it.
        self.corrections: list[tuple[Match, int]] = []
        self.closed = False
        self.version = 1  # the number of entries
        self.step = 0
        self.events: list[Event] = []

        self.moved_at = opening["at"]
        self.seconds_to_follow = 0.0  # what a person needs to take in the last move
        self.turn_clock = TurnClock(opening["at"])

    @property
    def look(self) -> DeckLook:
        return self.deck.look if self.deck else NO_LOOK

    @property
    def has_checkable_luck(self) -> bool:
        """Whether every roll and draw follows from the seed."""
        return not (self.real_dice or self.script or self.retry)

    @property
    def status(self) -> Status:
        if self.closed:
            return "closed"
        if self.match is None:
            return "lobby"
        return "over" if self.match.state.over else "playing"

    @property
    def actor(self) -> int | None:
        if self.match is None or self.closed or self.match.state.actor < 0:
            return None
        return self.match.state.actor

    @property
    def acting_bot(self) -> str | None:
        """The level of the bot that is to move, if one is."""
        return None if (actor := self.actor) is None else self.seats[actor].played_by

    def setup_for(self, seats: int) -> Setup:
        return Setup(self.game, seats, self.rules, self.deck, self.real_dice, self.rules_version)

    def scripted_move(self) -> str | None:
        if self.script is None or self.match is None or self.match.state.over:
            return None
        return str(self.script[len(self.match.moves)][0])

    def token_hashes(self) -> TokenHashes:
        return frozenset(seat.token_hash for seat in self.seats if seat.token_hash)

    def seats_of(self, caller: TokenHashes) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.token_hash in caller]

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    def wins(self) -> dict[str, int]:
        """The score of the run of rematches by name, with this game once it is over."""
        winners = self.match.winners() if self.match and self.match.state.over else []
        return dict(Counter(self.earlier_wins) + Counter(self.seats[seat].name or "" for seat in winners))

    def require_seats(self, caller: TokenHashes) -> list[int]:
        if seats := self.seats_of(caller):
            return seats
        raise Refusal(401, "unknown_token" if caller else "no_token")

    def require_host(self, caller: TokenHashes) -> None:
        if self.host not in self.require_seats(caller):
            raise Refusal(403, "not_host")

    def require_status(self, *wanted: Status) -> None:
        if self.status not in wanted:
            raise Refusal(410 if self.closed else 409, f"status.{self.status}")

    def require_match(self, *wanted: Status) -> Match:
        self.require_status(*wanted)
        assert self.match is not None
        return self.match

    def require_seat_number(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal(422, "no_seat", number=number, last=len(self.seats) - 1)
        return self.seats[number]
