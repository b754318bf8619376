"""What must hold for every game, at every player count, checked on seeded random play.

A game joins by giving a Subject to tests/test_conformance.py, which runs each of CHECKS on a Playthrough of it.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import cycle

import pytest
from pydantic import TypeAdapter

from burgernight.core.errors import IllegalMove
from burgernight.core.game import GameDefinition
from burgernight.core.loop import play_out
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.record import dump_record, parse_record
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, NOBODY
from burgernight.core.text import catalogue, say

MAX_STEPS = 5000


@dataclass(frozen=True)
class Subject:
    game: GameDefinition
    # Asserts that the pieces which a spectator is shown add up. `State.fault` looks at the state itself.
    count_pieces: Callable
    # Given a state, a seat and an Rng, a copy in which all that the seat may not know is dealt again.
    shuffle_secrets: Callable | None = None
    rules: dict = field(default_factory=dict)
    deck: dict | None = None


class Playthrough:
    """One game of random moves, with a copy of the state before each."""

    def __init__(self, subject, seats, seed):
        self.subject = subject
        self.setup = subject.game.setup(seats, subject.rules, subject.deck)
        self.readers = [*range(seats), None]
        self.match = Match(self.setup, [Player(f"Player {seat}") for seat in range(seats)])
        self.steps = []
        state, rng = self.match.state, Rng(seed)
        while not state.over and len(self.steps) < MAX_STEPS:
            move = random_move(state, rng)
            self.steps.append((state.copy(), move))
            self.match.push(move)
        self.states = [before for before, _ in self.steps] + [state]

    def contents(self, thing):
        """Everything that can be reached from an object, as plain data. The deck is the same for everyone."""
        if thing is None or isinstance(thing, int | str):
            return thing
        if isinstance(thing, list | tuple):
            return [item if type(item) is int else self.contents(item) for item in thing]
        if type(thing) is type(self.setup.deck):
            return "the deck"
        return {name: self.contents(value) for name, value in thing.__getstate__().items()}

    def seen_by(self, state, seat):
        """The View as a bot gets it, and as a browser does."""
        view = state.view(seat)
        return self.contents(view), json.dumps(view.to_json())


def random_rules(game, seats, rng, fixed=None):
    """Any value of each house rule that is not `fixed`, and any head start."""
    rules = {rule.name: rule.allowed[rng.below(len(rule.allowed))] for rule in game.house_rules} | (fixed or {})
    if limit := game.head_start:
        most = rules[limit.half_of] // 2 if limit.half_of else limit.most
        rules["head_start"] = [rng.below(2) * rng.below(most + 1) for _ in range(seats)]
    return rules


def random_move(state, rng):
    if state.actor == CHANCE:
        return state.outcome_at(rng.below(state.ticket_count()))
    return rng.pick(state.legal_actions())


def step(state, move):
    """The state after a move, and the move's notes."""
    after = state.copy()
    after.notes = notes = []
    after.push(move)
    after.notes = None
    return after, notes


def hasty_bot(game, level, seed=0):
    bot = game.bot(level, Rng(f"{level} {seed}"))
    bot.iterations = 4
    return bot


def one_bot_of_each_class(game):
    """Levels of one class differ only by a number."""
    first = {}
    for level in game.bots:
        first.setdefault(type(game.bot(level, Rng(0))), level)
    return list(first.values())


def told(state, notes, seat):
    return [state.describe(note, seat) for note in notes]


def assert_real_text(words):
    assert words["key"] in catalogue()
    assert not re.search(r"[{}]|[a-z]\.[a-z]|\.\.", say(words)), "a blank, a key or a doubled full stop is left"
    json.dumps(words)


def the_game_ends_with_winners(play):
    end = play.match.state
    assert (end.actor, end.legal_actions(), end.chance_outcomes()) == (NOBODY, [], [])
    assert {end.scores()[seat] for seat in end.winners()} == {max(end.scores())}
    assert not any(state.winners() for state, _ in play.steps)


def someone_can_always_act(play):
    for state, _ in play.steps:
        legal = state.legal_actions()
        assert state.actor == CHANCE or 0 <= state.actor < state.seats
        assert (bool(state.chance_outcomes()), bool(legal)) == (state.actor == CHANCE, state.actor != CHANCE)
        assert legal == sorted(set(legal) & set(range(state.action_count())))
        for seat in play.readers:
            assert state.view(seat).legal_actions == (legal if seat == state.actor else [])


