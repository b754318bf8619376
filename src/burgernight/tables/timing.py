"""When things happened at a table, in seconds that nobody can set, so that a change of the date moves no deadline."""

from typing import Final

from burgernight.tables.hosted import HostedTable
from burgernight.tables.pacing import Pacing
from burgernight.tables.services import Clock

# After a restart or an outage, players get this long to come back before a turn clock can run out.
_GRACE_SECONDS: Final = 30


class Timing:
    """It outlives its table's stay in memory. A stored date is read once, when it is first seen."""

    def __init__(self, clock: Clock, resumed_at: float) -> None:
        self.resumed_at = resumed_at  # the last restart or outage
        self.first_loaded_at = clock.now()
        self.moved_at = self._clock_started_at = 0.0
        self.pacing = Pacing()
        self._clock = clock
        self._dates: tuple[float | None, float | None] = (None, None)

    def follow(self, table: HostedTable) -> None:
        if table.moved_at != self._dates[0]:
            self.moved_at = self._moment_of(table.moved_at)
        if table.turn_clock.started_at != self._dates[1]:
            self._clock_started_at = self._moment_of(table.turn_clock.started_at)
        self._dates = (table.moved_at, table.turn_clock.started_at)
        self.pacing.follow(table, self.moved_at)

    def bot_due(self, table: HostedTable) -> float:
        """After a restart, too, people get a moment to see the table before a bot goes on."""
        return max(self.moved_at, self.resumed_at, self.first_loaded_at) + table.options["pace"] * self.pacing.pause

    def _moment_of(self, date: float) -> float:
        """Nothing that is stored happened in the future."""
        return self._clock.now() - max(0.0, self._clock.date() - date)

    def deadline(self, table: HostedTable) -> float | None:
        """When the turn clock runs out. It never takes the seat of the last person who is still playing."""
        seconds = table.options["turn_clock"]
        if seconds is None or table.actor is None or table.acting_bot:
            return None
        if sum(seat.played_by is None for seat in table.seats) < 2:
            return None
        return max(self._clock_started_at + seconds, self.resumed_at + min(seconds, _GRACE_SECONDS))
