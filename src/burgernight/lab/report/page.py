"""A report as one HTML file that needs no other. The templates have its words, and escape every value."""

from base64 import b64encode
from math import inf

from burgernight.core.images import image_header
from burgernight.core.look import NO_LOOK, DeckLook
from burgernight.core.text import phrase, say
from burgernight.lab.report import checks, comparison, plots, trials, wording
from burgernight.lab.report.shapes import DeckComparison, DeckFigures, OrderFigures, SpecialFigures
from burgernight.lab.templates import templates_in


def page(figures: DeckFigures, deck_name: str, look: DeckLook = NO_LOOK) -> str:
    return _render("page", figures=figures, deck_name=deck_name, look=look)


def comparison_page(figures: DeckFigures, compared: DeckComparison, names: list[str], looks: list[DeckLook]) -> str:
    return _render("comparison", sides=[figures, compared["against"]], compared=compared, names=names, looks=looks)


def _render(name: str, **values: object) -> str:
    templates = templates_in("report")
    templates.globals.update(aims=checks, comparison=comparison, plots=plots, trials=trials, w=wording, inf=inf)
    templates.filters.update(by_worth=_by_worth, effect_words=_effect_words, image_addresses=_image_addresses)
    return templates.get_template(f"{name}.html.jinja").render(values)


def _image_addresses(looks: list[DeckLook]) -> dict[str, str]:
    return {
        name: f"data:{header.media_type};base64,{b64encode(data).decode()}"
        for look in looks
        for name, data in look.images.items()
        if (header := image_header(data))
    }


def _by_worth(cards: list[OrderFigures | SpecialFigures]) -> list[OrderFigures | SpecialFigures]:
    return sorted(cards, key=lambda card: -card["worth_dollars"]["value"] if card["worth_dollars"] else inf)


def _effect_words(special: SpecialFigures) -> str:
    return say(phrase(f"cards.effect.{special['effect']}", count=special["amount"]))