def every_piece_is_accounted_for(play):
    for state in play.states:
        assert state.fault() == ""
        play.subject.count_pieces(state)


def fast_chance_agrees_with_the_listed_outcomes(play):
    for state, _ in play.steps:
        if state.actor == CHANCE:
            tickets = [outcome for outcome, weight in state.chance_outcomes() for _ in range(weight)]
            assert all(weight > 0 for _, weight in state.chance_outcomes())
            assert [state.outcome_at(ticket) for ticket in range(state.ticket_count())] == tickets


def every_move_reads_back_from_its_text(play):
    for state, _ in play.steps[::3]:
        for move in state.legal_actions() or [outcome for outcome, _ in state.chance_outcomes()]:
            assert state.read_move(state.move_text(move)) == move


def every_illegal_action_has_a_reason(play):
    start = play.states[0]
    actions = [action for action in range(start.action_count()) if start.action_text(action)]
    reasons = {}
    for state, _ in play.steps:
        if state.actor != CHANCE:
            assert set(state.tempting_actions()) <= set(actions)
            for action in set(actions) - set(state.legal_actions()):
                reason = state.objection(action)
                reasons[str(reason)] = reason
    for reason in reasons.values():
        assert_real_text(reason)


def an_illegal_move_changes_nothing(play):
    match, rng = Match(play.setup, play.match.players), Rng(0)
    for number, move in enumerate([*play.match.moves, None]):
        state = match.state
        if number % 4 == 0 or state.over:
            before = play.contents(state), list(match.moves), match.drawn, match.can_undo()
            illegal = [action for action in range(state.action_count()) if action not in state.legal_actions()]
            for text in ["", "flip the table", state.action_text(rng.pick(illegal))]:
                with pytest.raises(IllegalMove):
                    match.play(text)
            assert (play.contents(state), match.moves, match.drawn, match.can_undo()) == before
        if move:
            match.play(move)


