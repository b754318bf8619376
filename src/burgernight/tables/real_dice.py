"""What a table with real dice can ask for. As in `playing`, each function returns the entry to store."""

from itertools import islice, zip_longest

from burgernight.core.companion import Companion
from burgernight.core.match import Match
from burgernight.core.state import CHANCE
from burgernight.core.text import Json
from burgernight.server.http.models import Correction
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.requests import require_step, require_turn


def companion_of(table: HostedTable) -> Companion:
    if not table.real_dice or table.game.companion is None:
        raise Refusal(409, "no_real_dice")
    return table.game.companion


def enter(table: HostedTable, holder: TokenHashes, step: int, entry: str) -> Json:
    state = require_turn(table, holder, step).state.copy()
    moves = companion_of(table).moves_for(state, entry)
    for move in moves:
        state.push(state.read_move(move))
    return {"kind": "void" if state.actor == CHANCE else "moves", "moves": moves, "bot": False, "over": state.over}


def take_back(table: HostedTable, holder: TokenHashes, step: int) -> Json:
    """The last entry or correction. Anyone at the table can, at any time: there is no luck to fish for."""
    match, companion = require_step(table, holder, step), companion_of(table)
    if table.corrections:
        uncorrected, length = table.corrections[-1]
        if not _entered_since(match, length):
            return _rewrite(match, uncorrected.moves, None) | {"restores": True}
    return _rewrite(match, companion.without_last_entry(match), None)


def correct(table: HostedTable, holder: TokenHashes, turn: int, request: Correction) -> Json:
    match, companion = require_step(table, holder, request.step), companion_of(table)
    moves, dropped = companion.corrected(match, turn, request.entries)
    if dropped and not request.drop_later_turns:
        raise Refusal(409, "drops_turns", count=dropped)
    return _rewrite(match, moves, companion.turns(match)[turn]["seat"])


def _entered_since(match: Match, move_count: int) -> bool:
    """Whether a person has made any of the moves after that many."""
    actors = (state.actor for state in islice(match.positions(), move_count, len(match.moves)))
    return any(actor != CHANCE and not match.players[actor].bot for actor in actors)


def _rewrite(match: Match, moves: list[str], seat: int | None) -> Json:
    keep = next((at for at, (old, new) in enumerate(zip_longest(match.moves, moves)) if old != new), len(moves))
    return {"kind": "rewrite", "keep": keep, "moves": moves[keep:], "seat": seat}
