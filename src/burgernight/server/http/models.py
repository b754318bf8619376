"""The bodies of requests, which are checked as they arrive."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, cast

import orjson
from pydantic import BaseModel, ConfigDict, Field, Json, StrictInt, TypeAdapter, ValidationError, WithJsonSchema

from burgernight.core.shapes import Rules
from burgernight.tables.options import LONGEST_TURN_CLOCK, SLOWEST_PACE
from burgernight.tables.refusal import Refusal
from burgernight.tables.seats import WantedSeat
from burgernight.tables.shapes import Reaction, RetryLesson, SomeOptions

# Larger numbers do not survive JSON.
LARGEST_NUMBER: Final = 2**53
_LESSON: Final = TypeAdapter(RetryLesson)

Contribution = Annotated[
    str | None, Field(pattern=r"^[0-9A-Za-z]{1,64}$", description="Random text that goes into the table's luck.")
]
OwnToken = Annotated[
    str,
    Field(
        pattern=r"^[0-9A-Za-z_-]{32,64}$", description="A random secret that you made up, so that asking twice is safe."
    ),
]
Pace = Annotated[
    float, Field(ge=0, le=SLOWEST_PACE, description="Multiplies bots' pauses: 1 suits people, and 0 is no pause.")
]
TurnClock = Annotated[
    int | None, Field(ge=1, le=LONGEST_TURN_CLOCK, description="Seconds for a turn, after which a bot stands in.")
]


def malformed(errors: Sequence[Mapping[str, Any]]) -> Refusal:
    """Names each wrong field, but never repeats its value, which could be a token."""
    problems = []
    for error in errors[:5]:
        place = ".".join(ascii(part).strip("'")[:40] for part in error["loc"][:8]) or "message"
        unknown_type = error["type"] == "union_tag_invalid"
        problems.append(f"{place}: {'unknown type' if unknown_type else error['msg']}")
    return Refusal(422, "malformed", problems="; ".join(problems))


class Request(BaseModel):
    # A misspelt field is a mistake to report, not to ignore.
    model_config = ConfigDict(extra="forbid")


class NewSeat(Request):
    """A person (`name`), a bot (`bot`), or with neither an open seat."""

    name: str | None = None
    bot: str | None = None
    character: str | None = None

    def wanted(self) -> WantedSeat:
        return WantedSeat(self.name, self.bot, self.character)


class Options(Request):
    pace: Pace = 0
    turn_clock: TurnClock = None
    hints: bool = Field(default=False, description="Whether players may ask the coach.")

    def given(self) -> SomeOptions:
        return cast(SomeOptions, self.model_dump(exclude_unset=True))


class NewTable(Request):
    game: str
    seats: list[NewSeat] = Field(max_length=100)
    # The game checks these two, and says more about a fault than a schema could.
    rules: Annotated[dict[str, Any], WithJsonSchema(TypeAdapter(Rules).json_schema())] = {}
    deck: dict[str, Any] | None = Field(None, description="A deck as records hold it. The default is the bundled one.")
    options: Options = Options()
    real_dice: bool = Field(default=False, description="People roll their own dice, and enter the rolls.")


class WantedCards(Request):
    deck: dict[str, Any] | None = Field(None, description="As a new table takes it. It needs no images.")


class NewLesson(Request):
    game: str
    name: str
    character: str | None = None
    options: Options = Options()


class NewRetry(Request):
    """It is all in the query, since the body is a record."""

    move: int = Field(ge=0, le=LARGEST_NUMBER, description="How many moves came before the decision.")
    bot: str | None = Field(None, description="The level that plays for the other people. The default is `normal`.")
    lesson: str | None = Field(None, max_length=8000, description="That decision of the review, as JSON.")
    options: Json[Options] | None = None

    def checked_lesson(self) -> RetryLesson | None:
        if self.lesson is None:
            return None
        try:
            lesson = _LESSON.validate_json(self.lesson)
            # A phrase may hold any values, and one that cannot be sent would spoil every snapshot.
            orjson.dumps(lesson)
        except ValidationError as error:
            raise malformed([{**each, "loc": ("lesson", *each["loc"])} for each in error.errors()]) from None
        except TypeError as error:
            raise Refusal(422, "malformed", problems=f"lesson: {error}") from None
        return lesson


class AtStep(Request):
    step: StrictInt = Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER, description="The step that this answers.")


class Action(AtStep):
    action: str = Field(max_length=200)


class Entry(AtStep):
    entry: str = Field(max_length=200, description="A roll such as `135`, or a whole turn such as `points 12`.")


class Correction(AtStep):
    entries: list[Annotated[str, Field(max_length=200)]] = Field(max_length=500)
    drop_later_turns: bool = Field(False, description="Go ahead even if later turns no longer fit the game.")


class Joining(Request):
    name: str
    character: str | None = None
    luck: Contribution = None
    token: OwnToken | None = None


class NewToken(Request):
    token: OwnToken


class Rematch(Request):
    invite: bool = Field(default=False, description="Wait in the lobby, where the seats can be changed.")
    level_change: int = Field(default=0, ge=-1, le=1, description="Each bot goes one level up, or with -1 down.")


class Starting(Request):
    luck: Contribution = None


class SeatOrder(Request):
    order: list[int] = Field(description="The present seat numbers, in their new order.", max_length=20)


class HeadStarts(Request):
    amounts: list[StrictInt] = Field(description="Dollars or points for each seat to begin with.", max_length=20)


class StandIn(Request):
    on: bool


class Phones(Request):
    on: bool


class Reacting(Request):
    reaction: Reaction


class Link(Request):
    text: str = Field(min_length=1, max_length=400)
