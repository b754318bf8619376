"""Someone's own bot: its one method, the cover that lets the engine play it, and the report of its failure."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Final, Protocol

from burgernight.core import bot as engine
from burgernight.core.display import seat_names
from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.game import GameDefinition
from burgernight.core.match import Match
from burgernight.core.public import SEEDS, GameContext
from burgernight.core.record import dump_record
from burgernight.core.rng import Rng
from burgernight.core.state import SeatView
from burgernight.core.text import quote

# Many times the longest games of random players.
MOST_MOVES: Final = 20_000
_PACKAGE: Final = Path(__file__).parent.parent


class Bot:
    """Subclass it and write `choose`. A class is made anew, with no arguments, for each seat of each game."""

    # The name of the one game that it plays, or None for all.
    game: ClassVar[str | None] = None

    def choose(self, view: Any) -> str:
        """One of `view.legal_moves`. The View is a DiceView or a CardsView."""
        raise NotImplementedError(f"{type(self).__name__} has no method choose(self, view)")


class Chooses(Protocol):
    def choose(self, view: Any) -> str: ...


class BotError(BadInput):
    """A bot raised an exception or moved illegally, or the bots never finish their game.

    `Game.from_record(error.record).view(error.seat, seed=error.seed)` is the View that it was given.
    """

    def __init__(self, message: str, record: str, seat: int, seed: int) -> None:
        super().__init__(message)
        self.record = record
        self.seat = seat
        self.seed = seed

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.record, self.seat, self.seed)


class BotFault(Exception):
    """A bot's failure, where only its View is known."""

    def __init__(self, bot: str, problem: str, seed: int) -> None:
        super().__init__(bot, problem, seed)
        self.bot, self.problem, self.seed = bot, problem, seed

    def in_match(self, match: Match) -> BotError:
        # The record is for the bot's author, who must not learn the coming luck of a table that goes on.
        stripped = match.copy()
        stripped.luck = None
        seat = match.state.actor
        message = f"The bot {self.bot} failed in seat {seat}, at move {len(match.moves) + 1}. It {self.problem}"
        return BotError(message, dump_record(stripped), seat, self.seed)


class OwnBotAdapter(engine.BotPolicy):
    """An own bot at the engine's table. None of its code runs before its first move."""

    def __init__(self, game: GameDefinition, name: str, make: Callable[[], Chooses], rng: Rng) -> None:
        super().__init__(rng)
        self._game = game
        self._name = name
        self._make = make
        self._bot: Chooses | None = None
        self._context: GameContext | None = None

    def choose(self, view: SeatView) -> int:
        return self.decide(view, self.rng.below(SEEDS))

    def decide(self, view: SeatView, seed: int) -> int:
        if self._context is None:
            notation = view.sample(Rng(0))
            self._context = self._game.context(seat_names(notation.seats), notation)
        shown = self._context.view_type(self._context, view, seed)
        try:
            if self._bot is None:
                self._bot = self._make()
            move = self._bot.choose(shown)
        except (Exception, SystemExit) as error:
            raise BotFault(self._name, f"raised {describe(error)}", seed) from error
        if not isinstance(move, str):
            choices = ", ".join(shown.legal_moves)
            raise BotFault(self._name, f"returned {quote(move)}, but a move is text. The legal ones: {choices}.", seed)
        if move in shown._actions:
            return shown._actions[move]
        try:
            return view.sample(Rng(0)).read_move(str(move))
        except IllegalMove as error:
            raise BotFault(self._name, f"chose {quote(move)}, which is illegal: {error}", seed) from None


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place that it passed in someone's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames if _PACKAGE not in Path(frame.filename).parents]
    # Compiled code gives its paths from the package's parent.
    places = [place for place in places if not place[0].startswith("burgernight/")]
    # A bot may be installed too, so the first file counts wherever it lies.
    places = [place for place in places if place[0] == places[0][0] or not _is_installed(place[0])]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, text = [(error.filename, error.lineno)], error.msg
    where = f" in {Path(places[-1][0]).name}, line {places[-1][1]}" if places else ""
    return f"{type(error).__name__}{where}" + (f": {text}" if text else ".")


def _is_installed(file: str) -> bool:
    """A line of Python's own library, or of NumPy, would not tell a bot's author where to look."""
    path = Path(file)
    in_packages = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return in_packages or file.startswith("<frozen") or Path(traceback.__file__).parent in path.parents


def ask(match: Match, bot: engine.BotPolicy) -> int:
    """The bot's move for the seat that is to act, or BotError."""
    if len(match.moves) > MOST_MOVES:
        problem = f"The game has not ended after {MOST_MOVES:,} moves, so it may never. Does a bot never stop or score?"
        raise BotError(problem, dump_record(match), match.state.actor, 0)
    try:
        return int(bot.choose(match.state.view(match.state.actor)))
    except BotFault as fault:
        raise fault.in_match(match) from fault.__cause__


def finish(match: Match, bots: list[engine.BotPolicy], luck: Rng) -> Match:
    """The game that `play_out` would play, with its moves kept."""
    match.settle(luck)
    while not match.state.over:
        match.push(ask(match, bots[match.state.actor]))
        match.settle(luck)
    return match
