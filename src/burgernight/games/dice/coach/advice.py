"""A hint: the best move, the chances, and one sentence of why."""

from burgernight.core.coach import Reason
from burgernight.core.errors import BadInput
from burgernight.core.shapes import Hint, Mark, Phrase
from burgernight.core.text import phrase
from burgernight.games.dice.rules.notation import ACTION_TEXTS
from burgernight.games.dice.rules.play import FILL_NEXT, FILL_THIS, MAIN_GAME, NO_ROLL, ROLL, STOP
from burgernight.games.dice.rules.state import DiceSeatView, DiceState
from burgernight.games.dice.solver.graph import after
from burgernight.games.dice.solver.solution import Solution, solution


def advice(view: DiceSeatView) -> Hint:
    if not view.legal_actions:
        raise BadInput(phrase("coach.no_move"))
    table = view.table
    solved = solution(table.rules)
    best = solved.best_action(table)
    why, marks = explain(view, best)
    return {
        "action": table.action_text(best),
        "words": move_words(best),
        "why": why,
        "exact": solved.exact(table),
        "chances": {table.action_text(action): chance for action, chance in solved.action_chances(table).items()},
        "bust": solved.bust_chance(table) if table.unplaced == NO_ROLL else None,
        "marks": marks,
    }


def move_words(action: int) -> Phrase:
    return phrase(f"dice.do.{ACTION_TEXTS[action]}")


def explain(view: DiceSeatView, best: int) -> Reason:
    """Why the solver's move is the best."""
    why = reason(solution(view.table.rules), view.table, best)
    return Reason(why, _marks(view.table, best, why))


def _marks(table: DiceState, best: int, why: Phrase) -> list[Mark]:
    if best in (FILL_THIS, FILL_NEXT):
        return [{"of": "way", "id": ACTION_TEXTS[best]}]
    marks: list[Mark] = [{"of": "waste"}] if "percent" in why else []
    if table.closed and table.at_stake():
        marks.append({"of": "closed"})
    return marks


def reason(solved: Solution, table: DiceState, best: int) -> Phrase:
    """Worded with no "you", so that a review can say it of anyone."""
    if best == FILL_THIS:
        return phrase("dice.coach.this")
    if best == FILL_NEXT:
        reaches_target = _banked_total(after(table, FILL_THIS)) == table.rules.target and table.stage == MAIN_GAME
        return phrase("dice.coach.next.target" if reaches_target else "dice.coach.next")
    if table.first_roll:
        return phrase("dice.coach.roll.first")
    at_stake = table.at_stake()
    risk = solved.bust_chance(table)
    percent = round(100 * risk) or round(100 * risk, 1)
    if best == STOP:
        if table.stopping_wins():
            return phrase("dice.coach.stop.wins")
        return phrase(_why_stop(solved, table, at_stake), percent=percent, count=table.points())
    if table.stopping_loses():
        return phrase("dice.coach.roll.must", count=table.points_to_lead() - table.points())
    if risk == 0:
        return phrase("dice.coach.roll.no_risk")
    if at_stake == 0:
        return phrase("dice.coach.roll.noted" if table.points() else "dice.coach.roll.nothing")
    return phrase(_why_roll(solved, table), percent=percent, count=at_stake)


def _why_stop(solved: Solution, table: DiceState, at_stake: int) -> str:
    lead = table.lead_after_stopping()
    if table.chasing():
        return "dice.coach.stop.ahead" if lead > 0 else "dice.coach.stop.tie"
    if _banked_total(table) >= table.rules.target:
        return "dice.coach.stop.target"
    if lead > 0 and solved.action_for_points(table) == ROLL:
        return "dice.coach.stop.ahead"
    return "dice.coach.stop" if at_stake == table.points() else "dice.coach.stop.bank"


def _why_roll(solved: Solution, table: DiceState) -> str:
    lead = table.lead_after_stopping()
    if table.chasing():
        return "dice.coach.roll.cushion" if lead > 0 else "dice.coach.roll.tie"
    if solved.action_for_points(table) == ROLL:
        return "dice.coach.roll"
    if _banked_total(table) >= table.rules.target:
        return "dice.coach.roll.cushion"
    return "dice.coach.roll.behind" if lead < 0 else "dice.coach.roll"


def _banked_total(table: DiceState) -> int:
    return table.totals[table.seat] + table.points()
