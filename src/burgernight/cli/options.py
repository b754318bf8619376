"""Options that several commands take, and the reading of their values."""

import re
from typing import Annotated, Final

import typer

from burgernight.core.errors import BadInput
from burgernight.core.players import clean_name
from burgernight.core.text import quote

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="Set a house rule. Repeat it for more.", show_default=False),
]
PlayersOption = Annotated[
    str,
    typer.Option("--players", metavar="ANN,BO", help="The names, in playing order, with commas between them."),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option("--db", metavar="URL", help="An SQLite or PostgreSQL URL. By default, a file in your data folder."),
]

# The commas of Latin, Chinese, Japanese and Arabic keyboards.
_COMMA: Final = re.compile("[,，、،]")


def read_rule_options(options: list[str] | None) -> dict[str, str]:
    """Each --rule's name and value. The game checks them."""
    return read_settings("--rule", options)


def read_settings(flag: str, options: list[str] | None) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for option in options or []:
        name, equals, value = (part.strip().lower() for part in option.partition("="))
        if not equals:
            raise BadInput(f"{flag} takes NAME=VALUE, not {quote(option)}.")
        if chosen.setdefault(name, value) != value:
            raise BadInput(f"{flag} sets {quote(name)} twice: to {quote(chosen[name])} and to {quote(value)}.")
    return chosen


def read_names(option: str) -> list[str]:
    names: list[str] = []
    for number, name in enumerate(_COMMA.split(option), 1):
        try:
            names.append(clean_name(name, names))
        except BadInput as error:
            raise BadInput(f"--players, name {number}: {error}") from None
    return names