def a_record_replays_to_the_same_state(play):
    games = {play.setup.game.name: play.setup.game}
    halfway = Match(play.setup, play.match.players)
    for move in play.match.moves[: len(play.steps) // 2]:
        halfway.play(move)
    for match in (halfway, play.match):
        again = parse_record(dump_record(match), games)
        assert dump_record(again) == dump_record(match)
        assert play.contents(again.state) == play.contents(match.state)


def a_resigned_seat_plays_on_and_cannot_win(play):
    rng, seats = Rng(len(play.steps)), play.setup.seats
    match, moments = Match(play.setup, play.match.players), [rng.below(len(play.steps)) for _ in range(seats)]
    for seat in range(seats):
        while not match.state.over and len(match.moves) < moments[seat]:
            match.push(random_move(match.state, rng))
        if seat and not match.state.over:
            actor = match.state.actor
            assert_real_text(match.state.describe(*match.resign(seat), None))
            assert match.state.actor == actor
            assert play.contents(match.state.copy()) == play.contents(match.state)
    while not match.state.over and len(match.moves) < MAX_STEPS:
        match.push(random_move(match.state, rng))
    assert match.winners() == match.state.winners() != []
    assert not set(match.winners()) & set(match.resigned)
    again = parse_record(dump_record(match), {play.setup.game.name: play.setup.game})
    assert (again.resignations, play.contents(again.state)) == (match.resignations, play.contents(match.state))
    assert match.rewritten(match.moves).history() == match.history()


def copies_and_views_are_independent(play):
    for number in range(0, len(play.steps), 3):
        twin, move = play.states[number].copy(), play.steps[number][1]
        kept = [play.states[number], twin.copy(), twin.view(0)]
        before = play.contents(kept)
        twin.push(move)
        assert play.contents(kept) == before
        assert play.contents(twin) == play.contents(play.states[number + 1])


def secrets_do_not_reach_a_view(play):
    shuffle, rng = play.subject.shuffle_secrets, Rng(0)
    for state in play.states[::4]:
        seat = play.readers[rng.below(len(play.readers))]
        if shuffle:
            assert play.seen_by(shuffle(state, seat, rng), seat) == play.seen_by(state, seat)
        else:
            assert play.contents(state.view(seat).sample(rng)) == play.contents(state), "this game has secrets"


def events_tell_no_more_than_the_view(play):
    """If a seat cannot tell two chance outcomes apart by its View, it cannot by its events either."""
    rng = Rng(0)
    for state, move in play.steps:
        if state.actor != CHANCE:
            continue
        (real, real_notes), (other, other_notes) = step(state, move), step(state, random_move(state, rng))
        for seat in play.readers:
            secret = play.subject.shuffle_secrets and real.view(seat).to_json() == other.view(seat).to_json()
            if secret and play.seen_by(real, seat) == play.seen_by(other, seat):
                assert told(real, real_notes, seat) == told(other, other_notes, seat)


def every_event_has_real_text(play):
    for state, move in play.steps:
        after, notes = step(state, move)
        for seat in play.readers:
            for event in told(after, notes, seat):
                assert_real_text(event)


def a_sample_has_the_same_view_and_can_be_played(play):
    rng = Rng(0)
    for number, state in enumerate(play.states):
        if number % 4 and not state.mid_gesture():
            continue
        seat = play.readers[rng.below(len(play.readers))]
        sample = state.view(seat).sample(rng)
        assert play.seen_by(sample, seat) == play.seen_by(state, seat)
        for _ in range(8):
            if not sample.over:
                sample.push(random_move(sample, rng))
        assert sample.fault() == ""


def every_bot_finishes_a_game_with_legal_moves(play):
    game = play.setup.game

    class Watched:
        def __init__(self, level):
            self.bot = hasty_bot(game, level)

        def choose(self, view):
            legal = list(view.legal_actions)
            action = self.bot.choose(view)
            assert action in legal
            return action

    seats = play.setup.seats
    levels = [level for level in game.bots if not game.bot(level, Rng(0)).slow]
    if seats == game.seats[0]:
        # A slow bot has tests of its own, so here it plays one small table.
        levels += [level for level in one_bot_of_each_class(game) if level not in levels]
    for first in range(0, len(levels), seats):
        state, bots = play.setup.start(), [Watched(levels[(first + seat) % len(levels)]) for seat in range(seats)]
        assert play_out(state, bots, Rng(len(play.steps) + first)) < MAX_STEPS
        assert state.fault() == ""


def no_bots_choice_depends_on_secrets(play):
    game, shuffle, rng = play.setup.game, play.subject.shuffle_secrets, Rng(0)
    choices = [state for state, _ in play.steps if shuffle and len(state.legal_actions()) > 1]
    for number, (state, level) in enumerate(zip(choices[::2], cycle(one_bot_of_each_class(game)))):
        twins = state, shuffle(state, state.actor, rng)
        one, other = (hasty_bot(game, level, number).choose(twin.view(state.actor)) for twin in twins)
        assert one == other


def views_and_events_have_their_declared_shapes(play):
    game = play.subject.game
    views, events = TypeAdapter(list[game.view_shape]), TypeAdapter(list[game.event_shape])
    for state, move in play.steps:
        after, notes = step(state, move)
        for adapter, sent in ((views, [after.view(0).to_json()]), (events, told(after, notes, 0))):
            text = json.dumps(sent)
            assert json.loads(adapter.dump_json(adapter.validate_json(text, strict=True))) == json.loads(text)


def a_random_action_is_a_pick_of_the_legal_ones(play):
    for number, (state, _) in enumerate(play.steps):
        if state.actor != CHANCE:
            assert state.random_action(Rng(number)) == Rng(number).pick(state.legal_actions())


CHECKS = [
    the_game_ends_with_winners,
    someone_can_always_act,
    every_piece_is_accounted_for,
    fast_chance_agrees_with_the_listed_outcomes,
    every_move_reads_back_from_its_text,
    every_illegal_action_has_a_reason,
    an_illegal_move_changes_nothing,
    a_record_replays_to_the_same_state,
    a_resigned_seat_plays_on_and_cannot_win,
    copies_and_views_are_independent,
    secrets_do_not_reach_a_view,
    events_tell_no_more_than_the_view,
    every_event_has_real_text,
    views_and_events_have_their_declared_shapes,
    a_sample_has_the_same_view_and_can_be_played,
    every_bot_finishes_a_game_with_legal_moves,
    no_bots_choice_depends_on_secrets,
    a_random_action_is_a_pick_of_the_legal_ones,
]
