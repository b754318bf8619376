"""Figures as words."""

from collections.abc import Callable
from typing import Final

from burgernight.core.shapes import Rules
from burgernight.games.cards.game import CARDS
from burgernight.lab.shapes import EstimateJson

Format = Callable[[float], str]

SEATS: Final = ("first", "second", "third", "fourth", "fifth")


def share(value: float) -> str:
    return f"{value:.1%}"


def number(value: float) -> str:
    return f"{value:.2f}"


def dollars(value: float) -> str:
    return f"{'-' if value < 0 else '+'}${abs(value):.2f}"


def points(value: float) -> str:
    return f"{100 * value:+.1f}"


def signed(value: float) -> str:
    return f"{value:+.2f}"


def under_rules(rules: Rules) -> str:
    changed = ", ".join(f"{name}={value}" for name, value in CARDS.changed_rules(rules).items())
    return f"with the house rules {changed}" if changed else "with the usual rules"


def interval(figure: EstimateJson, spell: Format) -> str:
    return f"{spell(figure['low'])} to {spell(figure['high'])}"


def with_interval(figure: EstimateJson, spell: Format) -> str:
    return f"{spell(figure['value'])} ({interval(figure, spell)})"
