"""What a table stores and sends: its entries, its own events, the snapshot, and the replay of a record."""

from collections.abc import Mapping
from typing import Final, Literal, NotRequired

from typing_extensions import TypedDict

from burgernight.core.shapes import (
    EnteredTurn,
    HeadStartJson,
    Hint,
    HouseRuleJson,
    Json,
    Mark,
    Phrase,
    RecordResignation,
    Rules,
)

# What formats 2 and 3 added is NotRequired below, because stored entries are never rewritten.
ENTRY_FORMAT: Final = 3

Status = Literal["lobby", "playing", "over", "closed"]
Reaction = Literal["clap", "laugh", "wow", "oops", "hurry"]
# A move of a lesson, and the key of what the learner is told before it.
ScriptLine = tuple[str, str | None]


class TableOptions(TypedDict):
    pace: float
    turn_clock: int | None
    hints: bool


class SomeOptions(TypedDict, total=False):
    pace: float
    turn_clock: int | None
    hints: bool


# Entries


class StoredSeat(TypedDict):
    name: str | None
    character: str | None
    bot: str | None
    token_hash: str | None
    standing_in: bool
    resigned: bool
    wins: NotRequired[int]  # format 1 only


class RetryLesson(TypedDict):
    """What the review said of the decision that is tried again."""

    played_words: Phrase
    best: str
    best_words: Phrase
    why: Phrase
    marks: list[Mark]


class StoredRetry(TypedDict):
    lesson: RetryLesson | None
    resignations: list[RecordResignation]  # among the opening's moves


class Opening(TypedDict):
    """A table's first entry, before it has a date and a short code."""

    kind: Literal["open"]
    format: int
    game: str
    rules_version: int
    rules: Rules
    deck: Json | None  # the game checks it
    real_dice: NotRequired[bool]
    seed: str
    seats: list[StoredSeat]
    host: int | None
    options: SomeOptions
    online: bool
    game_number: int
    moves: list[str] | None  # the deal, or None if the table waits in its lobby
    script: NotRequired[list[ScriptLine]]
    retry: NotRequired[StoredRetry]  # in a second try, whose `moves` are those of a finished game
    first_game: NotRequired[str]
    wins: NotRequired[dict[str, int]]


class OpenEntry(Opening):
    at: float
    code: str
    code_expires: float


class _Dated(TypedDict):
    at: NotRequired[float]  # added as the entry is stored


class Seating(_Dated):
    seats: list[StoredSeat]
    host: int | None
    absent_host: NotRequired[int | None]
    luck: str | None  # what a player contributed
    rules: NotRequired[Rules]  # only if the head starts change


class SeatingEntry(Seating):
    kind: Literal["seating"]


class StartEntry(Seating):
    kind: Literal["start"]
    moves: list[str]


class MovesEntry(_Dated):
    """An action and the chance that follows it."""

    kind: Literal["moves"]
    moves: list[str]
    bot: bool
    over: NotRequired[bool]  # saves upkeep from replaying the game


class VoidEntry(_Dated):
    """A roll of real dice that is shown, and does not count."""

    kind: Literal["void"]
    moves: list[str]
    bot: bool
    over: NotRequired[bool]


class UndoEntry(_Dated):
    kind: Literal["undo"]


class RewriteEntry(_Dated):
    """With real dice: `moves` take the place of all but the first `keep` moves."""

    kind: Literal["rewrite"]
    keep: int
    moves: list[str]
    seat: int | None  # whose turn is corrected, or None if something is taken back
    restores: NotRequired[bool]  # it takes back a correction


class ResignEntry(_Dated):
    kind: Literal["resign"]
    seat: int


class StandInEntry(_Dated):
    kind: Literal["stand_in"]
    seat: int
    on: bool
    clock: NotRequired[bool]  # the turn clock ran out


class TokenEntry(_Dated):
    kind: Literal["token"]
    seat: int
    token_hash: str
    own: NotRequired[bool]  # the seat's owner replaced it, and not the host
    by_owner: NotRequired[bool]  # the server's owner did


class HostEntry(_Dated):
    kind: Literal["host"]
    seat: int
    lent: NotRequired[bool]  # until the host is back


class OptionsEntry(_Dated):
    kind: Literal["options"]
    options: SomeOptions


