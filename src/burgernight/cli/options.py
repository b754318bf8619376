"""Options that several commands take, and the reading of their values."""

import re
from pathlib import Path
from typing import Annotated, Final

import typer

from burgernight.cli.files import STANDARD_INPUT, name_of, read_bytes
from burgernight.cli.output import tell
from burgernight.core.errors import BadInput
from burgernight.core.game import MAX_DECK_FILE_BYTES, GameDefinition
from burgernight.core.players import clean_name
from burgernight.core.shapes import Json, Phrase
from burgernight.core.text import phrase, quote, say

EncodingOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The encoding of a text file, such as cp1250. By default, a guess.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file even if it holds something else.")]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="Set a house rule. Repeat it for more. Dice: target=10 to 100, bust_at=3 to 6, final_round=others, "
        "noted_points=safe. Cards: dollars=open, tip_1 to tip_5=two_dollars, two_specials, choice, one_special or "
        "none, hand_limit=3 to 9, tokens=1 to 3, fine=0 to 3, deck_copies=1 to 3, reserving=any, drawing=one_pile. "
        "Both: head_start, an amount for each player, such as 0,5,0.",
        show_default=False,
    ),
]
PlayersOption = Annotated[
    str,
    typer.Option("--players", metavar="ANN,BO", help="The names, in playing order, with commas between them."),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option("--db", metavar="URL", help="An SQLite or PostgreSQL URL. By default, a file in your data folder."),
]
DeckOption = Annotated[
    str | None,
    typer.Option("--deck", metavar="FILE", help="Play with your own deck, as .xlsx, .csv or .zip.", show_default=False),
]
WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", min=1, max=1024, metavar="N", help="How many processes play. By default, one a core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler."),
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


def read_deck_option(game: GameDefinition, file: str | None, encoding: str | None = None) -> Json | None:
    """The deck of --deck, as `GameDefinition.setup` takes it. Tells what of the file was guessed or not used."""
    if file is None:
        return None
    deck = read_deck_file(game, file, encoding)
    for note in deck_notes(deck["remarks"]):
        tell(f"{name_of(file)}: {note}")
    return deck


def read_deck_file(game: GameDefinition, file: str, encoding: str | None = None) -> Json:
    if game.read_deck_file is None:
        raise BadInput(phrase("setup.no_deck", title=game.title))
    data = read_bytes(file, MAX_DECK_FILE_BYTES)
    try:
        return game.read_deck_file(data, encoding, None if file == STANDARD_INPUT else Path(file).parent)
    except BadInput as error:
        faults = str(error).split("\n")
        heading = f"{name_of(file)} has {len(faults)} faults.\n" if len(faults) > 1 else f"{name_of(file)}: "
        notes = "".join(f"\nNote: {note}" for note in deck_notes(error.reason.get("remarks", [])))
        raise BadInput(f"{heading}{error}{notes}") from None


def deck_notes(remarks: list[Phrase]) -> list[str]:
    way_out = " Name another with --encoding NAME, or save the deck in Unicode with `deck export`."
    return [say(remark) + (way_out if "encoding" in remark else "") for remark in remarks]


def read_list(option: str) -> list[str]:
    return [word.strip() for word in _COMMA.split(option)]


def is_bot(word: str) -> bool:
    return word.casefold().startswith("bot:")


def bot_name(word: str) -> str:
    """The name in bot:easy, or the word itself if it has no such prefix."""
    return word.partition(":")[2].strip() if is_bot(word) else word


def read_names(option: str) -> list[str]:
    names: list[str] = []
    for number, name in enumerate(_COMMA.split(option), 1):
        try:
            names.append(clean_name(name, names))
        except BadInput as error:
            raise BadInput(f"--players, name {number}: {error}") from None
    return names
