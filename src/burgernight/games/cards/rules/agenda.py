"""The agenda: the steps that are due, such as the second card of a draw, or turning over a new Order."""

from mypy_extensions import i64, mypyc_attr

from burgernight.core.state import Copyable


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class AgendaStep(Copyable):
    """Something that is due. It never changes, so copies of a position share it. steps.py has its three sorts."""


@mypyc_attr(serializable=True)
class Agenda:
    """A list of steps, with a bookmark at the next one."""

    def __init__(self, waiting: list[AgendaStep]) -> None:
        self._steps = waiting
        self._next: i64 = 0
        self._insert_at: i64 = 0

    def add(self, step: AgendaStep) -> None:
        """What a step adds happens in the order of adding, and before all that was waiting when that step began."""
        if self._insert_at == len(self._steps):
            self._steps.append(step)
        else:
            self._steps.insert(self._insert_at, step)
        self._insert_at += 1

    def take_next(self) -> AgendaStep | None:
        if self._next == len(self._steps):
            return None
        step = self._steps[self._next]
        self._next += 1
        self._insert_at = self._next
        return step

    def waiting(self) -> list[AgendaStep]:
        return self._steps[self._next :]

    def __getstate__(self) -> dict[str, list[AgendaStep]]:
        """The steps that are done are no part of a position."""
        return {"waiting": self.waiting()}

    def __setstate__(self, state: dict[str, list[AgendaStep]]) -> None:
        self._steps = state["waiting"]
        self._next = self._insert_at = 0
