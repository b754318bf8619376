"""The limits and amounts of the rulebook, and those that a table may change. The size of the mat is in mat.py."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from burgernight.core.house_rules import HeadStart, HouseRule, head_start, read_rules
from burgernight.core.shapes import Rules
from burgernight.games.cards.rules.mat import ROWS
from burgernight.games.cards.rules.shapes import TipJson, TipName

STARTING_SPECIALS: Final = 2
ACTIONS_A_TURN: Final = 2
DOLLARS_FOR_A_MISSING_SPECIAL: Final = 1


@mypyc_attr(serializable=True)
class Tip:
    """With both dollars and Ingredients, the player chooses one of them."""

    def __init__(self, name: TipName, dollars: int = 0, ingredients: int = 0, specials: int = 0) -> None:
        self.name: TipName = name  # in a view
        self.dollars = dollars
        self.ingredients = ingredients
        self.specials = specials

    def to_json(self) -> TipJson:
        return {"dollars": self.dollars, "ingredients": self.ingredients, "specials": self.specials}


# By the value of a house rule.
TIPS: Final = {
    "two_dollars": Tip("dollars", dollars=2),
    "two_specials": Tip("two_specials", specials=2),
    "choice": Tip("choice", dollars=1, ingredients=2),
    "one_special": Tip("one_special", specials=1),
    "none": Tip("none"),
}

HOUSE_RULES: Final = (
    HouseRule("dollars", "hidden", ("hidden", "open"), always_stored=True),
    HouseRule("tip_1", "two_dollars", tuple(TIPS)),
    HouseRule("tip_2", "two_specials", tuple(TIPS)),
    HouseRule("tip_3", "choice", tuple(TIPS)),
    HouseRule("tip_4", "one_special", tuple(TIPS)),
    HouseRule("tip_5", "two_specials", tuple(TIPS)),
    HouseRule("hand_limit", 5, range(3, 10)),
    HouseRule("tokens", 2, range(1, 4)),
    HouseRule("fine", 1, range(4)),
    HouseRule("deck_copies", 1, range(1, 4)),
    HouseRule("reserving", "one", ("one", "any")),
    HouseRule("drawing", "any_piles", ("any_piles", "one_pile")),
)
HEAD_START_RULE: Final = HeadStart(20)


@mypyc_attr(serializable=True)
class CardRules:
    """The house rules in force."""

    def __init__(self, rules: Rules) -> None:
        self.open_dollars = rules["dollars"] == "open"
        self.tips = [TIPS[str(rules[f"tip_{row + 1}"])] for row in range(ROWS)]  # from the top
        self.hand_limit: i64 = int(rules["hand_limit"])
        self.tokens = int(rules["tokens"])
        self.fine = int(rules["fine"])
        self.deck_copies = int(rules["deck_copies"])
        self.one_reservation = rules["reserving"] == "one"
        self.one_pile = rules["drawing"] == "one_pile"
        self.head_start = head_start(rules)  # empty if nobody has one

    def __deepcopy__(self, memo: object) -> "CardRules":
        """They never change, so copies of a state share them."""
        return self

    def starting_dollars(self, seats: int) -> list[int]:
        return self.head_start.copy() if self.head_start else [0] * seats


DEFAULT_RULES: Final = CardRules(read_rules(HOUSE_RULES, {}))
