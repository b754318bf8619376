"""A position in the main game, from a person's description of it. An impossible one gets a message that says why."""

from collections.abc import Sequence
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.games.dice.rules.placing import BARE_BUN, FACE_NAMES, FILLINGS, NO_BURGER, filling_bit, open_dice
from burgernight.games.dice.rules.play import DICE_COUNT, DiceRules
from burgernight.games.dice.rules.state import DiceState
from burgernight.games.dice.solver.graph import turn_graph

MAX_POINTS: Final = 10_000
_FILLING_FACES: Final = {FACE_NAMES[face]: face for face in FILLINGS}
_TOO_SMALL: Final = "the smallest burger is worth 3"


def read_burger(parts: Sequence[str]) -> int:
    """The open burger with these parts, in any order."""
    if not parts:
        return NO_BURGER
    burger = BARE_BUN
    for part in parts:
        if part == "bun":
            continue
        if part not in _FILLING_FACES:
            raise BadInput(f"--open: there is no {quote(part)}. The parts are: bun, {', '.join(_FILLING_FACES)}.")
        if parts.count(part) > 1:
            raise BadInput(f"--open: a burger cannot hold {part} twice.")
        burger |= filling_bit(_FILLING_FACES[part])
    if "bun" not in parts:
        raise BadInput(f"--open: an open burger begins with a bun, as in bun,{parts[0]}.")
    if parts.count("bun") > 1:
        raise BadInput("--open: an open burger has one bun. A closed burger counts in --points.")
    return burger


def position(
    rules: DiceRules, totals: Sequence[int], points: int, waste: int, burger: int, noted: int | None
) -> DiceState:
    """Seat 0 is to act. If `noted` is None, it is worked out where it is certain or makes no difference."""
    _check_totals(rules, totals)
    _check_turn(rules, points, waste, noted or 0)
    table = DiceState(len(totals), rules)
    table.totals = list(totals)
    table.first_roll = points == waste == open_dice(burger) == 0
    table.open = burger
    table.waste = [FILLINGS[0]] * waste
    table.noted = _noted(rules, points, waste, open_dice(burger), noted)
    table.closed_points = points - table.noted
    return table


def _check_totals(rules: DiceRules, totals: Sequence[int]) -> None:
    for total in totals:
        if total < 0:
            raise BadInput(f"--scores: a total cannot be negative, as {quote(total)} is.")
        if total in (1, 2) and total not in rules.head_start:
            raise BadInput(f"--scores: a total of {total} is impossible, because {_TOO_SMALL}.")
        if total >= rules.target:
            raise BadInput(
                f"--scores: a total of {quote(total)} has reached the target of {rules.target}, "
                "and advise is for positions before the final round."
            )


def _check_turn(rules: DiceRules, points: int, waste: int, noted: int) -> None:
    for flag, number in (("--points", points), ("--waste", waste), ("--noted", noted)):
        if number < 0:
            raise BadInput(f"{flag} cannot be negative, as {quote(number)} is.")
    if waste >= rules.bust_at:
        raise BadInput(
            f"--waste {quote(waste)} is impossible: with {rules.bust_at} dice in the waste the turn is bust."
        )
    if points > MAX_POINTS:
        raise BadInput(f"--points is over the limit of {MAX_POINTS:,}.")
    if points in (1, 2):
        raise BadInput(f"--points {points} is impossible, because {_TOO_SMALL}.")
    if noted > points:
        raise BadInput(f"--noted {quote(noted)} is impossible: noted points are part of --points, which is {points}.")
    if points - noted in (1, 2):
        raise BadInput(f"--noted {noted} is impossible: it leaves {points - noted} on the table, and {_TOO_SMALL}.")


def _noted(rules: DiceRules, points: int, waste: int, on_burger: int, noted: int | None) -> int:
    dice = points + on_burger + waste
    described = f"{points} in closed burgers, {on_burger} on the open burger and {waste} in the waste"
    if dice % 3:
        raise BadInput(
            f"This position is impossible: dice come three at a time, but it has {dice} ({described}). "
            "Check --points, --open and --waste."
        )
    shapes = turn_graph(rules.bust_at, True).reachable(dice // 3)
    possible = sorted(points - shape.closed for shape in shapes if (shape.open, shape.waste) == (on_burger, waste))
    if not possible:
        raise BadInput(f"This position is impossible: no rolls leave {described}, when every die that fits is used.")
    choices = ", ".join(map(str, possible))
    if noted is None:
        if rules.noted_safe and len(possible) > 1:
            raise BadInput(f"The {DICE_COUNT} dice have run out in this turn, so add --noted. It can be: {choices}.")
        return possible[0]
    if noted not in possible:
        raise BadInput(
            f"--noted {noted} is impossible here: points are noted when, and only when, the {DICE_COUNT} dice run out. "
            f"It can be: {choices}."
        )
    return noted
