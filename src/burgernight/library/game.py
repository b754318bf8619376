"""A game with its players and its record, and matches between bots."""

import copy
import json
import os
from collections.abc import Mapping, Sequence, Sized
from operator import index
from pathlib import Path
from typing import Any, Self, SupportsIndex

from burgernight.core import game as engine
from burgernight.core.disk import read_file, write_bytes
from burgernight.core.display import seat_names
from burgernight.core.errors import BadInput, BadRecord, IllegalMove
from burgernight.core.game import Setup, find_game
from burgernight.core.match import Match
from burgernight.core.players import Player, clean_name
from burgernight.core.public import SEEDS, State, View, whole_seed
from burgernight.core.record import MAX_RECORD_BYTES, dump_record, parse_record
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, Note, win_shares
from burgernight.core.text import quote, say
from burgernight.games import GAMES
from burgernight.library.arguments import read_deck, read_rules, record_text, whole_number
from burgernight.library.bots import Bot, Chooses, ask, finish
from burgernight.library.loading import BotMaker, find_bot, locate, own_bot_maker
from burgernight.library.seats import bot_players, moved_on, rotations, seat_bots

File = str | os.PathLike[str]
# An .xlsx, .csv or .zip file, or a deck as records hold it.
AnyDeck = File | dict[str, Any]
# A bundled bot's name, FILE.py, FILE.py:CLASS, an entry point, a bot's class, or a bot.
AnyBot = File | type[Chooses] | Chooses


class Game(State):
    """A game of "dice" or "cards" that keeps its moves.

    `players` is a number or a list of names. `rules` holds house rules, and `deck` names an .xlsx or .csv file.
    Rolls and draws happen by themselves, as `seed` decides. With `manual_chance` they are moves for you to play.
    """

    def __init__(
        self,
        name: str,
        players: int | Sequence[str] = 2,
        *,
        rules: Mapping[str, int | str] | None = None,
        deck: AnyDeck | None = None,
        seed: int | None = None,
        manual_chance: bool = False,
    ) -> None:
        if isinstance(players, SupportsIndex):
            players = index(players)
        if isinstance(players, str) or not isinstance(players, int | Sequence):
            raise BadInput(f"players must be a number or a list of names, not {quote(players)}.")
        setup = set_up_game(name, players if isinstance(players, int) else len(players), rules, deck)
        names: list[str] = []
        for wanted in seat_names(players) if isinstance(players, int) else players:
            names.append(clean_name(wanted, names))
        self._begin(Match(setup, [Player(each) for each in names]), seed, manual_chance)

    def _begin(self, match: Match, seed: int | None, manual_chance: bool) -> None:
        seed = _or_new(seed)
        context = match.setup.game.context(match.names, match.setup.start())
        super().__init__(context, match.state, Rng(seed), Rng(f"{seed}:seeds"), manual_chance)
        self._match = match
        # Apart from the seeds of Views and copies, so that looking at a game never changes how bots play it out.
        self._bot_seeds = Rng(f"{seed}:seeds")
        self._notes: list[Note] = []
        if not match.state.over:
            match.luck = None  # what comes next is not the luck that a server committed to
        self._settled()

    @classmethod
    def from_record(
        cls, record: str | Mapping[str, Any], *, seed: int | None = None, manual_chance: bool = False
    ) -> Self:
        """The game in a record, as text or parsed, with every move checked. BadRecord names the first fault."""
        if not isinstance(record, str | bytes | Mapping):
            raise BadRecord(f"A record is JSON, as text or parsed, not {quote(record)}. Game.load reads a file.")
        game = object.__new__(cls)
        text = (
            record
            if isinstance(record, str)
            else record_text(record)
            if isinstance(record, bytes)
            else json.dumps({**record})
        )
        game._begin(parse_record(text, GAMES), seed, manual_chance)
        return game

    @classmethod
    def load(cls, file: File, *, seed: int | None = None, manual_chance: bool = False) -> Self:
        """`from_record`, from a file."""
        try:
            return cls.from_record(
                record_text(read_file(file, MAX_RECORD_BYTES)), seed=seed, manual_chance=manual_chance
            )
        except BadRecord as error:
            raise BadRecord(f"{os.fspath(file)}: {error}") from None

    def record(self) -> str:
        """The whole game so far as JSON, secrets included."""
        return dump_record(self._match)

    def save(self, file: File) -> None:
        write_bytes(Path(file), self.record().encode())

    @property
    def rules(self) -> dict[str, int | str]:
        """Every house rule, with its value. `head_start` is there only if someone has one."""
        return dict(self._match.setup.rules)

    @property
    def moves(self) -> list[str]:
        """Every move so far, with the rolls and draws."""
        return self._match.moves.copy()

    @property
    def events(self) -> list[str]:
        """What the last move led to, in English, as a spectator saw it."""
        return [say(self._state.describe(note, None), self._context.players) for note in self._notes]

    @property
    def winners(self) -> list[int]:
        """The winning seats, and none until the end. Someone who resigned does not win."""
        return self._match.winners()

    def push(self, action: int) -> None:
        """Make one of `actions`. A Game checks it, since any other number would spoil its record."""
        if index(action) not in self.actions:
            raise IllegalMove(f"{quote(action)} is not one of the actions now: {quote(self.actions)}.")
        self._push(index(action))

    def _push(self, action: int) -> None:
        self._notes = self._match.push(action)
        self._settled()

    def undo(self) -> None:
        """Take back a move of this turn. After a roll or a newly seen card it is IllegalMove, as at a table."""
        self._match.undo()
        self._state, self._notes = self._match.state, []

    def state(self) -> State:
        """A copy of the position without the history, for search."""
        return State(self._context, self._state.copy(), Rng(self._seeds.below(SEEDS)), self._seeds, self._manual)

    def play_out(self, bots: Sequence[AnyBot]) -> None:
        """Let a bot for each seat play to the end. After a BotError the game stands where that bot failed."""
        match = self._match
        if count_bots(bots) != match.setup.seats:
            raise BadInput(f"bots must be a list of {match.setup.seats}, one for each seat.")
        seated = [maker_of(match.setup.game, bot)(Rng(self._bot_seeds.below(SEEDS))) for bot in bots]
        while not self.over:
            if self._state.actor == CHANCE:
                self._notes = match.settle(self._luck)
            else:
                self._push(ask(match, seated[self._state.actor]))

    def _settled(self) -> Self:
        if not self._manual:
            self._notes = self._notes + self._match.settle(self._luck)
        return self

    def _pass_history_to(self, twin: Self) -> None:
        twin._match, twin._notes = self._match.copy(), self._notes
        twin._state = twin._match.state
        twin._bot_seeds = Rng(copy.copy(twin._luck).below(SEEDS))


