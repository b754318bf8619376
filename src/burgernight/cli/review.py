"""`burgernight review`: luck and skill in a finished game."""

from typing import Annotated, Final

import typer

from burgernight.cli.files import name_of, read_text
from burgernight.cli.options import EncodingOption, JsonOption
from burgernight.cli.output import show, show_json
from burgernight.cli.solving import percent, progress_of
from burgernight.core.errors import BadInput
from burgernight.core.shapes import Review, ReviewedDecision, ReviewPoint
from burgernight.core.text import say

_BARS: Final = "▁▂▃▄▅▆▇█"
_GRAPH_WIDTH: Final = 48
_DECISIONS_SHOWN: Final = 10


def review(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The record, or - for standard input.")],
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Review a finished game: who played well, who had the luck, where it turned, and what each can learn.

    **Accuracy** goes from 0 to 100, and is 100 for a player who always did as the coach would have.

    The figures after the summary are measured in chance of winning. Your **luck** is what your own rolls or draws added
    to your chance, and is negative if they were bad. Your **error** is what your decisions gave up against the best.

    In Burger Dice for two, the figures are exact: your starting chance, plus your luck, less your error, less the other
    player's luck, plus their error, is 100% if you won and 0% if you lost. Estimates are labelled.

    For example, to review a game played with real dice:

        burgernight score rolls.txt --players Ann,Bo --record game.json
        burgernight review game.json
    """
    from burgernight.core.record import MAX_RECORD_BYTES, parse_record
    from burgernight.games import GAMES

    text = read_text(file, MAX_RECORD_BYTES, encoding)
    try:
        match = parse_record(text, GAMES)
        game = match.setup.game
        if game.coach is None:
            raise BadInput(f"{game.title} has no coach.")
        with progress_of("Reviewing") as progress:
            found = game.coach().review(match, progress)
    except BadInput as error:
        raise BadInput(f"{name_of(file)}: {error}") from None
    if as_json:
        show_json({"game": game.name, "winners": match.winners(), **found})
        return
    show(game.title, "bold")
    _show_summary(found, match.names)
    _show_lessons(found, match.names)
    show()
    show(f"{game.title}: {'exact' if found['exact'] else 'estimated'} chances of winning", "bold")
    _show_players(found, match.winners(), match.resigned)
    _show_graph(found["graph"], match.names)
    _show_decisions(found, match.names)


def _show_summary(found: Review, names: list[str]) -> None:
    show()
    show(f"{'accuracy':>8}  luck")
    for player in found["players"]:
        accuracy = "-" if player["accuracy"] is None else player["accuracy"]
        show(f"{accuracy:>8}  {say(player['luck_words']):<12}  {player['name']}")
    show()
    show(say(found["luck_words"], names))
    if point := found["turning_point"]:
        show(f"The turning point was turn {point['turn'] + 1}. {say(point['words'], names)}")


def _show_lessons(found: Review, names: list[str]) -> None:
    for player in found["players"]:
        if player["lessons"]:
            show()
            show(f"Lessons for {player['name']}", "bold")
        for number, lesson in enumerate(player["lessons"], 1):
            show(f"  {number}. Turn {lesson['turn'] + 1}: {_choice(lesson, names)}")
            show(f"     {_better(lesson, names)}")


def _choice(decision: ReviewedDecision, names: list[str]) -> str:
    again = f" This slip came up in {decision['times']} turns." if decision["times"] > 1 else ""
    return f"{names[decision['seat']]} chose '{say(decision['played_words'], names)}'.{again}"


def _better(decision: ReviewedDecision, names: list[str]) -> str:
    return f"Better: {say(decision['best_words'], names)}. {say(decision['why'], names)}"


def _show_players(found: Review, winners: list[int], resigned: list[int]) -> None:
    show()
    # The name comes last, because its width depends on its script.
    show(f"{'start':>8}{'luck':>9}{'error':>9}  result")
    for seat, player in enumerate(found["players"]):
        result = "won" if seat in winners else "resigned" if seat in resigned else "lost"
        figures = f"{found['start'][seat]:>8.1%}{player['luck']:>+9.1%}{player['error']:>9.1%}"
        show(f"{figures}  {result:<8}  {player['name']}")


def _show_graph(graph: list[ReviewPoint], names: list[str]) -> None:
    show()
    show("From the first move to the last", "bold")
    points = [graph[column * (len(graph) - 1) // (_GRAPH_WIDTH - 1)] for column in range(_GRAPH_WIDTH)]
    for seat, name in enumerate(names):
        show(f"  {''.join(_BARS[round(point['chances'][seat] * (len(_BARS) - 1))] for point in points)}  {name}")


def _show_decisions(found: Review, names: list[str]) -> None:
    decisions = found["decisions"][:_DECISIONS_SHOWN]
    show()
    show("The costliest decisions" if decisions else "No decision cost anything.", "bold")
    for decision in decisions:
        place = f"Turn {decision['turn'] + 1}, move {decision['move'] + 1}"
        show(f"{percent(decision['cost']):>8}  {place}: {_choice(decision, names)}")
        if decision not in found["players"][decision["seat"]]["lessons"]:
            show(f"{'':>8}  {_better(decision, names)}")
