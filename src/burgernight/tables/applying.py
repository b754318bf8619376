"""What each stored entry does to a table. Nothing else changes one, so a restart gives the same table."""

from collections.abc import Mapping
from typing import Final, assert_never

from burgernight.core.game import GameDefinition
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.shapes import RecordResignation
from burgernight.tables import story
from burgernight.tables.hosted import HostedTable, TurnClock
from burgernight.tables.options import changed_options
from burgernight.tables.seats import Seat
from burgernight.tables.shapes import Entry, OpenEntry, OptionsEntry, RewriteEntry, Seating, TableEvent
from burgernight.tables.story import Event

_SECONDS_TO_FOLLOW_THE_START: Final = 1.5
# Time to put the rest right before a bot plays on.
_SECONDS_TO_FOLLOW_A_CORRECTION: Final = 2.0


def open_table(table_id: str, opening: OpenEntry, games: Mapping[str, GameDefinition]) -> HostedTable:
    table = HostedTable(table_id, opening, games)
    if opening["moves"] is not None:
        _start(table, opening["moves"], opening["at"])
    return table


def apply(table: HostedTable, entry: Entry) -> None:
    match entry["kind"]:
        case "moves":
            if not entry["bot"] and (actor := table.actor) is not None and table.seats[actor].standing_in:
                _take_seat_back(table, actor, entry["at"])
            _play(table, entry["moves"], entry["at"])
        case "seating":
            _seat(table, entry)
        case "start":
            _seat(table, entry)
            _start(table, entry["moves"], entry["at"])
        case "undo":
            _undo(table)
        case "void":
            table.events += story.void_moves(_match_of(table), entry["moves"])
            table.step += 1
        case "rewrite":
            _rewrite(table, entry)
        case "resign":
            _resign(table, entry["seat"])
        case "stand_in":
            if entry["on"]:
                _stand_in(table, entry["seat"], entry.get("clock", False))
            else:
                _take_seat_back(table, entry["seat"], entry["at"])
        case "token":
            table.seats[entry["seat"]].token_hash = entry["token_hash"]
            if entry.get("by_owner"):
                _tell(table, {"key": "table.owner_link", "seat": entry["seat"]})
            else:
                _tell(
                    table, {"key": "table.new_device" if entry.get("own") else "table.new_link", "seat": entry["seat"]}
                )
        case "host":
            _make_host(table, entry["seat"], entry.get("lent", False))
        case "options":
            _set_options(table, entry)
        case "rematch":
            table.rematch, table.rematch_by = entry["table"], entry.get("seat")
        case "wins":
            table.earlier_wins = entry["wins"]
        case "close":
            table.closed = True
        case _:
            assert_never(entry)
    table.version += 1


def _match_of(table: HostedTable) -> Match:
    assert table.match is not None
    return table.match


def _tell(table: HostedTable, event: TableEvent) -> None:
    table.events.append(Event(event))


def _seat(table: HostedTable, entry: Seating) -> None:
    table.seats = [Seat.from_stored(seat) for seat in entry["seats"]]
    if "rules" in entry:
        table.rules = table.game.read_rules(len(table.seats), entry["rules"])
    table.host, table.absent_host = entry["host"], entry.get("absent_host")
    table.online = table.online or any(seat.is_open for seat in table.seats)
    table.luck = table.luck.adding(entry["luck"])


def _start(table: HostedTable, deal: list[str], at: float) -> None:
    players = [Player(seat.name or "", seat.bot, seat.character) for seat in table.seats]
    luck = table.luck if table.has_checkable_luck else None
    table.match = Match(table.setup_for(len(players)), players, luck)
    if table.options["hints"]:
        _tell(table, {"key": "table.hints_on"})
    table.turn_clock = TurnClock(at)
    if table.retry:
        _take_over(table, deal, table.retry["resignations"], at)
    else:
        _play(table, deal, at)
    table.seconds_to_follow = _SECONDS_TO_FOLLOW_THE_START


