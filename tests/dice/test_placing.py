"""Placing the three dice, as many as can be used, and the one real choice that this leaves."""

from itertools import combinations, combinations_with_replacement, permutations

import pytest

from tests.dice.kitchen import FACES, Kitchen

NAME_OF = {"1": "bun", "6": "bun"} | {str(face): name for name, face in FACES.items()}
OPEN_BURGERS = [""] + [" ".join(["bun", *some]) for count in range(5) for some in combinations(FACES, count)]


@pytest.mark.parametrize(
    ("before", "roll", "closed", "after", "waste"),
    [
        ("", "136", [3], "", 0),  # a burger needs no patty
        ("", "345", [], "", 3),  # a filling needs an open burger
        ("", "161", [], "bun", 2),  # a bun closes only a burger with a filling, and only one is open at a time
        ("", "122", [], "bun patty", 1),  # a filling goes on once
        ("", "451", [], "bun pickle cheese", 0),  # in any order
        ("bun", "126", [3], "bun", 0),
        ("bun patty", "134", [5], "", 0),  # closing first would waste two
        ("bun patty", "126", [3], "bun patty", 0),  # the filling fits only the next burger
        ("bun patty", "111", [3], "bun", 1),
        ("bun patty ketchup pickle", "556", [6], "", 1),
        ("bun patty ketchup pickle cheese", "234", [], "bun patty ketchup pickle cheese", 3),
    ],
)
def test_where_the_dice_go(before, roll, closed, after, waste):
    game = Kitchen(open=before).play(roll)
    assert (game.burgers, game.open, game.waste) == (closed, after, waste)
    assert game["points"] == sum(closed)


def test_the_filling_can_go_on_this_burger_or_the_next():
    asked = Kitchen(open="bun patty").play("156")
    assert asked.legal == ["this", "next"]
    assert asked["choice"]["filling"] == "cheese"
    assert "First choose which burger" in asked.refusal("stop")
    assert "First choose which burger" in asked.refusal("roll")

    this, following = Kitchen(open="bun patty").play("156 this"), asked.play("next")
    assert (this.burgers, this.open) == ([4], "bun")
    assert (following.burgers, following.open) == ([3], "bun cheese")
    assert "no filling to place" in following.refusal("next")


def by_the_book(burger, order):
    """Step 2 of the rules, die by die."""
    stack, closed, waste = burger.split(), [], 0
    for die in order:
        if die == "bun" and len(stack) > 1:
            closed, stack = [*closed, len(stack) + 1], []
        elif (die == "bun" and not stack) or (stack and die not in stack):
            stack.append(die)
        else:
            waste += 1
    return tuple(closed), frozenset(stack), waste


@pytest.mark.parametrize("burger", OPEN_BURGERS)
def test_every_roll_is_placed_by_the_book_and_there_is_no_other_choice(burger):
    for faces in combinations_with_replacement("123456", 3):
        roll, dice = "".join(faces), [NAME_OF[face] for face in faces]
        ways = {by_the_book(burger, order) for order in permutations(dice)}
        best = {way for way in ways if way[2] == min(waste for _, _, waste in ways)}
        filled = len(burger.split()) > 1
        has_choice = filled and dice.count("bun") == 2 and any(die not in burger.split() for die in dice)

        lines = [f"{roll} this", f"{roll} next"] if has_choice else [roll]
        games = [Kitchen(open=burger).play(line) for line in lines]
        assert {(tuple(game.burgers), frozenset(game.open.split()), game.waste) for game in games} == best
        assert len(best) == len(lines)
        assert all(game.legal == ["roll", "stop"] for game in games)
