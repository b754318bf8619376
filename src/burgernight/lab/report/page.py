"""The report as one HTML file that needs no other. page.html.jinja has its words, and escapes every value."""

from math import inf

import jinja2

from burgernight.core.text import phrase, say
from burgernight.lab.report import aims, plots, trials, wording
from burgernight.lab.report.shapes import DeckFigures, OrderFigures, SpecialFigures


def page(figures: DeckFigures, deck_name: str | None) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("burgernight.lab", "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(aims=aims, plots=plots, trials=trials, w=wording, inf=inf)
    templates.filters.update(by_worth=_by_worth, effect_words=_effect_words)
    return templates.get_template("page.html.jinja").render(figures=figures, deck_name=deck_name)


def _by_worth(cards: list[OrderFigures | SpecialFigures]) -> list[OrderFigures | SpecialFigures]:
    return sorted(cards, key=lambda card: -card["worth_dollars"]["value"] if card["worth_dollars"] else inf)


def _effect_words(special: SpecialFigures) -> str:
    return say(phrase(f"cards.effect.{special['effect']}", count=special["amount"]))
