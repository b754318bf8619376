"""Keeping score for real dice."""

from dataclasses import dataclass, field

from burgernight.core.companion import Companion
from burgernight.core.errors import BadInput
from burgernight.core.history import MatchHistory
from burgernight.core.shapes import EnteredTurn
from burgernight.core.state import CHANCE, GameState
from burgernight.core.text import phrase, quote
from burgernight.games.dice.rules.entries import CHOICES, default_choice, has_choice, moves_of
from burgernight.games.dice.rules.notation import POINTS_WORD
from burgernight.games.dice.rules.play import POINTS


@dataclass
class _PlayedTurn:
    seat: int
    only_closes: bool  # nobody played it: its one move ends a game that was already won
    moves: list[str] = field(default_factory=list)


class DiceCompanion(Companion):
    def moves_for(self, state: GameState, entry: str) -> list[str]:
        return _play(state.copy(), moves_of(state, entry))

    def turns(self, match: MatchHistory) -> list[EnteredTurn]:
        return [
            {
                "seat": turn.seat,
                "entries": [move for move in turn.moves if move != "roll"],
                "finished": number < match.state.turn,
            }
            for number, turn in enumerate(_turns(match))
        ]

    def corrected(self, match: MatchHistory, turn: int, entries: list[str]) -> tuple[list[str], int]:
        turns = _turns(match)
        if not 0 <= turn < len(turns) or match.players[turns[turn].seat].bot:
            raise BadInput(phrase("dice.why.no_such_turn", number=turn))
        moves = [move for earlier in turns[:turn] for move in earlier.moves]
        state = match.state_after(len(moves))
        _resign_for_this_turn(state, match)
        moves += _enter_turn(state, entries, finish=turn < match.state.turn)
        for number, later in enumerate(turns[turn + 1 :], turn + 1):
            # A turn's rolls mean the same whatever came before, but the game may now end sooner, or in another tie.
            _resign_for_this_turn(state, match)
            if state.actor != later.seat or (later.only_closes and state.closing_action() is None):
                return moves, sum(not dropped.only_closes for dropped in turns[number:])
            moves += _play(state, later.moves)
        return moves, 0

    def without_last_entry(self, match: MatchHistory) -> list[str]:
        last = None
        for played, state in zip(range(len(match.moves)), match.positions(), strict=False):
            if state.actor != CHANCE and not _by_bot(match, state):
                last = played
        if last is None:
            raise BadInput(phrase("dice.why.no_entry"))
        return match.moves[:last]

    def can_review(self, match: MatchHistory) -> bool:
        if not any(move.startswith(POINTS_WORD) for move in match.moves):
            return True
        # The last turn of a game that was already won needs no rolls.
        return not any(
            move.startswith(POINTS_WORD) and state.closing_action() is None
            for move, state in zip(match.moves, match.positions(), strict=False)
        )


def _turns(match: MatchHistory) -> list[_PlayedTurn]:
    turns: list[_PlayedTurn] = []
    for move, state in zip(match.moves, match.positions(), strict=False):
        if state.turn == len(turns):
            turns.append(_PlayedTurn(state.actor, state.closing_action() == POINTS == state.read_move(move)))
        turns[-1].moves.append(move)
    return turns


def _by_bot(match: MatchHistory, state: GameState) -> bool:
    return bool(match.players[state.actor].bot) or state.has_resigned(state.actor)


def _resign_for_this_turn(state: GameState, match: MatchHistory) -> None:
    """A resignation tells only when its turn ends, so its place within the turn does not matter here."""
    for resignation in match.resignations:
        if resignation.turn == state.turn:
            state.resign(resignation.seat)


def _play(state: GameState, texts: list[str]) -> list[str]:
    """Returns the moves as a record spells them."""
    spelt = []
    for text in texts:
        move = state.read_move(text)
        spelt.append(state.move_text(move))
        state.push(move)
    return spelt


def _enter_turn(state: GameState, entries: list[str], finish: bool) -> list[str]:
    """A changed roll can bring up the placing choice, take it away, or undo a bust, so those are filled in."""
    turn = state.turn
    moves: list[str] = []
    for number, entry in enumerate(entries, 1):
        moves += _play(state, default_choice(state, entry))
        if (entry in CHOICES and not has_choice(state)) or (entry == "stop" and state.turn != turn):
            continue
        if state.turn != turn:
            raise BadInput(phrase("dice.why.turn_over", text=quote(entry)))
        try:
            moves += _play(state, moves_of(state, entry))
        except BadInput as error:
            raise BadInput(phrase("dice.why.in_entry", number=number, problem=error.reason)) from None
    if state.actor == CHANCE:
        raise BadInput(phrase("dice.why.needs_a_bun"))
    if finish:
        moves += _play(state, default_choice(state))
        if state.turn == turn:
            moves += _play(state, ["stop"])
    return moves
