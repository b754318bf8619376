"""`burgernight deck print`: a deck on paper, or as pictures."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from burgernight.cli.deck import common
from burgernight.cli.deck.common import DeckArgument, SameAsFileOption
from burgernight.cli.files import check_writable, write_bytes
from burgernight.cli.options import EncodingOption, JsonOption, RuleOption, read_rule_options
from burgernight.cli.output import show, show_json, tell
from burgernight.cli.solving import progress_of
from burgernight.core.errors import BadInput
from burgernight.library.extras import require_extra


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


class PrintFormat(StrEnum):
    pdf = "pdf"
    png = "png"
    tts = "tts"


def print_deck(
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write the sheets. For pictures, a folder.")],
    file: DeckArgument = None,
    form: Annotated[
        PrintFormat,
        typer.Option(
            "--format", case_sensitive=False, help="A PDF, a PNG for each side, or sheets for Tabletop Simulator."
        ),
    ] = PrintFormat.pdf,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Only the cards of this Order, Ingredient or Special. Or: orders, specials, characters, help, "
            "tokens, mat. Repeat it for more.",
        ),
    ] = None,
    differs_from: Annotated[
        str | None,
        typer.Option(
            "--differs-from",
            "--against",
            metavar="OTHER",
            help="Only the cards that this deck lacks: a file, or the word bundled.",
        ),
    ] = None,
    rule: RuleOption = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the paper.")] = Paper.a4,
    font: Annotated[
        Path | None,
        typer.Option(metavar="FILE.ttf", help="A TrueType font for names that are not in Latin, Greek or Cyrillic."),
    ] = None,
    source: SameAsFileOption = None,
    encoding: EncodingOption = None,
    force: Annotated[bool, typer.Option("--force", help="Write pictures into a folder that is not empty.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Make a PDF to print and play: the cards, the mat, Tokens and help cards. Or make pictures of them.

    Print it on both sides, flipped on the long edge, at actual size.
    """
    require_extra("lab", "Printing a deck")
    from burgernight.games.cards.game import CARDS
    from burgernight.games.cards.rules.house_rules import CardRules
    from burgernight.lab.printing.print_run import PrintRun

    if form == PrintFormat.pdf:
        if out.suffix.lower() != ".pdf":
            raise BadInput(f"Cannot write {out}: the name must end in .pdf. For pictures, add --format png or tts.")
        check_writable(out)
    else:
        _check_folder(out, force)
    file, rules = common.one_deck(file, source), read_rule_options(rule)
    other = None if differs_from is None else common.second_deck(differs_from, file)
    cards = common.read(file, encoding)
    setup = CARDS.setup(common.read_sizes(None, rules)[0], rules, dict(cards.to_json(images=False)))
    run = PrintRun.whole(cards, CardRules(setup.rules))
    spare: list[str] = []
    if differs_from is not None:
        run, spare = run.new_since(common.read(other, encoding))
    if only:
        run = run.only(only)
    result: dict[str, object] = {"file": str(out), "cards": len(run.cards), "spare": spare}
    if not run:
        result |= {"file": None, "pages": 0, "files": []}
        tell(f"Nothing was written: {common.deck_name(other)} has all of those cards.")
    elif form == PrintFormat.pdf:
        from burgernight.lab.printing.pdf import deck_pdf

        pdf, pages = deck_pdf(run, paper.value, font)
        write_bytes(out, pdf)
        result |= {"pages": pages, "paper": paper.value}
        tell(f"Saved {pages} pages as {out}. Print on both sides, flipped on the long edge, at actual size.")
    else:
        from burgernight.lab.printing.images import card_images, simulator_sheets

        names = []
        with progress_of("Drawing") as progress:
            for name, data in (card_images if form == PrintFormat.png else simulator_sheets)(run, font, progress):
                _make_folder(out)
                write_bytes(out / name, data)
                names.append(name)
        result["files"] = names
        tell(f"Saved {len(names)} files in {out}." + " import.txt has the settings." * (form == PrintFormat.tts))
    if as_json:
        show_json(result)
    elif spare:
        show(f"Take these out of {common.deck_name(other)}:", "bold")
        for words in spare:
            show(f"  {words}")


def _check_folder(folder: Path, force: bool) -> None:
    if not folder.is_dir():
        if folder.exists() or folder.suffix.lower() in (".pdf", ".png"):
            raise BadInput(f"Cannot write {folder}: pictures are many files, so --out names a folder.")
        check_writable(folder)
    elif not force and any(folder.iterdir()):
        raise BadInput(
            f"{folder} is not empty. Give another name, or add --force to replace the files of the same names."
        )


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {folder}: {error.strerror}.") from None
