"""A game told turn by turn, and its result."""

from rich.cells import cell_len, set_cell_size

from burgernight.cli.output import show
from burgernight.core.game import Setup
from burgernight.core.history import Resignation
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.record import result_of
from burgernight.core.state import CHANCE, key_of, seat_of
from burgernight.core.text import say

# A heading, and under it each move with what came of it.
Chapter = tuple[str, list[tuple[str, str]]]


def summary(match: Match) -> dict[str, object]:
    return {"game": match.setup.game.name, "players": match.names, "rules": match.setup.rules, **result_of(match)}


def show_account(match: Match) -> None:
    show(f"{match.setup.game.title}: {', '.join(map(_introduce, match.players))}", "bold")
    if changed := house_rules_line(match.setup):
        show(changed)
    chapters = _chapters(match)
    width = max((cell_len(move) for _, lines in chapters for move, _ in lines), default=0)
    for heading, lines in chapters:
        show()
        show(heading, "bold")
        for move, told in lines:
            show(f"  {set_cell_size(move, width)}  {told}")
    show()
    show_result(match)


def house_rules_line(setup: Setup) -> str:
    """Empty under the default rules."""
    changed = [f"{name}={value}" for name, value in setup.game.changed_rules(setup.rules).items()]
    return f"House rules: {', '.join(changed)}" if changed else ""


def _introduce(player: Player) -> str:
    return f"{player.name} ({player.bot} bot)" if player.bot else player.name


def _chapters(match: Match) -> list[Chapter]:
    again, names = Match(match.setup, match.players), match.names
    state = again.state
    chapters: list[Chapter] = [("Set-up", [])] if state.actor == CHANCE else []
    turn = None
    for move in match.history():
        if state.actor >= 0 and state.turn != turn:
            turn = state.turn
            chapters.append((f"Turn {turn + 1}: {names[state.actor]}", []))
        if not isinstance(move, Resignation):
            text, notes = move, again.play(move)
        elif move.timed:
            text, notes = "resign", again.resign(move.seat)
        else:
            continue
        # The moves hold every secret, so each event is told as its own player saw it.
        events = [state.describe(note, seat_of(note)) for note in notes if not key_of(note).endswith(".turn")]
        if events:
            chapters[-1][1].append((text, " ".join(say(event, names) for event in events)))
    return chapters


def show_result(match: Match) -> None:
    scores = match.state.scores()
    show("Final scores" if match.state.over else "Scores so far", "bold")
    # The score comes first, because the width of a name depends on its script.
    for seat, name in enumerate(match.names):
        show(f"  {scores[seat]:>4}  {name}" + (" (resigned)" if seat in match.resigned else ""))
    show(_verdict(match), "bold green" if match.state.over else None)


def _verdict(match: Match) -> str:
    state, names, winners = match.state, match.names, match.winners()
    if not state.over:
        return "The game is not over." + (f" {names[state.actor]} is to play." if state.actor != CHANCE else "")
    if not winners:
        return "Everyone resigned, so nobody wins."
    if len(winners) > 1:
        return f"{' and '.join(names[seat] for seat in winners)} share the win."
    scores = [score for seat, score in enumerate(state.scores()) if seat not in match.resigned]
    return f"{names[winners[0]]} wins" + (" on the tie-break." if scores.count(max(scores)) > 1 else ".")
