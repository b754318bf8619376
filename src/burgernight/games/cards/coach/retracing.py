"""A finished game, replayed into the positions that a review asks the judge about."""

from dataclasses import dataclass, field
from typing import NamedTuple

from burgernight.core.history import MatchHistory, Resignation
from burgernight.core.shapes import Json, Phrase
from burgernight.core.state import CHANCE
from burgernight.core.text import phrase
from burgernight.games.cards.rules.state import CardsSeatView, CardsState


class Choice(NamedTuple):
    move: int  # how many were played before it
    view: CardsSeatView
    action: int


class Uncovering(NamedTuple):
    """The cards that came up between two decisions."""

    seat: int
    before: CardsState
    after: CardsState


class TurnStart(NamedTuple):
    move: int
    state: CardsState
    events: list[Json]  # of the turn that begins here


@dataclass
class Retraced:
    choices: list[Choice] = field(default_factory=list)
    draws: list[Uncovering] = field(default_factory=list)
    # The last is the game's end.
    turns: list[TurnStart] = field(default_factory=list)
    # Each seat that resigned, with the last position before that in which a player was to act.
    resignations: list[tuple[int, CardsState]] = field(default_factory=list)


def retrace(match: MatchHistory) -> Retraced:
    found, state, played = Retraced(), match.start(), 0
    assert isinstance(state, CardsState)
    undrawn: CardsState | None = None
    for step in [*match.history(), None]:
        if state.actor != CHANCE:
            if undrawn:
                found.draws.append(Uncovering(undrawn.table.seat, undrawn, state.copy()))
                undrawn = None
            if state.turn == len(found.turns):
                found.turns.append(TurnStart(played, state.copy(), []))
        if isinstance(step, Resignation):
            if found.turns:
                before = (found.turns[-1].state if state.actor == CHANCE else state).copy()
                found.resignations.append((step.seat, before))
            state.resign(step.seat)
            if undrawn:
                undrawn.resign(step.seat)
        elif step is not None:
            move = state.read_move(step)
            if state.actor == CHANCE:
                # The deal is part of each player's start.
                undrawn = undrawn or (state.copy() if found.turns else None)
            elif not state.has_resigned(state.actor):
                found.choices.append(Choice(played, state.view(state.actor), move))
            state.notes = []
            state.push(move)
            if found.turns:
                found.turns[-1].events.extend(dict(state.describe(note, None)) for note in state.notes)
            played += 1
    return found


def turn_words(turn: TurnStart) -> Phrase:
    """The weightiest thing that all saw happen in it."""
    seat, last = turn.state.table.seat, {event["key"]: event for event in turn.events}
    if served := last.get("cards.fulfilled"):
        return phrase("cards.story.served", seat=seat, order=served["order"], dollars=served["count"])
    if (fined := last.get("cards.fined")) and fined["seat"] != seat:
        return phrase("cards.story.fined", seat=seat, other=fined["seat"], order=fined["order"])
    if special := last.get("cards.played"):
        return phrase("cards.story.played", seat=seat, special=special["special"])
    if reserved := last.get("cards.reserved"):
        return phrase("cards.story.reserved", seat=seat, order=reserved["order"])
    return phrase("cards.story.nothing", seat=seat)