class RematchEntry(_Dated):
    kind: Literal["rematch"]
    table: str
    seat: NotRequired[int]  # who asked


class WinsEntry(_Dated):
    """A correction changed who won an earlier game."""

    kind: Literal["wins"]
    wins: dict[str, int]


class CloseEntry(_Dated):
    kind: Literal["close"]


# Every entry after the first.
Entry = (
    SeatingEntry
    | StartEntry
    | MovesEntry
    | VoidEntry
    | UndoEntry
    | RewriteEntry
    | ResignEntry
    | StandInEntry
    | TokenEntry
    | HostEntry
    | OptionsEntry
    | RematchEntry
    | WinsEntry
    | CloseEntry
)


# The table's own events, which are told among those of its game


class TableResultEvent(TypedDict):
    key: Literal["table.won", "table.over"]
    seats: list[int]
    count: int


class TableSeatEvent(TypedDict):
    key: Literal[
        "table.stand_in",
        "table.clock",
        "table.back",
        "table.new_link",
        "table.owner_link",
        "table.new_device",
        "table.host",
        "table.retry",
    ]
    seat: int


class TableHintsEvent(TypedDict):
    key: Literal["table.hints_on", "table.hints_off"]


class TableUndoEvent(TypedDict):
    key: Literal["table.undo"]
    seat: int | None
    kept_moves: int


class TableCorrectionEvent(TypedDict):
    key: Literal["table.corrected"]
    seat: int
    total: int
    kept_moves: int


class TableTakeBackEvent(TypedDict):
    key: Literal["table.entry_undone", "table.correction_undone"]
    kept_moves: int


TableEvent = (
    TableResultEvent | TableSeatEvent | TableHintsEvent | TableUndoEvent | TableCorrectionEvent | TableTakeBackEvent
)


class ToldEvent(TypedDict):
    """What a snapshot adds to an event of the game or of the table."""

    key: str
    n: NotRequired[int]  # its number, from 1, unless it is among another's `replayed`
    at_move: NotRequired[int]  # the move that caused it, so that a reader knows whether it still stands
    replayed: NotRequired[list["ToldEvent"]]  # what a correction put in place of the moves that it changed


# The snapshot


class SeatJson(TypedDict):
    name: str | None
    character: str | None
    bot: str | None
    present: bool
    standing_in: bool
    resigned: bool
    wins: int


class ResultJson(TypedDict):
    scores: list[int]
    standings: list[list[int]]
    winners: list[int]


class LessonJson(TypedDict):
    say: Phrase | None
    done: int
    of: int


class RetryJson(TypedDict):
    move: int  # how many moves were taken over from the finished game
    at_start: bool  # whether that position is still on the table
    lesson: RetryLesson | None


class SnapshotBase(TypedDict):
    """The part of a snapshot that has the same shape in every game."""

    id: str
    game: str
    version: int  # grows with every stored change
    step: int  # what the next action must name. It only grows, also with an undo
    status: Status  # `closed` means abandoned
    over: bool
    actor: int | None  # the seat to act
    seat: int | None  # whose view this is. Of several seats of yours, the one to act
    mine: list[int]  # your seats
    host: int | None
    absent_host: int | None  # the seat that gets the host's role back on returning
    seats: list[SeatJson]
    rules: Rules
    options: TableOptions
    online: bool  # whether the table has had open seats
    game_number: int  # this game's place in a run of rematches. A seat's `wins` count over the run, by name
    code: str | None  # the short code, until it expires
    commitment: str | None  # the SHA-256 of the secret seed, which the record reveals, if it decides the luck
    real_dice: bool  # whether people roll their own dice, and enter the rolls
    first_game: str  # the id of the first game in this run of rematches
    rematch: str | None  # the next game's id
    rematch_by: int | None  # the seat that asked for it
    actions: list[str]  # the legal moves of `seat` now
    refusals: dict[str, Phrase]  # why each tempting move is illegal
    can_undo: bool
    can_review: bool  # whether the coach can review the finished game
    result: ResultJson | None
    last_event: int  # the number of the latest event
    solving: float | None  # how far the solve that a bot waits for has got, from 0 to 1
    queued: bool  # whether that solve is waiting for others
    seconds_left: float | None  # on the turn clock
    turns: NotRequired[list[EnteredTurn]]  # with real dice: what was entered in each turn
    lesson: NotRequired[LessonJson]  # in a guided game: what to `say`, and how many steps are `done`, `of` how many
    haste: NotRequired[float]  # how many times faster than usual to act out `events`, so as to keep up with the bots
    retry: NotRequired[RetryJson]  # in a second try
    own_look: NotRequired[bool]  # whether the deck has a title or pictures, which come with the table's rules
    own_names: NotRequired[bool]  # whether the deck's names are to be shown as they are written, in every language


