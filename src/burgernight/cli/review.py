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
    """Review a finished game: who was lucky, who played well, and which decisions cost most.

    Everything is measured in chance of winning. Your **luck** is what your own rolls or draws added to your chance,
    and is negative if they were bad. Your **error** is what your decisions gave up against the best ones.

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
    show(f"{game.title}: {'exact' if found['exact'] else 'estimated'} chances of winning", "bold")
    _show_players(found, match.winners(), match.resigned)
    _show_graph(found["graph"], match.names)
    _show_decisions(found["decisions"][:_DECISIONS_SHOWN], match.names)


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


def _show_decisions(decisions: list[ReviewedDecision], names: list[str]) -> None:
    show()
    show("The costliest decisions" if decisions else "No decision cost anything.", "bold")
    for decision in decisions:
        place = f"Turn {decision['turn'] + 1}, move {decision['move'] + 1}"
        played, best = say(decision["played_words"], names), say(decision["best_words"], names)
        choice = f"{names[decision['seat']]} chose '{played}'"
        show(f"{percent(decision['cost']):>8}  {place}: {choice}.")
        show(f"{'':>8}  Better: {best}. {say(decision['why'], names)}")
