"""The agenda: the steps that are due, such as the second card of a draw, or turning over a new Order."""

from mypy_extensions import i64, mypyc_attr

from burgernight.core.state import Copyable, GameState


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class AgendaStep(Copyable):
    """Something that is due. It never changes, so copies of a position share it. steps.py has its three sorts."""

    def fall_due(self, position: GameState) -> bool:
        """Its time has come. Returns whether play now waits for a player or for chance."""
        raise NotImplementedError


class Agenda:
    """A list of steps, with bookmarks at the next one and at the end. Once all are done, it is filled anew."""

    def __init__(self, waiting: list[AgendaStep]) -> None:
        self._steps = waiting
        self._next: i64 = 0
        self._insert_at: i64 = 0
        self._end: i64 = len(waiting)

    def add(self, step: AgendaStep) -> None:
        """What a step adds happens in the order of adding, and before all that was waiting when that step began."""
        steps, place = self._steps, self._end
        if place == len(steps):
            steps.append(step)
        while place > self._insert_at:
            steps[place] = steps[place - 1]
            place -= 1
        steps[place] = step
        self._insert_at += 1
        self._end += 1

    def take_next(self) -> AgendaStep | None:
        if self._next == self._end:
            self._next = self._insert_at = self._end = 0
            return None
        step = self._steps[self._next]
        self._next += 1
        self._insert_at = self._next
        return step

    def waiting(self) -> list[AgendaStep]:
        return self._steps[self._next : self._end]

    def has_waiting(self) -> bool:
        return self._next < self._end

    def __getnewargs__(self) -> tuple[list[AgendaStep]]:
        return ([],)

    def __getstate__(self) -> dict[str, list[AgendaStep]]:
        """The steps that are done are no part of a position."""
        return {"waiting": self.waiting()}

    def __setstate__(self, state: dict[str, list[AgendaStep]]) -> None:
        self._steps = state["waiting"]
        self._next = self._insert_at = 0
        self._end = len(self._steps)
