"""What a player is told about a move that the rules forbid."""

import ast
from pathlib import Path

import pytest

from burgernight.core.text import catalogue
from burgernight.games import cards
from tests.cards.decisions import decision_names
from tests.cards.diner import Diner

MAT = """
    PCCL$7@Ann  P$2@Bo  T$2  C$2
    L$2
"""


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "fulfil 1.1", "It needs 2 more cheese and one more lettuce."),
        ("", "fulfil 2.1", "Bo has reserved that Order."),
        ("", "fulfil 3.1", "Reserve an Order first."),
        ("", "fulfil 4.5", "There is no Order in that space."),
        ("", "reserve 1.1", "You have already reserved that Order."),
        ("", "reserve 2.1", "Bo has reserved that Order."),
        ("", "move 2.1", "Reserve an Order first: you began this turn with a free Token."),
        ("", "play overtime", "You do not hold that Special."),
        ("", "play big-spender", "It is played as you serve an Order, and none of yours can be served yet."),
        ("", "tip dollar", "Nothing calls for that choice now."),
        ("", "give patty to 1", "Nothing calls for that choice now."),
        ("reserve 3.1", "reserve 4.1", "Your 2 Tokens are on Orders. Serve one to get it back."),
        ("reserve 3.1", "move 1.1", "There is another Order right below that one."),
        ("reserve 3.1", "end", "Time must pass: move an Order down to end your turn."),
        ("reserve 3.1, draw 1, draw 1, draw special", "fulfil 3.1", "You have no actions left this turn."),
        ("reserve 3.1, draw 1, draw 1, fulfil 3.1", "reserve 4.1", "You have made this turn's reservation. Only an"),
        ("draw 1", "reserve 3.1", "First finish drawing: pick a pile that has cards."),
        ("play table-swap", "pick 2.1", "Pick an Order that has your Token on it."),
        ("", "draw 4", "'draw 4' is not a move in this game. The legal moves now are: reserve 1.2, reserve 3.1,"),
    ],
)
def test_the_reason(before, move, reason):
    game = Diner(MAT, held=["P"], hands=["big-spender table-swap"])
    if before:
        game.play(before)
    assert game.refusal(move).startswith(reason)


def test_every_reason_that_the_rules_can_give_has_english_text():
    keys = {f"busy.{name}" for name in decision_names() if name not in ("main", "serve")}
    for file in ("objections.py", "effects.py", "turn.py"):
        source = Path(cards.__file__).parent.joinpath("rules", file).read_text("utf-8")
        for statement in ast.walk(ast.parse(source)):
            if isinstance(statement, ast.Return) and not isinstance(statement.value, ast.Dict):
                words = [node.value for node in ast.walk(statement) if isinstance(node, ast.Constant)]
                if "key" not in words:
                    keys.update(word for word in words if isinstance(word, str) and word.isidentifier())
    assert {"blocked", "two_tokens", "nothing_to_choose"} <= keys
    assert [key for key in keys if f"cards.why.{key}" not in catalogue()] == []
