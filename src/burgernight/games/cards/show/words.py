"""Words that the terminal and the notebook share."""

from burgernight.games.cards.rules.shapes import HoldingsJson, TipJson


def tip_words(tip: TipJson) -> str:
    offers = [f"${tip['dollars']}"] if tip["dollars"] else []
    offers += [count(tip["ingredients"], "card")] if tip["ingredients"] else []
    offers += [count(tip["specials"], "Special")] if tip["specials"] else []
    return " or ".join(offers) or "none"


def money(holder: HoldingsJson) -> str:
    """A total that is hidden shows only as the height of its stack."""
    if (dollars := holder["dollars"]) is not None:
        return f"-${-dollars}" if dollars < 0 else f"${dollars}"
    return "in debt" if holder["stack"] < 0 else "$" * min(holder["stack"], 12) or "$0"


def count(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)
