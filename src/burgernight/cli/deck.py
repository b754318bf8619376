"""`burgernight deck`: export, check, measure and print a deck of Big Fat Burger."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from burgernight.cli.files import STANDARD_INPUT, check_writable, name_of, write_bytes, write_text
from burgernight.cli.options import (
    EncodingOption,
    ForceOption,
    JsonOption,
    SchedulerOption,
    WorkersOption,
    deck_notes,
    read_deck_file,
    read_deck_option,
    read_list,
)
from burgernight.cli.output import INTERRUPTED, show, show_json, tell
from burgernight.cli.progress import games_bar
from burgernight.core.errors import BadInput
from burgernight.core.text import quote
from burgernight.library.extras import require_extra

if TYPE_CHECKING:
    from burgernight.games.cards.deck.contents import Deck

deck = typer.Typer(help="Export, check, measure and print a deck of Big Fat Burger.", no_args_is_help=True)

DeckArgument = Annotated[
    str | None, typer.Argument(metavar="[FILE]", help="A deck as .xlsx or .csv. By default, the bundled deck.")
]


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


@deck.command()
def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it. The name ends in .xlsx or .csv.")],
    source: Annotated[
        str | None, typer.Option("--deck", metavar="FILE", help="Write this deck instead of the bundled one.")
    ] = None,
    encoding: EncodingOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write the bundled deck as a spreadsheet, to change or to type your own cards over.

    The .xlsx has drop-down lists and a sheet of help.
    """
    from burgernight.games.cards.deck.sheets import fingerprint, write_csv, write_xlsx

    write = {".csv": write_csv, ".xlsx": write_xlsx}.get(file.suffix.lower())
    if write is None:
        raise BadInput(f"Cannot write {file}: the name must end in .xlsx or .csv.")
    cards = _read(source, encoding)
    if not force and _holds_other_work(file, cards):
        raise BadInput(f"{file} already holds something else. Give another name, or add --force to replace it.")
    write_bytes(file, write(cards))
    tell(f"Saved the deck as {file}.")
    if as_json:
        show_json({"file": str(file), "fingerprint": fingerprint(cards)})


def _holds_other_work(file: Path, cards: "Deck") -> bool:
    """Someone's own columns and sheets are work too."""
    from burgernight.games.cards.game import CARDS

    try:
        if not file.is_file() or not file.stat().st_size:
            return False
        old = read_deck_file(CARDS, str(file))
        return bool(old["remarks"]) or any(old[part] != new for part, new in cards.to_json().items())
    except (BadInput, OSError):
        return True


