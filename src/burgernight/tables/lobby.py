"""What can be asked for before a game starts. As in `requests`, each function returns the entry to store."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from burgernight.core.game import Setup
from burgernight.core.house_rules import HEAD_START
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.requests import settle_chance
from burgernight.tables.seats import Seat, WantedSeat, bot_seat, person_seat
from burgernight.tables.shapes import Seating, SeatingEntry, StartEntry

# Joining and leaving over and over must not make a record that `replay` finds too long. The start always counts.
_MOST_CONTRIBUTIONS: Final = 50


def join(
    table: HostedTable, name: str, character: str | None, luck: str | None, token_hash: str
) -> SeatingEntry | None:
    if table.seats_of(frozenset([token_hash])):
        return None  # the answer to an earlier try was lost
    table.require_status("lobby")
    seats = list(table.seats)
    number = next((number for number, seat in enumerate(seats) if seat.is_open), None)
    if number is None:
        raise Refusal(409, "full")
    seats[number] = person_seat(table.game, seats, name, character, token_hash)
    return _seating_entry(table, seats, luck if len(table.luck.contributions) < _MOST_CONTRIBUTIONS else None)


def add_seat(table: HostedTable, caller: TokenHashes, wanted: WantedSeat) -> SeatingEntry:
    _require_host_in_lobby(table, caller)
    table.game.check_seats(len(table.seats) + 1)
    seats = [*table.seats, _bot_or_open(table, table.seats, wanted)]
    return _seating_entry(table, seats, setup=_reseated(table, [*range(len(table.seats)), None]))


def change_seat(table: HostedTable, caller: TokenHashes, number: int, wanted: WantedSeat) -> SeatingEntry:
    """The host fills a seat with a bot, or opens it. Anyone can open their own seat, and so leave."""
    if number not in table.require_seats(caller) or wanted.bot is not None:
        table.require_host(caller)
    table.require_status("lobby")
    table.require_seat_number(number)
    seats = list(table.seats)
    seats[number] = _bot_or_open(table, seats[:number] + seats[number + 1 :], wanted)
    return _seating_entry(table, seats)


def remove_seat(table: HostedTable, caller: TokenHashes, number: int) -> SeatingEntry:
    _require_host_in_lobby(table, caller)
    table.require_seat_number(number)
    table.game.check_seats(len(table.seats) - 1)
    return _in_order(table, [other for other in range(len(table.seats)) if other != number])


def reorder(table: HostedTable, caller: TokenHashes, order: list[int]) -> SeatingEntry:
    _require_host_in_lobby(table, caller)
    if sorted(order) != list(range(len(table.seats))):
        raise Refusal(422, "order", last=len(table.seats) - 1)
    return _in_order(table, order)


def set_head_start(table: HostedTable, caller: TokenHashes, amounts: list[int]) -> SeatingEntry:
    """The host can tell who needs one only when people have taken their seats."""
    _require_host_in_lobby(table, caller)
    rules = table.game.read_rules(len(table.seats), {**table.rules, HEAD_START: amounts})
    return _seating_entry(table, table.seats, setup=replace(table.setup_for(len(table.seats)), rules=rules))


def start(table: HostedTable, caller: TokenHashes, contribution: str | None) -> StartEntry:
    """Seats that are still open are taken away."""
    _require_host_in_lobby(table, caller)
    taken = [number for number, seat in enumerate(table.seats) if not seat.is_open]
    table.game.check_seats(len(taken))
    seats, setup = [table.seats[number] for number in taken], _reseated(table, taken)
    moves = settle_chance(setup.start(), table.luck.adding(contribution), 0)
    return {"kind": "start", **_seating(table, seats, contribution, setup), "moves": moves}


def _require_host_in_lobby(table: HostedTable, caller: TokenHashes) -> None:
    table.require_host(caller)
    table.require_status("lobby")


def _bot_or_open(table: HostedTable, others: list[Seat], wanted: WantedSeat) -> Seat:
    if wanted.bot is not None:
        return bot_seat(table.game, others, wanted.bot, wanted.name, wanted.character)
    if wanted.name is not None:
        raise Refusal(422, "people_join")
    return Seat()


def _reseated(table: HostedTable, order: Sequence[int | None]) -> Setup:
    return table.setup_for(len(table.seats)).reseated(order)


def _in_order(table: HostedTable, order: list[int]) -> SeatingEntry:
    return _seating_entry(table, [table.seats[number] for number in order], setup=_reseated(table, order))


def _seating_entry(
    table: HostedTable, seats: list[Seat], contribution: str | None = None, setup: Setup | None = None
) -> SeatingEntry:
    """Without a new `setup`, each head start stays where it is, for whoever takes that seat."""
    return {"kind": "seating", **_seating(table, seats, contribution, setup)}


def _seating(table: HostedTable, seats: list[Seat], contribution: str | None, setup: Setup | None) -> Seating:
    """The host's role follows the host. If the host has gone, it passes to whoever lent it, or the first person."""
    people = [number for number, seat in enumerate(seats) if seat.is_person]

    def moved(old: int | None) -> list[int]:
        return [number for number in people if old is not None and seats[number] is table.seats[old]]

    lender = moved(table.absent_host)
    host = next(iter(moved(table.host) + lender + people), None)
    seating: Seating = {
        "seats": [seat.stored() for seat in seats],
        "host": host,
        "absent_host": next((number for number in lender if number != host), None),
        "luck": contribution,
    }
    if setup and setup.rules != table.rules:
        seating["rules"] = setup.stored_rules()
    return seating
