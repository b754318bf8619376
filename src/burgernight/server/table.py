"""A served table, as its stored entries make it. Applying an entry is the only way that a table changes."""

from typing import Any, Final

from burgernight.core.game import Setup, find_game
from burgernight.core.luck import Luck
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.state import Note
from burgernight.core.text import Json, Phrase, phrase
from burgernight.games import GAMES
from burgernight.server.keys import Holder
from burgernight.server.models import Options
from burgernight.server.refusal import Refusal
from burgernight.server.seats import Seat

ENTRY_FORMAT: Final = 1


class Table:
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
        self.luck = Luck(opening["seed"])
        self.code: str = opening["code"]
        self.code_expires: float = opening["code_expires"]
        self.online: bool = opening["online"]
        self.game_number: int = opening["game_number"]
        self.options: Json = Options(**opening["options"]).model_dump()
        self.seats = [Seat(**seat) for seat in opening["seats"]]
        self.host: int | None = opening["host"]
        self.match: Match | None = None
        self.closed = False
        self.rematch: str | None = None
        self.version = 1  # the number of entries
        self.step = 0
        self.events: list[Note | Phrase] = []
        self.moved_at: float = opening["at"]
        self.clock_started_at: float = opening["at"]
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

    def scripted_move(self) -> str | None:
        if self.script is None or self.match is None or self.match.state.over:
            return None
        return str(self.script[len(self.match.moves)][0])

    def seats_of(self, holder: Holder) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.token_hash in holder]

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    def require_seats(self, holder: Holder) -> list[int]:
        if seats := self.seats_of(holder):
            return seats
        raise Refusal(401, "unknown_token" if holder else "no_token")

    def require_host(self, holder: Holder) -> None:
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

    def _seating(self, entry: Json) -> None:
        self.seats = [Seat(**seat) for seat in entry["seats"]]
        self.host = entry["host"]
        self.luck = self.luck.adding(entry["luck"])

    def _seat_and_start(self, entry: Json) -> None:
        self._seating(entry)
        self._start(entry)

    def _start(self, entry: Json) -> None:
        players = [Player(seat.name or "", seat.bot, seat.character) for seat in self.seats]
        setup = Setup(self.game, len(players), self.rules, self.deck, self.real_dice)
        self.match = Match(setup, players, None if self.real_dice or self.script else self.luck)
        if self.options["hints"]:
            self.events.append(phrase("table.hints_on"))
        self.clock_started_at = entry["at"]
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
        notes = [note for move in entry["moves"] for note in match.play(move)]
        self.events += notes
        self.step += len(entry["moves"])
        self.beat = sum(self.game.beats.get(note[0], 0.0) for note in notes)
        self.moved_at = entry["at"]
        if match.state.turn != turn:
            self.clock_started_at = entry["at"]
        self._announce_any_result(match)

    def _announce_any_result(self, match: Match) -> None:
        if match.state.over:
            winners = match.winners()
            self.events.append(phrase("table.won" if winners else "table.over", seats=winners, count=len(winners)))

    def _void(self, entry: Json) -> None:
        assert self.match is not None
        state = self.match.state.copy()
        notes: list[Note] = []
        state.notes = notes
        for move in entry["moves"]:
            state.push(state.read_move(move))
        self.events += notes
        self.step += 1

    def _rewrite(self, entry: Json) -> None:
        old = self.match
        assert old is not None
        self.match = Match(old.setup, old.players)
        self.match.resigned = old.resigned
        for move in old.moves[: entry["keep"]] + entry["moves"]:
            self.match.play(move)
        self.step += 1
        # Time to put the rest right before a bot plays on.
        self.moved_at = self.clock_started_at = entry["at"]
        self.beat = 2.0
        if (seat := entry["seat"]) is None:
            self.events.append(phrase("table.entry_undone"))
        else:
            self.events.append(phrase("table.corrected", seat=seat, total=self.match.state.scores()[seat]))
        self._announce_any_result(self.match)

    def _undo(self, entry: Json) -> None:
        assert self.match is not None
        self.match.undo()
        self.step += 1
        self.events.append(phrase("table.undo", seat=self.actor))

    def _resign(self, entry: Json) -> None:
        assert self.match is not None
        self.seats[entry["seat"]].resigned = True
        self.seats[entry["seat"]].standing_in = False
        self.match.resigned.append(entry["seat"])
        self.events.append(phrase("table.resigned", seat=entry["seat"]))
        if self.host == entry["seat"] and self.people():
            self._host({"seat": self.people()[0]})

    def _stand_in(self, entry: Json) -> None:
        self.seats[entry["seat"]].standing_in = entry["on"]
        if entry["on"]:
            self.events.append(phrase("table.clock" if entry.get("clock") else "table.stand_in", seat=entry["seat"]))
        else:
            self.events.append(phrase("table.back", seat=entry["seat"]))
            if entry["seat"] == self.actor:
                self.clock_started_at = entry["at"]

    def _token(self, entry: Json) -> None:
        self.seats[entry["seat"]].token_hash = entry["token_hash"]
        self.events.append(phrase("table.new_link", seat=entry["seat"]))

    def _host(self, entry: Json) -> None:
        self.host = entry["seat"]
        if self.match is not None:
            self.events.append(phrase("table.host", seat=entry["seat"]))

    def _options(self, entry: Json) -> None:
        before, self.options = self.options, Options(**{**self.options, **entry["options"]}).model_dump()
        if self.options["turn_clock"] != before["turn_clock"]:
            self.clock_started_at = entry["at"]
        if self.options["hints"] != before["hints"] and self.match is not None:
            self.events.append(phrase("table.hints_on" if self.options["hints"] else "table.hints_off"))

    def _rematch(self, entry: Json) -> None:
        self.rematch = entry["table"]

    def _close(self, entry: Json) -> None:
        self.closed = True


_APPLY: Final = {
    "seating": Table._seating,
    "start": Table._seat_and_start,
    "moves": Table._moves,
    "undo": Table._undo,
    "void": Table._void,
    "rewrite": Table._rewrite,
    "resign": Table._resign,
    "stand_in": Table._stand_in,
    "token": Table._token,
    "host": Table._host,
    "options": Table._options,
    "rematch": Table._rematch,
    "close": Table._close,
}