@deck.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A deck as .xlsx or .csv, or - for standard input.")],
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Read a deck, and show what is in it, or else every fault by row and column.

    Notes name every column or sheet that was not used, and an encoding that had to be guessed.
    The fingerprint is the same for the same deck, however it was saved.
    """
    from burgernight.games.cards.deck.sheets import fingerprint
    from burgernight.games.cards.game import CARDS, read_deck

    read = read_deck_file(CARDS, file, encoding)
    cards, remarks = read_deck(read), deck_notes(read["remarks"] + read["oddities"])
    kinds = dict(Counter(card.ingredient for card in cards.cards).most_common())
    tracks = [sum(card.track == track for card in cards.cards) for track in (1, 2, 3, 4)]
    specials = {special.name: special.copies for special in cards.specials}
    counts = {"cards": len(cards.cards), "specials": sum(specials.values()), "fingerprint": fingerprint(cards)}
    if as_json:
        show_json({**counts, "ingredients": dict(sorted(kinds.items())), "tracks": tracks, "remarks": remarks})
        return
    show(f"The deck can be played: {counts['cards']} two-sided cards and {counts['specials']} Specials.", "bold")
    show(f"Ingredients: {', '.join(f'{count} {kind}' for kind, count in kinds.items())}")
    show(f"Cards for tracks 1 to 4: {', '.join(map(str, tracks))}")
    show(f"Specials: {', '.join(f'{count} {name}' for name, count in specials.items()) or 'none'}")
    show(f"Fingerprint: {counts['fingerprint']}")
    for remark in remarks:
        show(f"Note: {remark}")


@deck.command()
def report(
    file: DeckArgument = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Where to write the report.")] = None,
    players: Annotated[str, typer.Option(metavar="2,3", help="The sizes of table to try.")] = "2,3,4,5",
    bot: Annotated[str, typer.Option(metavar="LEVEL", help="The bot that plays every seat.")] = "normal",
    games: Annotated[int, typer.Option(min=2, metavar="N", help="Games at each size of table.")] = 1000,
    trials: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help="More games at each size, to find what cards are worth. By default, as many."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same report.")] = 1,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    source: Annotated[str | None, typer.Option("--deck", metavar="FILE", help="The same as FILE.")] = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let bots play a deck, and report how balanced it is and what to change.

    The report is one HTML file with plots. Its findings are also shown here, and `--json` gives every figure.
    Ctrl-C stops, and reports on what has been played.
    """
    from burgernight.lab.batches import RunningTotal, play_batches
    from burgernight.lab.executors import open_executor
    from burgernight.lab.report.figures import figures_of
    from burgernight.lab.report.study import Study

    file = _one_deck(file, source)
    if out:
        require_extra("lab", "The HTML report")
        _check_destination(out, ".html", ".htm")
    study = Study.of(_read(file, encoding), _read_sizes(players), bot, games, games if trials is None else trials, seed)
    total, interrupted = RunningTotal(), False
    try:
        with open_executor(workers, scheduler, tell) as executor, games_bar(study.length) as advance:
            for batch in play_batches(study, study.length, executor):
                total = total.plus(batch)
                advance(total.tally.games)
    except KeyboardInterrupt:
        interrupted = True
        tell(f"Stopped after {total.tally.games:,} of {study.length:,} games.")
    figures = figures_of(study, total.tally)
    if figures["tables"]:
        if out:
            from burgernight.lab.report.page import page

            write_text(out, page(figures, Path(file).name if file and file != STANDARD_INPUT else None))
        if as_json:
            show_json({**figures, "interrupted": interrupted})
        else:
            for aim in figures["aims"]:
                show(f"{aim['verdict'].capitalize()}: {aim['aim']}", "bold")
                for sentence in aim["findings"]:
                    show(f"  {sentence}")
        tell(f"Saved the report as {out}." if out else "For the report with plots, add --out FILE.html.")
    if interrupted:
        raise typer.Exit(INTERRUPTED)


@deck.command("print")
def print_deck(
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write the sheets.")],
    file: DeckArgument = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the paper.")] = Paper.a4,
    font: Annotated[
        Path | None,
        typer.Option(metavar="FILE.ttf", help="A TrueType font for names that are not in Latin, Greek or Cyrillic."),
    ] = None,
    source: Annotated[str | None, typer.Option("--deck", metavar="FILE", help="The same as FILE.")] = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a PDF to print and play: the cards, the mat, Tokens and help cards.

    Print it on both sides, flipped on the long edge, at actual size.
    """
    require_extra("lab", "Printing a deck")
    from burgernight.lab.printing.pdf import deck_pdf

    _check_destination(out, ".pdf")
    pdf, pages = deck_pdf(_read(_one_deck(file, source), encoding), paper.value, font)
    write_bytes(out, pdf)
    tell(f"Saved {pages} pages as {out}. Print on both sides, flipped on the long edge, at actual size.")
    if as_json:
        show_json({"file": str(out), "pages": pages, "paper": paper.value})


def _read(file: str | None, encoding: str | None) -> "Deck":
    from burgernight.games.cards.game import CARDS, read_deck

    return read_deck(read_deck_option(CARDS, file, encoding))


def _one_deck(file: str | None, option: str | None) -> str | None:
    if file is not None and option is not None:
        raise BadInput(f"Give one deck, not both {name_of(file)} and {name_of(option)}.")
    return option if file is None else file


def _check_destination(out: Path, *suffixes: str) -> None:
    """Before the long work. The suffix also keeps a slip from replacing the deck."""
    if out.suffix.lower() not in suffixes:
        raise BadInput(f"Cannot write {out}: the name must end in {suffixes[0]}.")
    check_writable(out)


def _read_sizes(option: str) -> list[int]:
    words = read_list(option)
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise BadInput(f"--players takes numbers with commas between them, such as 2,5, not {quote(option)}.")
    return sorted(set(map(int, words)))
