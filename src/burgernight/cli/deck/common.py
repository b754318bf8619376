"""What the deck commands share. The game is imported late, so that `--help` stays quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from burgernight.cli.files import STANDARD_INPUT, check_writable, name_of
from burgernight.cli.options import read_deck_file, read_deck_option, read_list
from burgernight.cli.output import show
from burgernight.core.errors import BadInput
from burgernight.core.house_rules import HEAD_START, listed_amounts
from burgernight.core.text import quote

if TYPE_CHECKING:
    from burgernight.games.cards.deck.contents import Deck
    from burgernight.lab.report.shapes import JudgedAim

# Where a second deck is named, this word stands for the bundled one.
BUNDLED: Final = "bundled"

DeckArgument = Annotated[
    str | None, typer.Argument(metavar="FILE", help="A deck as .xlsx, .csv or .zip. By default, the bundled deck.")
]
SameAsFileOption = Annotated[str | None, typer.Option("--deck", metavar="FILE", help="The same as FILE.")]
SizesOption = Annotated[
    str | None, typer.Option("--players", metavar="2,3", help="The sizes of table to try. By default, 2,3,4,5.")
]
BotOption = Annotated[
    str, typer.Option("--bot", metavar="LEVEL", help="The bot that plays every seat, such as level7 or FILE.py.")
]


def read(file: str | None, encoding: str | None) -> "Deck":
    from burgernight.games.cards.game import CARDS, read_deck

    return read_deck(read_deck_option(CARDS, file, encoding))


def one_deck(file: str | None, option: str | None) -> str | None:
    if file is not None and option is not None:
        raise BadInput(f"Give one deck, not both {name_of(file)} and {name_of(option)}.")
    return option if file is None else file


def second_deck(other: str, file: str | None) -> str | None:
    if other == file == STANDARD_INPUT:
        raise BadInput("Only one of the two decks can come from standard input.")
    return None if other == BUNDLED and not Path(other).is_file() else other


def deck_name(file: str | None) -> str:
    return "the bundled deck" if file is None else name_of(file) if file == STANDARD_INPUT else Path(file).name


def check_destination(out: Path, *suffixes: str) -> None:
    """Before the long work. The suffix also keeps a slip from replacing the deck."""
    if out.suffix.lower() not in suffixes:
        raise BadInput(f"Cannot write {out}: the name must end in {' or '.join(suffixes)}.")
    check_writable(out)


def check_spare(file: Path, cards: "Deck") -> None:
    """A deck may replace nothing but itself. Someone's own columns and sheets are work too."""
    from burgernight.games.cards.game import CARDS, read_deck

    try:
        if not file.is_file() or not file.stat().st_size:
            return
        old = read_deck_file(CARDS, str(file))
        if not old["remarks"] and read_deck(old).to_json() == cards.to_json():
            return
    except (BadInput, OSError):
        pass
    raise BadInput(f"{file} already holds something else. Give another name, or add --force to replace it.")


def read_sizes(option: str | None, *rules: dict[str, str]) -> list[int]:
    """A head start is for one size of table. If it fits none, the nearest has the words to refuse it."""
    from burgernight.games.cards.game import CARDS

    if option is None:
        starts = [amounts for each in rules if (amounts := listed_amounts(each.get(HEAD_START)))]
        return [min(CARDS.seats, key=lambda size: abs(size - len(starts[0])))] if starts else list(CARDS.seats)
    words = read_list(option)
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise BadInput(f"--players takes numbers with commas between them, such as 2,5, not {quote(option)}.")
    return sorted(set(map(int, words)))


def show_aims(aims: list["JudgedAim"]) -> None:
    for aim in aims:
        show(f"{aim['verdict'].capitalize()}: {aim['aim']}", "bold")
        for sentence in aim["findings"]:
            show(f"  {sentence}")
