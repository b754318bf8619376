"""A served table, as its stored entries make it. Applying an entry is the only way that a table changes."""

from collections import Counter
from typing import Any, Final

from burgernight.core.game import Setup, find_game
from burgernight.core.luck import Luck
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.state import Note
from burgernight.core.text import Json, phrase
from burgernight.games import GAMES
from burgernight.server.http.models import Options
from burgernight.tables.keys import TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.seats import Seat
from burgernight.tables.story import Event, events_since, play_moves

ENTRY_FORMAT: Final = 2


class HostedTable:
    def __init__(self, table_id: str, opening: Json) -> None:
        self.id = table_id
        self.game = find_game(GAMES, opening["game"])
        if opening["format"] > ENTRY_FORMAT or opening["rules_version"] > self.game.rules_version:
            raise NotImplementedError("the table was stored by a newer release")
        setup = self.game.setup(len(opening["seats"]), opening["rules"], opening["deck"])
        self.real_dice: bool = opening.get("real_dice", False)
        # In a lesson: every move of the game, each with the key of what the learner is told before it, or None.
        self.script: list[Any] | None = opening.get("script")
        self.rules, self.deck = setup.rules, setup.deck
        self.rules_version: int = opening["rules_version"]
        self.luck = Luck(opening["seed"])
        self.code: str = opening["code"]
        self.code_expires: float = opening["code_expires"]
        self.online: bool = opening["online"]
        self.game_number: int = opening["game_number"]
        self.first_game: str = opening.get("first_game") or table_id  # of this run of rematches
        self.earlier_wins: dict[str, int] = opening.get("wins") or {
            seat["name"]: seat["wins"] for seat in opening["seats"] if seat.get("wins")
        }
        self.options: Json = Options(**opening["options"]).model_dump()
        self.seats = [Seat.from_stored(seat) for seat in opening["seats"]]
        self.host: int | None = opening["host"]
        self.absent_host: int | None = None  # who gets the host's role back on returning
        self.match: Match | None = None
        # For each correction that can still be undone: the match before it, and how many moves there were after it.
        self.corrections: list[tuple[Match, int]] = []
        self.closed = False
        self.rematch: str | None = None
        self.rematch_by: int | None = None
        self.version = 1  # the number of entries
        self.step = 0
        self.events: list[Event] = []
        self.moved_at: float = opening["at"]
        self.clock_started_at: float = opening["at"]
        self._clock_renewed = False  # for someone who came back after it ran out, which happens once a turn
        self._clock_ran_out = False
        self.beat = 0.0  # the seconds that a person needs to follow the last move
        if opening["moves"] is not None:
            self._start(opening)

    @property
    def status(self) -> str:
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

    def setup_for(self, seats: int) -> Setup:
        return Setup(self.game, seats, self.rules, self.deck, self.real_dice, self.rules_version)

    def scripted_move(self) -> str | None:
        if self.script is None or self.match is None or self.match.state.over:
            return None
        return str(self.script[len(self.match.moves)][0])

    def seats_of(self, holder: TokenHashes) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.token_hash in holder]

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    def wins(self) -> dict[str, int]:
        """The evening's score by name, with this game once it is over."""
        winners = self.match.winners() if self.match and self.match.state.over else []
        return dict(Counter(self.earlier_wins) + Counter(self.seats[seat].name or "" for seat in winners))

    def require_seats(self, holder: TokenHashes) -> list[int]:
        if seats := self.seats_of(holder):
            return seats
        raise Refusal(401, "unknown_token" if holder else "no_token")

    def require_host(self, holder: TokenHashes) -> None:
        if self.host not in self.require_seats(holder):
            raise Refusal(403, "not_host")

    def require_status(self, *wanted: str) -> None:
        if self.status not in wanted:
            raise Refusal(410 if self.closed else 409, f"status.{self.status}")

    def require_match(self, *wanted: str) -> Match:
        self.require_status(*wanted)
        assert self.match is not None
        return self.match

    def require_seat_number(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise Refusal(422, "no_seat", number=number, last=len(self.seats) - 1)
        return self.seats[number]

    def apply(self, entry: Json) -> None:
        _APPLY[entry["kind"]](self, entry)
        self.version += 1

    def _tell(self, key: str, **values: object) -> None:
        self.events.append(Event(phrase(f"table.{key}", **values)))

    def _start_clock(self, at: float) -> None:
        self.clock_started_at = at
        self._clock_ran_out = self._clock_renewed = False

    def _seating(self, entry: Json) -> None:
        self.seats = [Seat.from_stored(seat) for seat in entry["seats"]]
        self.host, self.absent_host = entry["host"], entry.get("absent_host")
        self.online = self.online or any(seat.is_open for seat in self.seats)
        self.luck = self.luck.adding(entry["luck"])

    def _seat_and_start(self, entry: Json) -> None:
        self._seating(entry)
        self._start(entry)

    def _start(self, entry: Json) -> None:
        players = [Player(seat.name or "", seat.bot, seat.character) for seat in self.seats]
        self.match = Match(self.setup_for(len(players)), players, None if self.real_dice or self.script else self.luck)
        if self.options["hints"]:
            self._tell("hints_on")
        self._start_clock(entry["at"])
        self._play(entry)
        self.beat = 1.5

    def _moves(self, entry: Json) -> None:
        actor = self.actor
        if actor is not None and self.seats[actor].standing_in and not entry["bot"]:
            self._stand_in({"seat": actor, "on": False, "at": entry["at"]})
        self._play(entry)

    def _play(self, entry: Json) -> None:
        match = self.match
        assert match is not None
        turn = match.state.turn
        events = play_moves(match, entry["moves"])
        self.events += events
        self.step += len(entry["moves"])
        self.beat = sum(self.game.beats.get(event.words[0], 0.0) for event in events if isinstance(event.words, tuple))
        self.moved_at = entry["at"]
        if match.state.turn != turn:
            self._start_clock(entry["at"])
        self._announce_any_result(match)

    def _announce_any_result(self, match: Match) -> None:
        if match.state.over:
            winners = match.winners()
            words = phrase("table.won" if winners else "table.over", seats=winners, count=len(winners))
            self.events.append(Event(words, len(match.moves)))

    def _void(self, entry: Json) -> None:
        assert self.match is not None
        state = self.match.state.copy()
        notes: list[Note] = []
        state.notes = notes
        for move in entry["moves"]:
            state.push(state.read_move(move))
        self.events += [Event(note, len(self.match.moves)) for note in notes]
        self.step += 1

    def _rewrite(self, entry: Json) -> None:
        """With real dice: a turn is corrected, or the last entry or correction is taken back."""
        old, kept = self.match, entry["keep"]
        assert old is not None
        if entry.get("restores"):
            match = self.match = self.corrections.pop()[0]
            for resignation in old.resignations:
                match.resign(resignation.seat, resignation.timed)
        else:
            match = self.match = old.rewritten(old.moves[:kept] + entry["moves"])
        if (seat := entry["seat"]) is not None:
            self.corrections.append((old, len(match.moves)))
            words = phrase("table.corrected", seat=seat, total=match.state.scores()[seat])
        elif entry.get("restores"):
            words = phrase("table.correction_undone")
        else:
            # Format 1 could take back entries from before a correction.
            self.corrections = [each for each in self.corrections if each[1] <= kept]
            words = phrase("table.entry_undone")
        self.events.append(Event(words | {"kept_moves": kept}, replayed=events_since(match, kept)))
        self._announce_any_result(match)
        self.step += 1
        if match.state.turn != old.state.turn:
            self._start_clock(entry["at"])
        # Time to put the rest right before a bot plays on.
        self.moved_at, self.beat = entry["at"], 2.0

    def _undo(self, entry: Json) -> None:
        assert self.match is not None
        self.match.undo()
        self.step += 1
        self._tell("undo", seat=self.actor, kept_moves=len(self.match.moves))

    def _resign(self, entry: Json) -> None:
        assert self.match is not None
        seat = entry["seat"]
        self.seats[seat].resigned = True
        self.seats[seat].standing_in = False
        self.events += map(Event, self.match.resign(seat))
        if self.absent_host == seat:
            self.absent_host = None
        if self.host == seat and self.people():
            self._host({"seat": self.people()[0], "lent": self.absent_host is not None})

    def _stand_in(self, entry: Json) -> None:
        seat = entry["seat"]
        self.seats[seat].standing_in = entry["on"]
        if entry["on"]:
            self._clock_ran_out |= bool(entry.get("clock"))
            self._tell("clock" if entry.get("clock") else "stand_in", seat=seat)
            return
        self._tell("back", seat=seat)
        if seat == self.actor and self._clock_ran_out and not self._clock_renewed:
            self.clock_started_at, self._clock_renewed = entry["at"], True

    def _token(self, entry: Json) -> None:
        self.seats[entry["seat"]].token_hash = entry["token_hash"]
        self._tell("new_device" if entry.get("own") else "new_link", seat=entry["seat"])

    def _host(self, entry: Json) -> None:
        lender = self.host if self.absent_host is None else self.absent_host
        self.absent_host = lender if entry.get("lent") and lender != entry["seat"] else None
        self.host = entry["seat"]
        if self.match is not None:
            self._tell("host", seat=entry["seat"])

    def _options(self, entry: Json) -> None:
        before, self.options = self.options, Options(**{**self.options, **entry["options"]}).model_dump()
        if self.options["turn_clock"] != before["turn_clock"]:
            self._start_clock(entry["at"])
        if self.options["hints"] != before["hints"] and self.match is not None:
            self._tell("hints_on" if self.options["hints"] else "hints_off")

    def _rematch(self, entry: Json) -> None:
        self.rematch, self.rematch_by = entry["table"], entry.get("seat")

    def _wins(self, entry: Json) -> None:
        self.earlier_wins = entry["wins"]

    def _close(self, entry: Json) -> None:
        self.closed = True


_APPLY: Final = {
    "seating": HostedTable._seating,
    "start": HostedTable._seat_and_start,
    "moves": HostedTable._moves,
    "undo": HostedTable._undo,
    "void": HostedTable._void,
    "rewrite": HostedTable._rewrite,
    "resign": HostedTable._resign,
    "stand_in": HostedTable._stand_in,
    "token": HostedTable._token,
    "host": HostedTable._host,
    "options": HostedTable._options,
    "rematch": HostedTable._rematch,
    "wins": HostedTable._wins,
    "close": HostedTable._close,
}
