"""The JSON that every game stores or sends, as types. The HTTP API's schema and the pages' types come from these."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NotRequired

from typing_extensions import TypedDict

# JSON that has not been checked yet, or is free-form.
Json = dict[str, Any]
# Each game declares these two for itself, as its definition's `view_shape` and `event_shape`.
AnyView = Mapping[str, Any]
AnyEvent = Mapping[str, Any]

# Each house rule's name, with its value.
Rules = dict[str, int | str]


if TYPE_CHECKING:
    # mypy cannot yet check a TypedDict with extra items.
    Phrase = Json
else:

    class Phrase(TypedDict, extra_items=Any):
        """A sentence in no language yet: the `key` of its text, and beside it a value for each blank."""

        key: str


class ResignedEvent(TypedDict):
    """The one event that every game has."""

    key: Literal["table.resigned"]
    seat: int


class NumberRuleJson(TypedDict):
    name: str
    default: int
    min: int
    max: int


class ChoiceRuleJson(TypedDict):
    name: str
    default: str
    choices: list[str]


HouseRuleJson = NumberRuleJson | ChoiceRuleJson


class HeadStartJson(TypedDict):
    """The limit of each seat's amount in the house rule `head_start`."""

    max: int
    half_of: str | None  # a rule, half of whose value is the limit


class Mark(TypedDict):
    """A thing on the table that advice speaks of.

    Big Fat Burger has a "pile" (its number, from 1), an "order" or an empty "space" ("track.row"), a seat's
    "ingredient" (its name), a "special" in the hand (its id), the "specials" deck and a "player". Burger Dice has the
    "waste", the "closed" burgers, a "way" to place a filling ("this" or "next") and a "player".
    """

    of: str
    id: NotRequired[str]
    seat: NotRequired[int]


class Hint(TypedDict):
    """Advice for the seat that is to act. Chances go from 0 to 1."""

    action: str  # the best move
    words: Phrase  # names it
    why: Phrase
    exact: bool  # false if the chances are estimates
    chances: dict[str, float]  # of winning, after each legal move
    bust: float | None  # the chance that the next roll busts
    marks: list[Mark]


class ReviewPoint(TypedDict):
    move: int  # how many were played
    turn: int
    chances: list[float]  # by seat


class ReviewedDecision(TypedDict):
    played: str
    played_words: Phrase
    best: str
    best_words: Phrase
    cost: float
    why: Phrase
    marks: list[Mark]  # of `best` and `why`
    move: int  # how many were played before it
    turn: int
    own_turn: int  # that seat's, from 0
    seat: int
    times: int  # in how many turns the seat made this slip, of which this is the costliest


class ReviewedPlayer(TypedDict):
    """`luck` is what their own rolls or draws added to their own chance, and `error` what their decisions took from it.

    Resigning is an error of the whole chance that was left.
    """

    name: str
    luck: float
    error: float
    resigned: bool
    accuracy: int | None  # from 0 to 100, or None for a player who never had a choice that mattered
    fortune: int  # `luck` on a scale from 1 to 99, where 50 is usual
    luck_words: Phrase  # the same in a word or two
    lessons: list[ReviewedDecision]  # at most three of their decisions, each on another matter, the costliest first


class TurningPoint(TypedDict):
    """The turn that did most for a winner's chance."""

    move: int  # how many were played before it
    end: int  # and when it was over
    turn: int
    seat: int  # whose turn it was
    winner: int
    before: float  # the winner's chance
    after: float
    words: Phrase


class Review(TypedDict):
    """Luck and skill in a finished game.

    With two players and exact chances, and unless both resign, a seat's result (1 or 0) is its start + its luck
    - its error - the other's luck + the other's error.
    """

    exact: bool  # false if the chances are estimates
    start: list[float]  # the chance of winning before the first move, by seat
    players: list[ReviewedPlayer]
    graph: list[ReviewPoint]
    decisions: list[ReviewedDecision]  # the costliest first
    luckiest: int | None  # None if the luck was about even
    luck_words: Phrase  # says so
    turning_point: TurningPoint | None  # None if no turn did much


class PuzzleAnswer(TypedDict):
    """A move is named by its steps, with commas between them."""

    kind: str
    right: dict[str, str]  # moves that make the same turn in another order, each with how that turn goes on
    obvious: str  # a wrong one
    chances: dict[str, float]  # of winning, after each move
    why: NotRequired[Phrase]
    marks: NotRequired[list[Mark]]


class StoredPuzzle(TypedDict):
    seats: int
    moves: str  # of the game so far, with commas between them
    answer: PuzzleAnswer


class PuzzleFile(TypedDict):
    seed: int
    games_played: int
    first_day: str
    rules: Rules
    rules_version: int
    deck: Json | None
    daily: list[StoredPuzzle]
    more: list[StoredPuzzle]


class EnteredTurn(TypedDict):
    """A turn as people with real pieces entered it."""

    seat: int
    entries: list[str]
    finished: bool


class PictureJson(TypedDict):
    """With either an emoji, or the id of an image: the SHA-256 of its bytes."""

    of: str  # "ingredient", "order" or "special"
    name: str
    emoji: NotRequired[str]
    image: NotRequired[str]


class ImageJson(TypedDict):
    id: str
    base64: str  # a PNG, JPEG or WebP file


class LookJson(TypedDict):
    title: NotRequired[str]
    pictures: NotRequired[list[PictureJson]]
    images: NotRequired[list[ImageJson]]


class RecordResult(TypedDict):
    over: bool
    scores: list[int]
    winners: list[int]


class RecordPlayer(TypedDict):
    name: str
    bot: str | None
    character: str | None


class RecordResignation(TypedDict):
    seat: int
    move: int  # how many came before it


class RecordLuck(TypedDict):
    commitment: str
    seed: str
    contributions: list[str]


class GameRecord(TypedDict):
    """A whole game, which replays with nothing else at hand."""

    format: str
    format_version: int
    game: str
    rules_version: int
    rules: Rules
    players: list[RecordPlayer]
    resigned: list[int]
    result: RecordResult
    moves: list[str]
    resignations: NotRequired[list[RecordResignation]]
    real_dice: NotRequired[bool]
    luck: NotRequired[RecordLuck]
    deck: NotRequired[Mapping[str, Any]]
