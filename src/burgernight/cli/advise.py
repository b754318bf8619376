"""`burgernight advise`: roll or stop, in one position of Burger Dice."""

import re
import unicodedata
from typing import Annotated, Final

import typer

from burgernight.cli.options import JsonOption, RuleOption, read_rule_options
from burgernight.cli.output import show, show_json
from burgernight.cli.solving import percent, progress_of
from burgernight.core.errors import BadInput
from burgernight.core.text import quote, say

_SEPARATOR: Final = re.compile(r"[\s,;、،]+")


def advise(
    scores: Annotated[str, typer.Option(metavar="45,44", help="The banked totals in playing order, yours first.")],
    points: Annotated[int, typer.Option(metavar="N", help="What stopping now would bank.")] = 0,
    waste: Annotated[int, typer.Option(metavar="N", help="The dice in the waste.")] = 0,
    open_burger: Annotated[
        str | None, typer.Option("--open", metavar="BUN,CHEESE", help="The open burger, if there is one.")
    ] = None,
    noted: Annotated[
        int | None, typer.Option(metavar="N", help="How many of the points were noted when the dice ran out.")
    ] = None,
    rule: RuleOption = None,
    as_json: JsonOption = False,
) -> None:
    """Roll or stop? Your chances in a position of Burger Dice, before the final round.

    The chances assume that everyone plays their best from here on. With two players they are exact. With three to six
    they are an estimate, and say so.

    An open burger is a `bun` and any of `patty`, `ketchup`, `pickle` and `cheese`. Every die that you rolled this turn
    is a point, on the open burger or in the waste, so those three add up to a multiple of 3.
    `--noted` matters only under `--rule noted_points=safe`.

    For example, you have 45 against 44, a closed burger of 6, one die in the waste, and a bun with cheese:

        burgernight advise --scores 45,44 --points 6 --waste 1 --open bun,cheese
    """
    from burgernight.games.dice.coach.advice import advice
    from burgernight.games.dice.coach.position import position, read_burger
    from burgernight.games.dice.game import DICE
    from burgernight.games.dice.rules.play import DiceRules
    from burgernight.games.dice.solver.solution import solution

    totals = _read_totals(scores, DICE.seats)
    rules = DiceRules(DICE.setup(len(totals), read_rule_options(rule)).rules)
    table = position(rules, totals, points, waste, read_burger(_words(open_burger or "")), noted)
    with progress_of("Solving") as progress:
        solution(rules).duel(progress)
    hint = advice(table.view(0))
    roll, stop, why = hint["chances"]["roll"], hint["chances"].get("stop"), say(hint["why"])
    if as_json:
        shared = {"bust": hint["bust"], "exact": hint["exact"], "action": hint["action"]}
        show_json({"roll": roll, "stop": stop, **shared, "why": why})
        return
    show(f"{hint['action'].capitalize()}. {why}", "bold")
    show()
    label = "" if hint["exact"] else " (estimate)"
    show(f"  If you roll, you win   {percent(roll):>6}{label}")
    if stop is not None:
        show(f"  If you stop, you win   {percent(stop):>6}{label}")
    show(f"  The next roll busts    {percent(hint['bust'] or 0):>6}")


def _words(option: str) -> list[str]:
    return [word for word in _SEPARATOR.split(unicodedata.normalize("NFKC", option).casefold()) if word]


def _read_totals(option: str, seats: range) -> list[int]:
    totals = []
    for number, word in enumerate(_words(option), 1):
        try:
            totals.append(int(word))
        except ValueError:
            raise BadInput(f"--scores, total {number}: {quote(word)} is not a whole number.") from None
    if len(totals) not in seats:
        raise BadInput(f"--scores takes {seats[0]} to {seats[-1]} totals, such as 45,44, not {len(totals)}.")
    return totals
