"""Finding a player's slips. A quick look at every choice names the suspects, and the hint's own judge tries them."""

from collections.abc import Hashable
from typing import Final, NamedTuple

from burgernight.core.reviewing import MAX_LESSONS, ReviewSheet
from burgernight.core.shapes import ReviewedDecision
from burgernight.games.cards.bots.network.opinions import Opinion
from burgernight.games.cards.coach.advice import judged, reason_for
from burgernight.games.cards.coach.drawbacks import wastes_an_action
from burgernight.games.cards.coach.retracing import Choice
from burgernight.games.cards.coach.words import move_words
from burgernight.games.cards.rules import actions as a
from burgernight.games.cards.rules.notation import action_text
from burgernight.games.cards.rules.tabletop import Tabletop

# The judge's noise in worth: the part that is always there, and the part that grows with how open the game is.
_NOISE: Final = 0.01
_NOISE_OF_AN_OPEN_GAME: Final = 0.015
# A slip that cost only money, in a game that was as good as decided, counts against accuracy but is not listed.
_SMALLEST_COST: Final = 0.005
_LASTING: Final = (a.RESERVE, a.FULFIL, a.PLAY, a.DRAW_SPECIAL)
_SPENT: Final = "a Special spent too soon"
_UNUSED: Final = "an unused action"


class RatedChoice(NamedTuple):
    choice: Choice
    quick: Opinion
    postponed: set[int]  # the legal actions that the player took later in that turn


class Loss(NamedTuple):
    worth: float  # beyond the noise
    chance: float


class _Listed(NamedTuple):
    slip: Hashable  # the same for its repeats
    topic: Hashable  # what a lesson on it is about, such as which Order to reserve
    turn: int


def rate_choices(choices: list[Choice], opinions: list[Opinion]) -> list[RatedChoice]:
    rated = []
    for index, (choice, quick) in enumerate(zip(choices, opinions, strict=True)):
        view, later = choice.view, set()
        # To spend a Special is a step more, and not just a step sooner.
        if a.verb_and_target(choice.action)[0] != a.PLAY:
            later = {
                _deed(each.view.table, each.action) for each in choices[index + 1 :] if each.view.turn == view.turn
            }
        if len(view.legal_actions) > 1:
            postponed = {action for action in view.legal_actions if _deed(view.table, action) in later}
            rated.append(RatedChoice(choice, quick, postponed - {choice.action}))
    return rated


def enter_slips(sheet: ReviewSheet, seat: int, own: list[RatedChoice], wanted: int) -> None:
    """Enters all of a seat's choices, and tries the worst until `wanted` slips are listed, or twice as many upheld.

    No choice is listed untried, and one that the judge would have hinted is always cleared. So a player who follows
    every hint has all their suspects tried, and loses nothing.
    """
    listed: list[_Listed] = []
    upheld = 0
    for rated in sorted(own, key=_urgency):
        choice, opinion = rated.choice, rated.quick
        loss = _loss(rated, opinion)
        if loss.worth and sheet.is_own(seat, choice.move):
            likely = _listing(choice, opinion.best)
            if any(likely.slip == each.slip for each in listed) and opinion.best not in rated.postponed:
                sheet.add_repeat(seat, likely.slip, likely.turn)
            elif len(listed) < wanted and upheld < 2 * wanted and _is_news(likely, listed):
                opinion = judged(choice.view)
                loss = _loss(rated, opinion)
                upheld += loss.worth > 0
                if loss.chance >= _SMALLEST_COST and opinion.best not in rated.postponed:
                    listed.append(found := _listing(choice, opinion.best))
                    sheet.add_slip(_decision(choice, opinion.best, loss.chance), found.slip, found.topic)
        sheet.add_error(seat, loss.chance)
        at_stake = opinion.worth[opinion.best] - min(opinion.worth.values())
        sheet.add_choice(seat, choice.move, choice.view.turn, at_stake, loss.worth)


def _is_news(slip: _Listed, listed: list[_Listed]) -> bool:
    """Until there are enough for the lessons, searches go only to slips that could be one."""
    return len(listed) >= MAX_LESSONS or all(slip.topic != each.topic and slip.turn != each.turn for each in listed)


def _loss(rated: RatedChoice, opinion: Opinion) -> Loss:
    """A move is not compared with those that were only put off, since the order of a turn's steps seldom matters."""
    played, worth, chances = rated.choice.action, opinion.worth, opinion.chances
    better = opinion.best
    if better in rated.postponed:
        better = max((action for action in worth if action not in rated.postponed), key=worth.__getitem__)
    chance = chances[opinion.best]
    beyond = worth[better] - worth[played] - _NOISE - _NOISE_OF_AN_OPEN_GAME * 4 * chance * (1 - chance)
    return Loss(beyond, max(0.0, chances[better] - chances[played])) if beyond > 0 else Loss(0.0, 0.0)


def _urgency(rated: RatedChoice) -> tuple[bool, float]:
    """First those that could be listed, and of them the costliest."""
    return rated.quick.best in rated.postponed, -sum(_loss(rated, rated.quick))


def _deed(table: Tabletop, action: int) -> Hashable:
    """What an action does, wherever its card lies."""
    verb, target = a.verb_and_target(action)
    if verb in a.ON_A_SPACE:
        return verb, table.orders[target], type(table.step).__name__ if verb == a.PICK_ORDER else ""
    return (verb, table.top_kind(target)) if verb in a.ON_A_PILE else action


def _listing(choice: Choice, best: int) -> _Listed:
    """To leave a Special unplayed, or an Order unserved, is one slip for as long as it goes on."""
    turn, verb = choice.view.turn, a.verb_and_target(best)[0]
    if wastes_an_action(choice.action, best):
        return _Listed(_UNUSED, _UNUSED, turn)
    if a.verb_and_target(choice.action)[0] == a.PLAY != verb:
        return _Listed((_SPENT, choice.action), _SPENT, turn)
    deed = _deed(choice.view.table, best)
    return _Listed(deed if verb in _LASTING else (deed, turn), (verb, best) if verb == a.PLAY else verb, turn)


def _decision(choice: Choice, best: int, cost: float) -> ReviewedDecision:
    move, view, played = choice
    table, (why, marks) = view.table, reason_for(view, best, played)
    return {
        "move": move,
        "turn": view.turn,
        "own_turn": view.turn // table.seats,
        "seat": view.actor,
        "times": 1,
        "played": action_text(table.deck, played),
        "played_words": move_words(table, played),
        "best": action_text(table.deck, best),
        "best_words": move_words(table, best),
        "cost": cost,
        "why": why,
        "marks": marks,
    }
