"""How long each move stays on show before a bot makes the next.

A lone bot gives every move the time that a person needs for it. Several share one round's time, so that nobody waits
longer at a full table. How long their turns will be is not known, so each pause is a share of the time still left.
"""

from typing import Final

from burgernight.tables.hosted import HostedTable
from burgernight.tables.story import Event

# All in seconds at a `pace` of 1.
_ROUND: Final = 8.0  # for all the bots at a table
_USUAL_TURN: Final = 7.0  # if nothing is hurried, until the table has seen some of its own
_USUAL_REST_OF_A_TURN: Final = 2.5  # however long it has been
_SHORTEST: Final = 0.5
_LONGEST: Final = 4.0
# However little time is left:
_FOR_A_SMALL_STEP: Final = 0.12
_FOR_THE_END_OF_A_TURN: Final = 0.6
_FOR_WHAT_TOUCHES_A_PERSON: Final = 1.0
# An eye cannot use a shorter pause, so small steps are shown together until they have earned this one.
_WORTH_A_PAUSE: Final = 0.4


class Pacing:
    def __init__(self) -> None:
        self.pause = 0.0  # after the last move, at a `pace` of 1
        self.haste = 1.0  # how many times faster than usual a page must act that move out
        self._step: int | None = None
        self._events_seen = 0
        self._moved_at = 0.0
        self._turn = -1
        self._bot_was_to_move = False
        self._time_left = 0.0  # until a person should be to move
        self._needed_in_turn = 0.0
        self._usual_turn = _USUAL_TURN
        self._owed = 0.0  # for the steps that have had no pause yet

    def follow(self, table: HostedTable, moved_at: float) -> None:
        by_bot, self._bot_was_to_move = self._bot_was_to_move, table.acting_bot is not None
        if table.match is None or table.step == self._step:
            if not by_bot:  # one may just have stood in
                self._time_left = _share_of_the_round(table)
            return
        news = None if self._step is None else table.events[self._events_seen :]
        turn_ended, pace = table.match.state.turn != self._turn, table.options["pace"]
        if by_bot and pace:
            # Thinking and a slow line count too.
            elapsed = (moved_at - self._moved_at) / pace
            self._time_left -= elapsed
            self._owed = max(0.0, self._owed - max(0.0, elapsed - self.pause))
        else:
            self._time_left = _share_of_the_round(table)
        self._step, self._events_seen = table.step, len(table.events)
        self._moved_at, self._turn = moved_at, table.match.state.turn

        # A step that tells nothing is shown together with the next.
        needed = 0.0 if news == [] else min(max(table.seconds_to_follow, _SHORTEST), _LONGEST)
        self._needed_in_turn += needed
        if turn_ended:
            self._usual_turn += (self._needed_in_turn - self._usual_turn) / 5 if by_bot else 0
            self._needed_in_turn = 0.0
        self.pause, self.haste = needed, 1.0
        # Whoever entered a roll of real dice may need the time to put it right.
        unhurried = table.script or (table.real_dice and not by_bot) or all(seat.played_by for seat in table.seats)
        if news and not unhurried:
            self._shorten(table, news, by_bot, turn_ended)

    def _shorten(self, table: HostedTable, news: list[Event], by_bot: bool, turn_ended: bool) -> None:
        needed, pace = self.pause, table.options["pace"]
        if not by_bot or _touches_a_person(table, news):
            least = _FOR_WHAT_TOUCHES_A_PERSON
        else:
            least = _FOR_THE_END_OF_A_TURN if turn_ended else _FOR_A_SMALL_STEP
        share = (self._time_left - self._owed) * needed / (needed + self._still_to_show(table))
        share = min(needed, max(least, share))
        earned = self._owed + share
        self.pause, self._owed = (earned, 0.0) if earned >= _WORTH_A_PAUSE else (0.0, earned)
        if by_bot and pace:
            self.haste = max(1.0, needed / (share * pace))

    def _still_to_show(self, table: HostedTable) -> float:
        turns = _bots_in_a_row(table)
        this_turn = max(self._usual_turn - self._needed_in_turn, _USUAL_REST_OF_A_TURN)
        return this_turn + (turns - 1) * self._usual_turn if turns else 0.0


def _bots_in_a_row(table: HostedTable) -> int:
    """From the seat that is to move, until a person's."""
    if table.actor is None:
        return 0
    seats = table.seats[table.actor :] + table.seats[: table.actor]
    return next((count for count, seat in enumerate(seats) if not seat.played_by), len(seats))


def _share_of_the_round(table: HostedTable) -> float:
    return _ROUND * _bots_in_a_row(table) / max(1, sum(bool(seat.played_by) for seat in table.seats))


def _touches_a_person(table: HostedTable, events: list[Event]) -> bool:
    """Whether a bot's move names one, as when it takes their card. That their turn begins is no such news."""
    assert table.match is not None
    told: list[dict[str, object]] = [{**event.describe(table.match.state, None)} for event in events]
    named = [each.get(field) for each in told if not str(each["key"]).endswith(".turn") for field in ("seat", "other")]
    return any(isinstance(seat, int) and not table.seats[seat].played_by for seat in named)