class Snapshot(SnapshotBase):
    """A table as one seat, or a spectator, may see it."""

    view: Mapping[str, object]  # the game's `view_shape`, or empty in the lobby
    events: list[ToldEvent]  # each also a TableEvent, or the game's `event_shape`


# Other answers


class GameInfo(TypedDict):
    title: str
    min_seats: int
    max_seats: int
    bots: list[str]  # those that are no level
    levels: list[str]  # the ladder of bots, weakest first
    characters: list[str]
    house_rules: list[HouseRuleJson]
    head_start: HeadStartJson | None
    presets: dict[str, Rules]  # ready-made sets of house rules
    coach: bool
    strategy: bool
    lesson: bool
    puzzles: bool
    real_dice: bool
    decks: bool


class Offer(TypedDict):
    version: str
    languages: dict[str, str]
    max_name_length: int
    max_file_bytes: int
    max_deck_bytes: int
    away_seconds: int
    games: dict[str, GameInfo]


class Created(TypedDict):
    id: str
    tokens: list[str | None]  # a secret for each person's seat


class TableHint(Hint):
    """Advice for the seat that is to act at `step`. Chances go from 0 to 1."""

    step: int


class TableRules(TypedDict):
    rules: Rules
    rules_version: int
    deck: Mapping[str, object] | None  # what the game's `about_deck` says


class Problem(TypedDict):
    detail: str  # the cause, in English
    reason: Phrase


class ReplaySeat(TypedDict):
    name: str
    character: str | None
    bot: str | None
    resigned: bool


class ReplayFrame(TypedDict):
    move: int
    actor: int | None
    view: Mapping[str, object]
    events: list[Mapping[str, object]]
    resigned: list[int]


class Replay(TypedDict):
    game: str
    rules: Rules
    rules_version: int
    seats: list[ReplaySeat]
    result: ResultJson | None
    can_review: bool
    frames: list[ReplayFrame]
    deck: NotRequired[Mapping[str, object]]  # what the game's `about_deck` says, with the record's images
    remarks: list[Phrase]


class PuzzleFrame(TypedDict):
    actor: int | None
    view: Mapping[str, object]
    events: list[Mapping[str, object]]
    actions: list[str]
    refusals: dict[str, Phrase]


class PuzzleMove(TypedDict):
    words: list[Phrase]  # of its steps
    chance: float  # of winning after it


class PuzzleSolution(TypedDict):
    move: str
    why: Phrase
    marks: list[Mark]
    then: list[Phrase]  # the rest of the turn, as it goes most often
    gain: int  # what that turn adds to the player's score
    turn: list[PuzzleFrame]  # the whole turn, to watch. Empty if the move is all that there is to see


class Puzzle(TypedDict):
    """A position with one best move. A move is named by its steps, with commas between them."""

    game: str
    rules: Rules
    rules_version: int
    deck: NotRequired[Mapping[str, object]]  # what the game's `about_deck` says
    characters: list[str]  # by seat
    seat: int
    exact: bool  # false if the chances are estimates
    repeated: bool  # true once the list has run out and begun again
    frames: dict[str, PuzzleFrame]  # under "" the position, and under its steps each move that is half made
    moves: dict[str, PuzzleMove]
    obvious: str  # the wrong move that is most tempting
    solutions: list[PuzzleSolution]  # several if the same turn can be made in another order


# What a live connection is sent, besides snapshots


class ReactionMessage(TypedDict):
    type: Literal["reaction"]
    seat: int
    reaction: Reaction


class StoredMessage(TypedDict):
    type: Literal["stored"]
    id: int
    step: int


class RefusedMessage(Problem):
    type: Literal["refused"]
    id: int | None
    status: int


class PongMessage(TypedDict):
    type: Literal["pong"]
    version: int


LiveMessage = ReactionMessage | StoredMessage | RefusedMessage | PongMessage
