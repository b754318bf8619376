"""A seat at a table: who has it, and whether a bot is playing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.core.players import CHARACTERS, clean_name, is_taken
from burgernight.core.text import catalogue, phrase, quote
from burgernight.tables.shapes import StoredSeat

STAND_IN_LEVEL: Final = "normal"
_BOT_NAMES: Final = ("Flipper", "Sizzle", "Gherkin", "Skillet", "Relish", "Spatula")
_TWINS: Final = ("", " II", " III", " IV", " V", " VI")


class WantedSeat(NamedTuple):
    """A person (`name`), a bot (`bot`), or with neither an open seat."""

    name: str | None = None
    bot: str | None = None
    character: str | None = None


@dataclass(slots=True)
class Seat:
    """With no name it is open. A person's seat has a token hash, and a bot's a level."""

    name: str | None = None
    character: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    standing_in: bool = False
    resigned: bool = False

    @classmethod
    def from_stored(cls, seat: StoredSeat) -> "Seat":
        return cls(
            seat["name"], seat["character"], seat["bot"], seat["token_hash"], seat["standing_in"], seat["resigned"]
        )

    def stored(self) -> StoredSeat:
        return {
            "name": self.name,
            "character": self.character,
            "bot": self.bot,
            "token_hash": self.token_hash,
            "standing_in": self.standing_in,
            "resigned": self.resigned,
        }

    @property
    def is_open(self) -> bool:
        return self.name is None

    @property
    def is_person(self) -> bool:
        """Whether someone has the seat and is still in the game."""
        return self.token_hash is not None and not self.resigned

    @property
    def played_by(self) -> str | None:
        """The level of the bot that moves for this seat now, if one does."""
        return self.bot or (STAND_IN_LEVEL if self.standing_in or self.resigned else None)


def characters_of(game: GameDefinition) -> Sequence[str]:
    return CHARACTERS[: game.seats[-1]]


def person_seat(
    game: GameDefinition, others: Sequence[Seat], name: object, character: str | None, token_hash: str
) -> Seat:
    return Seat(clean_name(name, _names(others)), _character(game, others, character), token_hash=token_hash)


def bot_seat(game: GameDefinition, others: Sequence[Seat], level: str, name: str | None, character: str | None) -> Seat:
    taken = _names(others)
    if name is None:
        name = next(free for free in _bot_names(level) if not is_taken(free, taken))
    return Seat(clean_name(name, taken), _character(game, others, character), bot=game.check_bot(level))


def _bot_names(level: str) -> Sequence[str]:
    """A level's own name is stored in English, and each page translates it."""
    own = catalogue().get(f"level:{level}")
    return [f"{own}{suffix}" for suffix in _TWINS] if own else _BOT_NAMES


def _names(seats: Sequence[Seat]) -> list[str]:
    return [seat.name for seat in seats if seat.name]


def _character(game: GameDefinition, others: Sequence[Seat], wanted: str | None) -> str:
    """The wanted character, or a free one if somebody else was quicker."""
    known = characters_of(game)
    if wanted is not None and wanted not in known:
        raise BadInput(phrase("refused.character", text=quote(wanted), choices=", ".join(known)))
    free = [character for character in known if all(seat.character != character for seat in others)]
    return wanted if wanted in free else free[0]
