"""A deck's faults, gathered so that its owner hears of them all at once, and remarks on how it was read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from burgernight.core.errors import BadInput
from burgernight.core.shapes import Phrase
from burgernight.core.text import phrase, quote, say
from burgernight.games.cards.deck.sheets.grid import column_letter


def listing(faults: list[Phrase]) -> BadInput:
    """An error that shows one fault a line."""
    return BadInput(phrase("sheet.faults", faults=faults))


@dataclass
class Faults:
    # By place and English text, which sorts them and drops repeats.
    _found: dict[tuple[str, int, int, str], Phrase] = field(default_factory=dict)
    _remarks: dict[str, Phrase] = field(default_factory=dict)

    @property
    def remarks(self) -> list[Phrase]:
        return list(self._remarks.values())

    def remark(self, remark: Phrase, sheet: str = "") -> None:
        remark = phrase("sheet.in_sheet", sheet=quote(sheet), problem=remark) if sheet else remark
        self._remarks[say(remark)] = remark

    def add(self, problem: Phrase, sheet: str = "", row: int = 0, index: int = -1, column: str = "") -> None:
        if row:
            place = "cell" if index >= 0 else "column" if column else "row"
            key = f"sheet.at.{place}.of_sheet" if sheet else f"sheet.at.{place}"
            letter = column_letter(index) if index >= 0 else ""
            problem = phrase(key, sheet=quote(sheet), row=row, letter=letter, heading=column, problem=problem)
        self._found[sheet, row, index, say(problem)] = problem

    @contextmanager
    def with_remarks(self) -> Iterator[None]:
        """A refusal tells how the file was read, too."""
        try:
            yield
        except BadInput as error:
            raise BadInput({**error.reason, "remarks": self.remarks}) from None

    def raise_any(self) -> None:
        if self._found:
            raise listing([self._found[place] for place in sorted(self._found)])
