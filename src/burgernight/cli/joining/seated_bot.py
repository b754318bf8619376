"""A bot's seat at a served table: taking it, playing it, and leaving it."""

import itertools
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPException
from typing import Final, cast

from typing_extensions import TypedDict

from burgernight.cli.joining.followed_game import FollowedGame
from burgernight.cli.joining.remote_table import Refused, RemoteTable, TableLink
from burgernight.core.bot import BotPolicy
from burgernight.core.errors import BadInput
from burgernight.core.game import find_game
from burgernight.core.players import MAX_NAME_LENGTH, clean_name, is_taken
from burgernight.core.rng import Rng
from burgernight.games import GAMES
from burgernight.library.bots import BotFault
from burgernight.library.loading import locate
from burgernight.tables.keys import new_token
from burgernight.tables.shapes import Snapshot

_OTHER_RELEASE: Final = "The server has another release of Burger Night. Both need the same."


class JoinedGame(TypedDict):
    table: str
    seat: int
    players: list[str]
    scores: list[int]
    winners: list[int]


class SeatedBot:
    def __init__(self, link: TableLink, bot: str, tell: Callable[[str], None]) -> None:
        """The table is not changed yet, so a bot that does not load takes nobody's seat."""
        self._tell = tell
        self._table = RemoteTable(link, tell)
        self._latest = self._table.first_look()
        self._game = game = find_game(GAMES, self._latest["game"])
        if self._latest["real_dice"]:
            raise BadInput("This table plays with real dice, which a bot cannot roll.")
        own = None if bot in game.bots else locate(bot, game.bots)
        self._make, self._label = (own.maker(game), own.label) if own else (game.bots[bot], bot)
        self._followed: FollowedGame | None = None
        try:
            self._table.ask("GET", "/moves")
        except Refused as refusal:
            if refusal.status == 404:
                raise BadInput(_OTHER_RELEASE) from None

    def sit_down(self, name: str | None) -> None:
        """With a seat's private link, it has a seat already."""
        table = self._table
        if table.link.token is None:
            table.link = table.link._replace(token=new_token())
            self._take_a_seat(name)
        self._latest = table.ask("GET")
        self._tell(f"{self._latest['seats'][self._seat]['name']} has a seat at {self._game.title}.")

    def _take_a_seat(self, name: str | None) -> None:
        taken = [seat["name"] for seat in self._latest["seats"] if seat["name"]]
        numbered = (f"{self._label[: MAX_NAME_LENGTH - 3]} {number}" for number in itertools.count(2))
        for wanted in [clean_name(name)] if name is not None else itertools.chain([self._label], numbered):
            if name is None and is_taken(wanted, taken):
                continue
            joining = {"name": wanted, "token": self._table.link.token, "luck": secrets.token_hex(16)}
            try:
                self._table.ask("POST", "/join", joining)
                return
            except Refused as refusal:
                if refusal.status == 409:
                    why = "Every seat is taken." if refusal.key == "refused.full" else refusal
                    raise BadInput(f"The table has no open seat. {why}") from None
                # Another copy of this bot may have come at the same moment.
                if name is not None or refusal.key != "name.taken":
                    raise

    @property
    def _seat(self) -> int:
        if not self._latest["mine"]:
            raise BadInput("The bot no longer has a seat at this table.")
        return self._latest["mine"][0]

    def play(self) -> JoinedGame:
        """To the end of this table's game."""
        bot, self._followed = self._make(Rng(secrets.randbits(64))), None
        if self._latest["status"] == "lobby":
            self._tell("Waiting for the host to start.")
        with closing(self._table.snapshots()) as snapshots:
            while not (result := self._latest["result"]):
                self._note(next(snapshots))
                while answer := self._do_what_is_due(bot):
                    self._latest = answer
        names = [seat["name"] or "" for seat in self._latest["seats"]]
        return JoinedGame(
            table=self._latest["id"], seat=self._seat, players=names, scores=result["scores"], winners=result["winners"]
        )

    def _note(self, snapshot: Snapshot) -> None:
        """The answer to a move can be ahead of the connection."""
        if snapshot["version"] >= self._latest["version"]:
            self._latest = snapshot

    def _do_what_is_due(self, bot: BotPolicy) -> Snapshot | None:
        now, table = self._latest, self._table
        if now["status"] == "closed":
            raise TableAbandoned("The game was abandoned.")
        seat, answer = self._seat, None
        try:
            if now["status"] == "lobby":
                # At a table of bots alone, nobody else could.
                if now["host"] == seat and now["absent_host"] is None and all(each["name"] for each in now["seats"]):
                    answer = table.ask("POST", "/start", {"luck": secrets.token_hex(16)})
            elif not now["over"] and now["seats"][seat]["standing_in"] and not now["seats"][seat]["resigned"]:
                answer = table.ask("PUT", f"/seats/{seat}/stand-in", {"on": False})
            elif now["actions"]:
                answer = self._move(bot, seat)
        except Refused as refusal:
            if refusal.status == 401:
                raise BadInput("The bot no longer has a seat at this table.") from None
            # The table has moved on, unless it looks just as before.
            if (answer := table.ask("GET"))["version"] == now["version"]:
                raise
        return answer

    def _move(self, bot: BotPolicy, seat: int) -> Snapshot:
        now, table = self._latest, self._table
        public = table.ask("GET", "/moves" if self._followed else "/moves?deck=true")
        if public["step"] != now["step"]:
            return cast(Snapshot, table.ask("GET"))
        try:
            self._followed = self._followed or FollowedGame(self._game, len(now["seats"]), public)
            view = self._followed.view(public, seat, dict(now["view"]))
        except BadInput as error:
            raise BadInput(f"{_OTHER_RELEASE} {error}") from None
        try:
            move = self._followed.text_of(bot.choose(view))
        except BotFault as fault:
            where = f"in seat {seat}, at move {len(public['moves']) + 1}"
            raise BadInput(f"The bot {fault.bot} failed {where}. It {fault.problem}") from fault
        return cast(Snapshot, table.ask("POST", "/actions", {"step": now["step"], "action": move}))

    def follow_rematch(self) -> None:
        """Wait until someone opens one."""
        self._tell("Waiting for a rematch. Ctrl-C stops.")
        with closing(self._table.snapshots()) as snapshots:
            while not (rematch := self._latest["rematch"]):
                self._note(next(snapshots))
        self._table.link = self._table.link._replace(table=rematch)
        self._latest = self._table.ask("GET")

    def get_up(self) -> None:
        """Before its time, and so that the others need not wait."""
        now, table = self._latest, self._table
        if not now["mine"] or now["status"] not in ("lobby", "playing"):
            return
        with suppress(OSError, HTTPException, Refused):
            # The game may have begun, or the seats been reordered.
            now = table.ask_once("GET", "", None)
            if now["status"] == "lobby":
                table.ask_once("PUT", f"/seats/{now['mine'][0]}", {})
                self._tell("Its seat is open again.")
                return
            table.ask_once("PUT", f"/seats/{now['mine'][0]}/stand-in", {"on": True})
            self._tell("The server's own bot stands in.")
        self._tell(f"To take the seat back, join with its private link: {table.link}")


class TableAbandoned(BadInput):
    pass