def _take_over(table: HostedTable, moves: list[str], resignations: list[RecordResignation], at: float) -> None:
    match = _match_of(table)
    for resignation in resignations:
        _play(table, moves[len(match.moves) : resignation["move"]], at)
        _resign(table, resignation["seat"])
    _play(table, moves[len(match.moves) :], at)
    match.forbid_undo()
    _tell(table, {"key": "table.retry", "seat": match.state.actor})


def _play(table: HostedTable, moves: list[str], at: float) -> None:
    match = _match_of(table)
    turn = match.state.turn
    events = story.play_moves(match, moves)
    table.events += events + story.any_result(match)
    table.step += len(moves)
    table.moved_at, table.seconds_to_follow = at, story.seconds_to_follow(table.game, events)
    if match.state.turn != turn:
        table.turn_clock = TurnClock(at)


def _undo(table: HostedTable) -> None:
    match = _match_of(table)
    match.undo()
    table.step += 1
    _tell(table, {"key": "table.undo", "seat": table.actor, "kept_moves": len(match.moves)})


def _rewrite(table: HostedTable, entry: RewriteEntry) -> None:
    """With real dice: a turn is corrected, or the last entry or correction is taken back."""
    old, kept, seat = _match_of(table), entry["keep"], entry["seat"]
    told: TableEvent
    if entry.get("restores"):
        match = table.corrections.pop()[0]
        for resignation in old.resignations:
            match.resign(resignation.seat, resignation.timed)
        told = {"key": "table.correction_undone", "kept_moves": kept}
    else:
        match = old.rewritten(old.moves[:kept] + entry["moves"])
        if seat is None:
            # Format 1 could take back entries from before a correction.
            table.corrections = [each for each in table.corrections if each[1] <= kept]
            told = {"key": "table.entry_undone", "kept_moves": kept}
        else:
            table.corrections.append((old, len(match.moves)))
            told = {"key": "table.corrected", "seat": seat, "total": match.state.scores()[seat], "kept_moves": kept}
    table.match = match
    table.events += [Event(told, replayed=story.events_since(match, kept)), *story.any_result(match)]
    table.step += 1
    table.moved_at, table.seconds_to_follow = entry["at"], _SECONDS_TO_FOLLOW_A_CORRECTION
    if match.state.turn != old.state.turn:
        table.turn_clock = TurnClock(entry["at"])


def _resign(table: HostedTable, seat: int) -> None:
    table.seats[seat].resigned = True
    table.seats[seat].standing_in = False
    table.events += map(Event, _match_of(table).resign(seat))
    if table.absent_host == seat:
        table.absent_host = None
    if table.host == seat and table.people():
        _make_host(table, table.people()[0], lent=table.absent_host is not None)


def _stand_in(table: HostedTable, seat: int, out_of_time: bool) -> None:
    table.seats[seat].standing_in = True
    table.turn_clock.ran_out |= out_of_time
    _tell(table, {"key": "table.clock" if out_of_time else "table.stand_in", "seat": seat})


def _take_seat_back(table: HostedTable, seat: int, at: float) -> None:
    table.seats[seat].standing_in = False
    _tell(table, {"key": "table.back", "seat": seat})
    clock = table.turn_clock
    if seat == table.actor and clock.ran_out and not clock.renewed:
        clock.started_at, clock.renewed = at, True


def _make_host(table: HostedTable, seat: int, lent: bool) -> None:
    lender = table.host if table.absent_host is None else table.absent_host
    table.absent_host = lender if lent and lender != seat else None
    table.host = seat
    if table.match is not None:
        _tell(table, {"key": "table.host", "seat": seat})


def _set_options(table: HostedTable, entry: OptionsEntry) -> None:
    before, table.options = table.options, changed_options(table.options, entry["options"])
    if table.options["turn_clock"] != before["turn_clock"]:
        table.turn_clock = TurnClock(entry["at"])
    if table.options["hints"] != before["hints"] and table.match is not None:
        _tell(table, {"key": "table.hints_on" if table.options["hints"] else "table.hints_off"})
