"""Stepping through a record."""

import contextlib
from dataclasses import dataclass
from typing import Final

from burgernight.cli.terminal.screen import Screen
from burgernight.cli.terminal.terminal_game import told
from burgernight.core.history import Resignation
from burgernight.core.match import Match
from burgernight.core.state import CHANCE, GameState, Note

_KEYS: Final = "Enter: next, b: back, t: next turn, a number: that step, e: end, q: quit"


@dataclass
class _ReplayStep:
    """A player's move, with the rolls and draws that followed it."""

    move: str
    mover: int | None
    notes: list[Note]
    after: GameState


def step_through(match: Match) -> None:
    screen, display, steps = Screen(match.names), match.setup.game.display(), _steps(match)
    last, at = len(steps) - 1, 0
    with contextlib.suppress(EOFError):
        while at <= last:
            step = steps[at]
            screen.heading([(f"Step {at} of {last}: ", "bold"), (step.move, "cyan")])
            if step.mover is not None:
                screen.tell(told(step.after, step.notes, step.mover, match.names))
            view = step.after.view(step.after.actor if step.after.actor >= 0 else None)
            screen.draw([[], *display.lines(view, match.names), []])
            screen.say(_KEYS, "dim")
            while (wanted := _next(screen.ask("> ").strip().casefold(), at, steps)) is None:
                screen.say(f"The steps are 0 to {last}. {_KEYS}", "yellow")
            at = wanted
    screen.say()


def _steps(match: Match) -> list[_ReplayStep]:
    again = Match(match.setup, match.players)
    state = again.state
    steps = [_ReplayStep("the start", None, [], state.copy())]
    for move in match.history():
        if isinstance(move, Resignation):
            steps[-1].notes += again.resign(move.seat) if move.timed else []
        else:
            if state.actor != CHANCE:
                steps.append(_ReplayStep(move, state.actor, [], state))
            steps[-1].notes += again.play(move)
        steps[-1].after = state.copy()
    return steps


def _next(typed: str, at: int, steps: list[_ReplayStep]) -> int | None:
    """The step to show: past the last to leave, and None if `typed` means nothing."""
    last = len(steps) - 1
    if typed.isdecimal():
        return int(typed) if len(typed) < 10 and int(typed) <= last else None
    next_turn = next((later for later in range(at, last) if steps[later].after.turn > steps[at].after.turn), last)
    places = {"next": at + 1, "back": max(0, at - 1), "turn": next_turn, "end": last, "quit": last + 1}
    return next((place for word, place in places.items() if word.startswith(typed)), None)
