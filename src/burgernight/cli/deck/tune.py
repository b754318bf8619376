"""`burgernight deck tune`: a better balanced deck, in a new file."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from burgernight.cli.deck import common
from burgernight.cli.deck.common import BotOption, DeckArgument, SameAsFileOption, SizesOption
from burgernight.cli.options import (
    EncodingOption,
    ForceOption,
    JsonOption,
    RuleOption,
    WorkersOption,
    bot_name,
    read_rule_options,
)
from burgernight.cli.output import INTERRUPTED, keeping_bots_out_of_the_result, show, show_json, tell
from burgernight.core.errors import BadInput

if TYPE_CHECKING:
    from burgernight.lab.tuning.shapes import TuningSummary

_USUAL_SECONDS: Final = 180
# Of --seconds, for starting Python, ending the workers and saving.
_OVERHEAD_SECONDS: Final = 2.5


class Kept(StrEnum):
    values = "values"
    tracks = "tracks"
    amounts = "amounts"
    copies = "copies"


def tune(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the new deck: .xlsx, .csv or .zip.")],
    file: DeckArgument = None,
    seconds: Annotated[
        int | None,
        typer.Option(min=1, max=10**6, metavar="N", help=f"How long it may take. By default, {_USUAL_SECONDS}."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=100, max=10**9, metavar="N", help="A budget of games instead, with which a seed repeats exactly."
        ),
    ] = None,
    keep: Annotated[
        list[Kept] | None,
        typer.Option(case_sensitive=False, help="Leave these as they are. Repeat it for more.", show_default=False),
    ] = None,
    rule: RuleOption = None,
    players: SizesOption = None,
    bot: BotOption = "normal",
    seed: Annotated[int, typer.Option(metavar="S", help="Decides the games.")] = 1,
    workers: WorkersOption = None,
    source: SameAsFileOption = None,
    encoding: EncodingOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Search for a few changes to values, track numbers, amounts and copies that meet the report's aims.

    Names, recipes and pictures stay. The new deck is checked on fresh seeds, and saved with the list of its changes.
    Ctrl-C stops, and saves the best deck so far.
    """
    began = time.time()
    from burgernight.games.cards.deck.sheets import DECK_SUFFIXES, save_deck
    from burgernight.lab.executors import open_executor
    from burgernight.lab.tuning.measuring import Budget
    from burgernight.lab.tuning.search import DeckSearch

    file = common.one_deck(file, source)
    common.check_destination(out, *DECK_SUFFIXES)
    cards, rules = common.read(file, encoding), read_rule_options(rule)
    if file and Path(file).exists() and out.exists() and out.samefile(file):
        raise BadInput(f"{out} is the deck to be tuned, which is never replaced. Give --out another name.")
    if not force:
        common.check_spare(out, cards)
    limit = seconds or (inf if games else _USUAL_SECONDS)
    budget = Budget(max(limit - _OVERHEAD_SECONDS, limit / 2), games or inf, began)
    interrupted = False
    with keeping_bots_out_of_the_result():
        search = DeckSearch(cards, common.read_sizes(players, rules), bot_name(bot), seed, rules, keep or (), budget)
        try:
            with open_executor(workers, None, tell) as executor, _progress() as progress:
                search.run(executor, progress)
        except KeyboardInterrupt:
            interrupted = True
            tell(f"Stopped after {budget.played:,} games.")
    summary = search.summary()
    changes = [change["text"] for change in summary["changes"]]
    save_deck(out, search.best.deck.with_look(cards.look), [f"Tuned from {common.deck_name(file)}.", *changes])
    if as_json:
        show_json({**summary, "file": str(out), "interrupted": interrupted})
    else:
        _show_summary(summary)
    tell(f"Saved the deck as {out}{', with the list of its changes' if changes else ', unchanged'}.")
    if interrupted:
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _progress() -> Iterator[Callable[[float, str], None]]:
    """Call what it yields with the share that is done, and what is being done. A log gets a line for each stage."""
    if not sys.stderr.isatty():
        last = ""

        def log(share: float, doing: str) -> None:
            nonlocal last
            if doing != last:
                tell(f"{share:.0%}: {doing}")
            last = doing

        yield log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = (BarColumn(20), "{task.percentage:3.0f}%", "{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda share, doing: bar.update(task, completed=share, description=doing)


def _show_summary(summary: "TuningSummary") -> None:
    changes = summary["changes"]
    show(f"{len(changes) or 'No'} change{'s' * (len(changes) != 1)}, after {summary['games']:,} games.", "bold")
    for change in changes:
        show(f"  {change['text']}")
    if summary["checked"]:
        show(f"Checked on fresh seeds, in {summary['check_games']:,} games:")
    elif changes:
        show("Not checked on fresh seeds. These figures also chose the changes, so they may flatter the deck:")
    else:
        show("There were too few games for a check. Allow more --seconds, or fewer --players.")
    common.show_aims(summary["aims"])
    mended = [aim for aim in summary["missed_before"] if aim not in summary["missed_after"]]
    lists = {"Mended": mended, "Still missed": summary["missed_after"], "Too close to call": summary["too_close"]}
    show(" ".join(f"{heading}: {', '.join(aims) or 'none'}." for heading, aims in lists.items()), "bold")
