"""A GameDefinition describes a game to the rest of the program. A Setup is that game as one table plays it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final, Protocol

from burgernight.core.bot import BotPolicy
from burgernight.core.coach import Coach
from burgernight.core.companion import Companion
from burgernight.core.display import Display
from burgernight.core.encoding import Encoding
from burgernight.core.errors import BadInput
from burgernight.core.history import MatchHistory
from burgernight.core.house_rules import HEAD_START, HeadStart, HouseRule, head_start, read_rules, with_head_start
from burgernight.core.public import GameContext, View
from burgernight.core.puzzles import PuzzleKit
from burgernight.core.rng import Rng
from burgernight.core.secrecy import Secrecy
from burgernight.core.shapes import Json, Phrase, Rules
from burgernight.core.state import GameState
from burgernight.core.text import phrase, quote

# With its pictures.
MAX_DECK_FILE_BYTES: Final = 30_000_000


class StorableDeck(Protocol):
    def to_json(self) -> Mapping[str, Any]: ...


class DeckFileReader(Protocol):
    def __call__(self, data: bytes, encoding: str | None = None, folder: Path | None = None) -> Json:
        """A stored deck, and two lists of phrases: `remarks` on how the file was read, and the deck's `oddities`.

        `folder` is where the file lies, and so where the pictures that it names are.
        """


@dataclass(frozen=True)
class GameDefinition:
    name: str
    title: str
    seats: range
    start: Callable[["Setup"], GameState]
    bots: Mapping[str, Callable[[Rng], BotPolicy]]
    house_rules: tuple[HouseRule, ...] = ()
    head_start: HeadStart | None = None
    # Ready-made sets of house rules for the set-up page, by name.
    presets: Mapping[str, Rules] = field(default_factory=dict)
    # Refuses house rules that cannot work with a deck.
    check_deck: Callable[[Any, Rules], None] | None = None
    # The TypedDicts that the HTTP API describes: a View's JSON, the union of the events, and the coach's `guide`.
    view_shape: object = Json
    event_shape: object = Phrase
    guide_shape: object = None
    # Likewise a stored deck, and what `about_deck` returns.
    deck_shape: object = None
    about_deck_shape: object = None
    # The newest. It goes up when a change would make an old record replay differently, and `start` knows them all.
    rules_version: int = 1
    # Turns a stored deck into a checked one, and None into the bundled one. A game without cards has no reader.
    read_deck: Callable[[Json | None], StorableDeck] | None = None
    # Turns the bytes of a deck that someone saved, such as a spreadsheet, into a stored deck.
    read_deck_file: DeckFileReader | None = None
    # Turns a deck into a spreadsheet that `read_deck_file` reads.
    write_deck_file: Callable[[Any], bytes] | None = None
    # What the rules page says of a deck, which must give away no secret.
    about_deck: Callable[[Any], Mapping[str, Any]] | None = None
    # Whether a deck has names that the text files do not know. Then none of its names is translated.
    has_own_names: Callable[[Any], bool] | None = None
    # How long a person needs to take in each kind of event, in seconds. Bots wait that long.
    beats: Mapping[str, float] = field(default_factory=dict)
    # Makes the game's coach, and imports it only then.
    coach: Callable[[], Coach] | None = None
    # Whether the coach has something to `prepare`, and a `guide`.
    has_solver: bool = False
    companion: Companion | None = None
    # A guided first game for two, as JSON: `rules`, `deck`, and a `script` of every move, each with a text key or null.
    lesson: Path | None = None
    # Makes what finds and words the game's puzzles, and imports it only then.
    puzzles: Callable[[], PuzzleKit] | None = None
    # Makes what shows the game in a terminal or a notebook, and imports it only then.
    display: Callable[[], Display] = Display
    # Gives the class that shows a View to people's own bots, if the game has one with fields of its own.
    public_view: Callable[[], type[View]] | None = None
    # Makes the game's encoding for the learning environments, from its first state.
    encoding: Callable[[Any], Encoding] | None = None
    # Which moves are secret. Without it, no program can `join` a table of this game.
    secrecy: Secrecy | None = None
    # Those of the bots that make a ladder to climb, weakest first.
    levels: tuple[str, ...] = ()

    def setup(
        self,
        seats: int,
        rules: Mapping[str, object] | None = None,
        deck: Json | None = None,
        real_dice: bool = False,
        rules_version: int | None = None,
    ) -> "Setup":
        """A new game has the newest rules. A stored one names the `rules_version` that it was begun under."""
        self.check_seats(seats)
        if real_dice and self.companion is None:
            raise BadInput(phrase("setup.no_dice", title=self.title))
        if deck is not None and self.read_deck is None:
            raise BadInput(phrase("setup.no_deck", title=self.title))
        checked_deck = self.read_deck(deck) if self.read_deck else None
        house_rules = self.read_rules(seats, rules or {})
        if self.check_deck:
            self.check_deck(checked_deck, house_rules)
        return Setup(self, seats, house_rules, checked_deck, real_dice, rules_version or self.rules_version)

    def read_rules(self, seats: int, chosen: Mapping[str, object]) -> Rules:
        if self.head_start is None:
            return read_rules(self.house_rules, chosen)
        rules = read_rules(self.house_rules, chosen, also=[HEAD_START])
        return with_head_start(rules, self.head_start.read(chosen.get(HEAD_START), seats, rules))

    def changed_rules(self, rules: Rules) -> Rules:
        """Those that differ from the default."""
        defaults = {rule.name: rule.default for rule in self.house_rules}
        return {name: value for name, value in rules.items() if value != defaults.get(name)}

    def can_review(self, match: MatchHistory) -> bool:
        """Whether the coach would review this match. Asking does not load the coach."""
        has_enough = self.companion is None or self.companion.can_review(match)
        return self.coach is not None and match.state.over and has_enough

    def context(self, names: Sequence[str], notation: GameState) -> GameContext:
        view_type = self.public_view() if self.public_view else View
        return GameContext(self.name, tuple(names), notation, view_type, self.display, self.bot)

    def check_seats(self, seats: int) -> None:
        if seats not in self.seats:
            raise BadInput(phrase("setup.seats", title=self.title, low=self.seats[0], high=self.seats[-1], count=seats))

    def check_bot(self, level: str) -> str:
        if level not in self.bots:
            raise BadInput(phrase("setup.bot", text=quote(level), choices=", ".join(self.bots)))
        return level

    def bot(self, level: str, rng: Rng) -> BotPolicy:
        return self.bots[self.check_bot(level)](rng)


@dataclass(frozen=True)
class Setup:
    game: GameDefinition
    seats: int
    rules: Rules
    deck: Any
    real_dice: bool  # people enter what they rolled, or just what a turn scored
    rules_version: int

    def start(self) -> GameState:
        return self.game.start(self)

    def reseated(self, order: Sequence[int | None]) -> "Setup":
        """For each new seat, `order` has the seat that its player had, or None for a newcomer. Head starts follow."""
        amounts = head_start(self.rules) or [0] * self.seats
        moved = [0 if seat is None else amounts[seat] for seat in order]
        return replace(self, seats=len(order), rules=with_head_start(self.rules, moved))

    def stored_rules(self) -> Rules:
        """For a record or a table. A rule that is left out has its default."""
        unsaid = {(rule.name, rule.default) for rule in self.game.house_rules if not rule.always_stored}
        return {name: value for name, value in self.rules.items() if (name, value) not in unsaid}


def find_game(games: Mapping[str, GameDefinition], name: object) -> GameDefinition:
    if not isinstance(name, str) or name not in games:
        raise BadInput(phrase("setup.game", text=quote(name), choices=", ".join(games)))
    return games[name]
