"""What players can ask for during a game. Each function checks a request and returns the entry to store.

None of them changes the table: that happens once the entry is stored. None as a result means nothing to do.
"""

from itertools import islice

from burgernight.core.errors import IllegalMove
from burgernight.core.luck import Luck
from burgernight.core.match import Match
from burgernight.core.state import CHANCE, GameState
from burgernight.core.text import phrase
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.options import changed_options
from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import (
    CloseEntry,
    MovesEntry,
    OptionsEntry,
    ResignEntry,
    SomeOptions,
    StandInEntry,
    TokenEntry,
    UndoEntry,
)


def settle_chance(state: GameState, luck: Luck, drawn: int) -> list[str]:
    outcomes: list[str] = []
    while state.actor == CHANCE:
        outcome = luck.outcome(state, drawn + len(outcomes))
        outcomes.append(state.outcome_text(outcome))
        state.push(outcome)
    return outcomes


def moves_entry(table: HostedTable, action: int, bot: bool) -> MovesEntry:
    """An action and the chance that follows it, stored as one, so that a restart cannot come between them."""
    match = table.require_match("playing")
    state = match.state.copy()
    moves = [state.action_text(action)]
    state.push(action)
    if table.script:
        while state.actor == CHANCE:
            moves.append(table.script[len(match.moves) + len(moves)][0])
            state.push(state.read_move(moves[-1]))
    elif table.real_dice:
        moves += settle_chance(state, *_luck_of_the_turn(table, match))
    else:
        moves += settle_chance(state, table.luck, match.drawn)
    return {"kind": "moves", "moves": moves, "bot": bot, "over": state.over}


def _luck_of_the_turn(table: HostedTable, match: Match) -> tuple[Luck, int]:
    """Where entries can be corrected, a bot's rolls go by its turn, so that taking it back does not change them."""
    turn = match.state.turn
    drawn = sum(state.actor == CHANCE and state.turn == turn for state in islice(match.positions(), len(match.moves)))
    return table.luck.adding(f"turn{turn}"), drawn


def require_step(table: HostedTable, caller: TokenHashes, step: int) -> Match:
    """The one place that checks credentials and staleness."""
    table.require_seats(caller)
    match = table.require_match("playing", "over")
    if step != table.step:
        raise Refusal(409, "stale", step=step, now=table.step)
    return match


def require_turn(table: HostedTable, caller: TokenHashes, step: int) -> Match:
    match = require_step(table, caller, step)
    if match.state.over:
        raise IllegalMove(phrase("move.over"))
    actor = match.state.actor
    if actor not in table.seats_of(caller):
        raise Refusal(403, "not_your_turn", name=table.seats[actor].name)
    if table.seats[actor].resigned:
        raise Refusal(403, "resigned")
    return match


def act(table: HostedTable, caller: TokenHashes, step: int, text: str) -> MovesEntry:
    state = require_turn(table, caller, step).state
    action = state.read_move(text)
    if table.scripted_move() not in (None, state.action_text(action)):
        raise IllegalMove(phrase("lesson.not_yet"))
    return moves_entry(table, action, bot=False)


def finish(table: HostedTable, caller: TokenHashes, step: int) -> MovesEntry:
    """Play out a last turn that cannot change the result."""
    match = require_turn(table, caller, step)
    state, moves = match.state.copy(), []
    while not table.script and (action := state.closing_action()) is not None:
        moves.append(state.action_text(action))
        state.push(action)
        moves += settle_chance(state, table.luck, match.drawn)  # a closing turn has one roll at most
    if not moves:
        raise IllegalMove(phrase("move.not_now"))
    return {"kind": "moves", "moves": moves, "bot": False, "over": state.over}


def undo(table: HostedTable, caller: TokenHashes, step: int) -> UndoEntry:
    if not require_turn(table, caller, step).can_undo() or table.script:
        raise IllegalMove(phrase("move.no_undo"))
    return {"kind": "undo"}


def resign(table: HostedTable, caller: TokenHashes, number: int) -> ResignEntry | None:
    if number not in table.require_seats(caller):
        raise Refusal(403, "not_your_seat")
    table.require_status("playing")
    if table.script:
        raise Refusal(409, "resign_lesson")
    return None if table.seats[number].resigned else {"kind": "resign", "seat": number}


def stand_in(table: HostedTable, caller: TokenHashes, number: int, on: bool, away: bool) -> StandInEntry | None:
    """Any player can have a bot stand in for someone who is away. Only the seat's owner takes it back."""
    mine = table.require_seats(caller)
    table.require_status("playing")
    seat = table.require_seat_number(number)
    if not seat.is_person:
        raise Refusal(409, "not_a_person")
    if number not in mine:
        if not on or not any(table.seats[own].is_person for own in mine):
            raise Refusal(403, "not_your_seat")
        if not away:
            raise Refusal(409, "not_away", name=seat.name)
    return None if seat.standing_in == on else {"kind": "stand_in", "seat": number, "on": on}


def hand_back(table: HostedTable, caller: TokenHashes, number: int, token_hash: str, away: bool) -> TokenEntry:
    """A new token replaces a lost one. Everyone is told, since the host could use it to see that hand."""
    table.require_host(caller)
    table.require_status("playing", "over")
    seat = table.require_seat_number(number)
    if seat.token_hash is None:
        raise Refusal(409, "not_a_person")
    if not away:
        raise Refusal(409, "not_away", name=seat.name)
    return {"kind": "token", "seat": number, "token_hash": token_hash}


def change_device(table: HostedTable, caller: TokenHashes, number: int, token_hash: str) -> TokenEntry | None:
    """A seat's owner replaces its token, so that the device that they left no longer has the seat."""
    if number not in table.require_seats(caller):
        raise Refusal(403, "not_your_seat")
    if table.seats[number].token_hash == token_hash:
        return None
    if table.seats_of(frozenset([token_hash])):
        raise Refusal(409, "token_in_use")
    return {"kind": "token", "seat": number, "token_hash": token_hash, "own": True}


def set_options(table: HostedTable, caller: TokenHashes, changes: SomeOptions) -> OptionsEntry:
    table.require_host(caller)
    table.require_status("lobby", "playing", "over")
    changed_options(table.options, changes)  # refuses what could not be applied
    return {"kind": "options", "options": changes}


def close(table: HostedTable, caller: TokenHashes, stuck: bool) -> CloseEntry | None:
    """Nobody can end a game that other people are still playing, unless it is `stuck` and cannot go on."""
    mine = table.require_seats(caller)
    if table.closed:
        return None
    table.require_status("lobby", "playing")
    if stuck:
        return {"kind": "close"}
    if table.match is None:
        table.require_host(caller)
    elif any(number not in mine for number in table.people()):
        raise Refusal(403, "others_playing")
    return {"kind": "close"}