def play_match(
    name: str,
    bots: Sequence[AnyBot],
    games: int = 100,
    *,
    rules: Mapping[str, int | str] | None = None,
    deck: AnyDeck | None = None,
    seed: int | None = None,
) -> list[float]:
    """Each bot's win rate. They move one seat on with each game, and a seed plays the games that `simulate` does."""
    games = whole_number(games, "games", 1)
    setup, seed = set_up_game(name, count_bots(bots), rules, deck), _or_new(seed)
    makers, players = [maker_of(setup.game, bot) for bot in bots], bot_players([name_of_bot(bot) for bot in bots])
    wins, setups = [0.0] * setup.seats, rotations(setup)
    for number in range(games):
        shift = number % setup.seats
        match = Match(setups[shift], moved_on(players, shift))
        finish(match, *seat_bots(moved_on(makers, shift), f"{seed}:{number}"))
        for seat, share in enumerate(win_shares(match.winners(), setup.seats)):
            wins[(seat - shift) % setup.seats] += share
    return [won / games for won in wins]


def load_bot(name: File, *, iterations: int | None = None) -> Chooses:
    """A bot to ask for moves yourself: a bundled one by its name, or FILE.py, FILE.py:CLASS or an entry point.

    `iterations` is the card expert's number of playouts for a decision.
    """
    name = os.fspath(name)
    if iterations is not None:
        if name not in ("expert", "level8"):
            raise BadInput("iterations is for the bot 'expert', also called 'level8'.")
        iterations = whole_number(iterations, "iterations", 1)
    bundled = dict.fromkeys(level for game in GAMES.values() for level in game.bots)
    return _Bundled(name, iterations) if name in bundled else locate(name, bundled).load()()


class _Bundled(Bot):
    def __init__(self, level: str, iterations: int | None) -> None:
        self.level = level
        self.iterations = iterations

    def choose(self, view: View) -> str:
        if not isinstance(view, View):
            raise BadInput(f"A bot chooses from a View, such as game.view(game.seat), not from {quote(view)}.")
        if not view.legal_moves:
            raise BadInput("This View has no move to choose: its seat is not to move.")
        bot = view._context.bot(self.level, view._rng)
        if self.iterations is not None:
            bot.iterations = self.iterations
        return view._context.notation.action_text(bot.choose(view._view))


def set_up_game(name: str, seats: int, rules: Mapping[str, Any] | None, deck: AnyDeck | None) -> Setup:
    game = find_game(GAMES, name)
    return game.setup(seats, read_rules(rules), read_deck(game, deck))


def count_bots(bots: object) -> int:
    """A set has no order, so nobody could tell which bot had which seat or win rate."""
    if isinstance(bots, str | set | frozenset) or not isinstance(bots, Sized):
        raise BadInput(f"bots must be a list, with one for each seat, not {quote(bots)}.")
    return len(bots)


def maker_of(game: engine.GameDefinition, bot: AnyBot) -> BotMaker:
    if isinstance(bot, str | os.PathLike):
        return find_bot(game, os.fspath(bot))
    return own_bot_maker(game, name_of_bot(bot), bot)


def name_of_bot(bot: AnyBot) -> str:
    if isinstance(bot, _Bundled):
        return bot.level
    if isinstance(bot, str | os.PathLike):
        return os.fspath(bot)
    return (bot if isinstance(bot, type) else type(bot)).__name__


def _or_new(seed: int | None) -> int:
    return int.from_bytes(os.urandom(16)) if seed is None else whole_seed(seed)
