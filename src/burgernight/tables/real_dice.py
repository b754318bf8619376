"""What a table with real dice can ask for. As in `requests`, each function returns the entry to store."""

from itertools import islice, zip_longest

from burgernight.core.companion import Companion
from burgernight.core.match import Match
from burgernight.core.state import CHANCE
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes
from burgernight.tables.refusal import Refusal
from burgernight.tables.requests import require_step, require_turn
from burgernight.tables.shapes import MovesEntry, RewriteEntry, VoidEntry


def companion_of(table: HostedTable) -> Companion:
    if not table.real_dice or table.game.companion is None:
        raise Refusal(409, "no_real_dice")
    return table.game.companion


def enter(table: HostedTable, caller: TokenHashes, step: int, entry: str) -> MovesEntry | VoidEntry:
    state = require_turn(table, caller, step).state.copy()
    moves = companion_of(table).moves_for(state, entry)
    for move in moves:
        state.push(state.read_move(move))
    if state.actor == CHANCE:
        return {"kind": "void", "moves": moves, "bot": False, "over": state.over}
    return {"kind": "moves", "moves": moves, "bot": False, "over": state.over}


def take_back(table: HostedTable, caller: TokenHashes, step: int) -> RewriteEntry:
    """The last entry or correction. Anyone at the table can, at any time: there is no luck to fish for."""
    match, companion = require_step(table, caller, step), companion_of(table)
    if table.corrections:
        uncorrected, length = table.corrections[-1]
        if not _entered_since(match, length):
            return _rewrite(match, uncorrected.moves, None) | {"restores": True}
    return _rewrite(match, companion.without_last_entry(match), None)


def correct(
    table: HostedTable, caller: TokenHashes, step: int, turn: int, entries: list[str], drop_later_turns: bool
) -> RewriteEntry:
    match, companion = require_step(table, caller, step), companion_of(table)
    moves, dropped = companion.corrected(match, turn, entries)
    if dropped and not drop_later_turns:
        raise Refusal(409, "drops_turns", count=dropped)
    return _rewrite(match, moves, companion.turns(match)[turn]["seat"])


def _entered_since(match: Match, move_count: int) -> bool:
    """Whether a person has made any of the moves after that many."""
    actors = (state.actor for state in islice(match.positions(), move_count, len(match.moves)))
    return any(actor != CHANCE and not match.players[actor].bot for actor in actors)


def _rewrite(match: Match, moves: list[str], seat: int | None) -> RewriteEntry:
    keep = next((at for at, (old, new) in enumerate(zip_longest(match.moves, moves)) if old != new), len(moves))
    return {"kind": "rewrite", "keep": keep, "moves": moves[keep:], "seat": seat}
