"""`burgernight deck export` and `deck check`: a deck as a spreadsheet."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from burgernight.cli.deck import common
from burgernight.cli.options import EncodingOption, ForceOption, JsonOption, deck_notes, read_deck_file
from burgernight.cli.output import show, show_json, tell


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it: .xlsx, .csv or .zip.")],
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
    from burgernight.games.cards.deck.sheets import DECK_SUFFIXES, fingerprint, save_deck

    common.check_destination(file, *DECK_SUFFIXES)
    cards = common.read(source, encoding)
    if not force:
        common.check_spare(file, cards)
    save_deck(file, cards)
    tell(f"Saved the deck as {file}.")
    if as_json:
        show_json({"file": str(file), "fingerprint": fingerprint(cards)})


def check(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A deck as .xlsx, .csv or .zip, or - for standard input.")
    ],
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
        look = {"title": cards.look.title, "pictures": len(cards.look.pictures)}
        show_json({**counts, **look, "ingredients": dict(sorted(kinds.items())), "tracks": tracks, "remarks": remarks})
        return
    show(f"The deck can be played: {counts['cards']} two-sided cards and {counts['specials']} Specials.", "bold")
    if cards.look.title:
        show(f"Title: {cards.look.title}")
    if cards.look.pictures:
        show(f"Pictures: {len(cards.look.pictures)}")
    show(f"Ingredients: {', '.join(f'{count} {kind}' for kind, count in kinds.items())}")
    show(f"Cards for tracks 1 to 4: {', '.join(map(str, tracks))}")
    show(f"Specials: {', '.join(f'{count} {name}' for name, count in specials.items()) or 'none'}")
    show(f"Fingerprint: {counts['fingerprint']}")
    for remark in remarks:
        show(f"Note: {remark}")
