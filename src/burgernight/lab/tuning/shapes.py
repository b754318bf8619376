"""What `deck tune --json` prints."""

from typing import Literal

from typing_extensions import TypedDict

from burgernight.lab.report.shapes import JudgedAim


class DeckChange(TypedDict):
    column: Literal["Value", "Track", "Amount", "Copies"]
    name: str  # of the Order or the Special
    ingredient: str | None  # if only those of an Order's cards change that show this
    before: int  # a Track of 0 is none
    after: int
    cards: int  # how many are changed, added or taken out
    text: str


class TuningSummary(TypedDict):
    changes: list[DeckChange]
    missed_before: list[str]
    missed_after: list[str]
    too_close: list[str]  # the aims whose verdict on the new deck is not sure, either way
    aims_before: list[JudgedAim]
    aims: list[JudgedAim]
    checked: bool  # whether `aims` comes from fresh games, which had no part in choosing the changes
    games: int
    check_games: int
    fingerprint: str
