"""A game so far as a spectator saw it. With its own snapshot, that gives a program the View that a bot gets."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from burgernight.core.shapes import RecordResignation, Rules
from burgernight.tables.hosted import HostedTable
from burgernight.tables.refusal import Refusal


class PublicMoves(TypedDict):
    step: int
    rules: Rules
    rules_version: int
    moves: list[str]  # as in a record, but a Special that was drawn is "special ?"
    resignations: list[RecordResignation]
    deck: NotRequired[dict[str, Any]]  # as in a record, without images, if it was asked for


def public_moves(table: HostedTable, with_deck: bool) -> PublicMoves:
    match, secrecy = table.require_match("playing", "over"), table.game.secrecy
    # A game that does not say what is secret gives nothing away.
    if secrecy is None:
        raise Refusal(409, "no_public_moves")
    answer: PublicMoves = {
        "step": table.step,
        "rules": match.setup.rules,
        "rules_version": match.setup.rules_version,
        "moves": [secrecy.public(move) for move in match.moves],
        "resignations": [{"seat": each.seat, "move": each.move} for each in match.resignations],
    }
    if with_deck and match.setup.deck:
        answer["deck"] = dict(match.setup.deck.to_json(images=False))
    return answer
