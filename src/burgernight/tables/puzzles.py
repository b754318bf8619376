"""A stored puzzle as a page needs it: every position that a try can reach, and the answer in words."""

import re
from functools import lru_cache
from typing import Final

from burgernight.core.game import GameDefinition, Setup
from burgernight.core.players import CHARACTERS
from burgernight.core.puzzles import (
    PuzzleKit,
    Steps,
    after,
    day_number,
    move_name,
    read_puzzles,
    split_moves,
    whole_moves,
)
from burgernight.core.shapes import Phrase, PuzzleAnswer, PuzzleFile, StoredPuzzle
from burgernight.core.state import CHANCE, GameState, Note, push_with_notes
from burgernight.core.text import quote
from burgernight.tables.refusal import Refusal
from burgernight.tables.shapes import Puzzle, PuzzleFrame, PuzzleSolution

_NUMBER: Final = re.compile(r"[1-9][0-9]{0,8}")
_opened: Final = lru_cache(maxsize=4)(read_puzzles)


def kit_of(game: GameDefinition) -> PuzzleKit:
    if game.puzzles is None:
        raise Refusal(404, "no_puzzles", title=game.title)
    return game.puzzles()


def puzzle(game: GameDefinition, file: bytes, name: str) -> Puzzle:
    """`name` is a date, or the number of a further puzzle. Either list starts over when it has run out."""
    kit, puzzles = kit_of(game), _opened(file)
    if _NUMBER.fullmatch(name):
        place, among = int(name) - 1, puzzles["more"]
    elif (day := day_number(puzzles, name)) is not None:
        place, among = day, puzzles["daily"]
    else:
        raise Refusal(404, "no_puzzle", text=quote(name))
    stored = among[place % len(among)]
    setup, state, notes = position(game, puzzles, stored)
    answer, seat = stored["answer"], state.actor
    moves = {move_name(state, steps): steps for steps in whole_moves(state)}
    begun = {steps[:made] for steps in moves.values() for made in range(1, len(steps))}
    shown: Puzzle = {
        "game": game.name,
        "rules": setup.rules,
        "rules_version": setup.rules_version,
        "characters": list(CHARACTERS[: setup.seats]),
        "seat": seat,
        "exact": kit.exact,
        "repeated": place >= len(among),
        "frames": {"": _frame(state, seat, notes)}
        | {move_name(state, each): _half_made(state, each) for each in begun},
        "moves": {
            move: {
                "words": _words(kit, state, steps),
                "chance": answer["chances"][move],
            }
            for move, steps in moves.items()
        },
        "obvious": answer["obvious"],
        "solutions": [_solution(kit, state, moves[move], answer) for move in answer["right"]],
    }
    if game.about_deck:
        shown["deck"] = game.about_deck(setup.deck)
    return shown


def position(game: GameDefinition, file: PuzzleFile, stored: StoredPuzzle) -> tuple[Setup, GameState, list[Note]]:
    """With what has happened in this turn."""
    setup = game.setup(stored["seats"], file["rules"], file["deck"], rules_version=file["rules_version"])
    state = setup.start()
    notes: list[Note] = []
    for text in split_moves(stored["moves"]):
        turn = state.turn
        notes += push_with_notes(state, state.read_move(text))
        if state.turn != turn:
            notes = []
    return setup, state, notes


def _words(kit: PuzzleKit, state: GameState, steps: Steps) -> list[Phrase]:
    """A step in the middle of a move goes unsaid if it was no choice."""
    states = [after(state, steps[:made]) for made in range(len(steps) + 1)]
    return [
        kit.words(before, step)
        for before, step, following in zip(states, steps, states[1:], strict=False)
        if len(before.legal_actions()) > 1 or following.actor != before.actor or not following.mid_gesture()
    ]


def _half_made(state: GameState, steps: Steps) -> PuzzleFrame:
    following = after(state, steps[:-1])
    return _frame(following, state.actor, push_with_notes(following, steps[-1]))


def _frame(state: GameState, seat: int, notes: list[Note], can_act: bool = True) -> PuzzleFrame:
    legal = state.legal_actions() if can_act else []
    refused = [action for action in state.tempting_actions() if action not in legal] if can_act else []
    return {
        "actor": state.actor if state.actor >= 0 else None,
        "view": state.view(seat).to_json(),
        "events": [state.describe(note, seat) for note in notes],
        "actions": [state.action_text(action) for action in legal],
        "refusals": {state.action_text(action): state.objection(action) for action in refused},
    }


def _solution(kit: PuzzleKit, start: GameState, steps: Steps, answer: PuzzleAnswer) -> PuzzleSolution:
    move, seat, state = move_name(start, steps), start.actor, start.copy()
    rest = split_moves(answer["right"][move])
    then, turn, notes = [], [], list[Note]()
    for made, text in enumerate([*split_moves(move), *rest] if rest else []):
        step = state.read_move(text)
        if made >= len(steps) and state.actor != CHANCE:
            then += _words(kit, state, (step,))
        notes += push_with_notes(state, step)
        if state.actor != CHANCE:
            turn.append(_frame(state, seat, notes, can_act=False))
            notes = []
    why, marks = kit.why(start, steps, answer)
    gain = state.scores()[seat] - start.scores()[seat]
    return {"move": move, "why": why, "marks": marks, "then": then, "gain": gain, "turn": turn}
