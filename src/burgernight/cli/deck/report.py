"""`burgernight deck report`: how balanced one deck is, or how two differ."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from burgernight.cli.deck import common
from burgernight.cli.deck.common import BotOption, DeckArgument, SameAsFileOption, SizesOption
from burgernight.cli.files import write_text
from burgernight.cli.options import (
    EncodingOption,
    JsonOption,
    RuleOption,
    SchedulerOption,
    WorkersOption,
    bot_name,
    read_rule_options,
    read_settings,
)
from burgernight.cli.output import INTERRUPTED, keeping_bots_out_of_the_result, show, show_json, tell
from burgernight.cli.progress import games_bar
from burgernight.library.extras import require_extra

if TYPE_CHECKING:
    from burgernight.lab.report.shapes import DeckComparison, DeckFigures
    from burgernight.lab.report.study import Study


def report(
    file: DeckArgument = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Where to write the report.")] = None,
    against: Annotated[
        str | None, typer.Option(metavar="OTHER", help="A deck to compare it with: a file, or the word bundled.")
    ] = None,
    rule: RuleOption = None,
    against_rule: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A house rule for the other side alone. Repeat it for more."),
    ] = None,
    players: SizesOption = None,
    bot: BotOption = "normal",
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
    source: SameAsFileOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let bots play a deck, and report how balanced it is and what to change.

    The report is one HTML file with plots. Its findings are also shown here, and `--json` gives every figure.
    `--against` sets another deck beside it, and `--against-rule` other house rules.
    Ctrl-C stops, and reports on what has been played.
    """
    from burgernight.lab.report.comparison import compare
    from burgernight.lab.report.study import Study

    file = common.one_deck(file, source)
    if out:
        require_extra("lab", "The HTML report")
        common.check_destination(out, ".html", ".htm")
    files, rules = [file], [read_rule_options(rule)]
    if against is not None or against_rule:
        files.append(file if against is None else common.second_deck(against, file))
        rules.append({**rules[0], **read_settings("--against-rule", against_rule)})
    decks = {each: common.read(each, encoding) for each in dict.fromkeys(files)}
    sizes, trials = common.read_sizes(players, *rules), games if trials is None else trials
    with keeping_bots_out_of_the_result():
        sides = zip(files, rules, strict=True)
        studies = [Study.of(decks[each], sizes, bot_name(bot), games, trials, seed, own) for each, own in sides]
        figures, interrupted = _play(studies, workers, scheduler)
    if all(each["tables"] for each in figures):
        comparison = compare(*figures) if figures[1:] else None
        names, looks = [common.deck_name(each) for each in files], [decks[each].look for each in files]
        if len(set(names)) < len(decks):
            names = [str(each) for each in files]
        if out:
            from burgernight.lab.report.page import comparison_page, page

            html = (
                comparison_page(figures[0], comparison, names, looks)
                if comparison
                else page(figures[0], names[0], looks[0])
            )
            write_text(out, html)
        if as_json:
            show_json({**figures[0], **(comparison or {}), "interrupted": interrupted})
        elif comparison:
            _show_comparison(figures[0], comparison, names)
        else:
            common.show_aims(figures[0]["aims"])
        tell(f"Saved the report as {out}." if out else "For the report with plots, add --out FILE.html.")
    if interrupted:
        raise typer.Exit(INTERRUPTED)


def _play(studies: list["Study"], workers: int | None, scheduler: str | None) -> tuple[list["DeckFigures"], bool]:
    """The figures of each, and whether Ctrl-C cut them short."""
    from burgernight.lab.batches import play_batches
    from burgernight.lab.executors import open_executor
    from burgernight.lab.report.figures import figures_of
    from burgernight.lab.report.study import SideBySide, SidesBatch
    from burgernight.lab.tally import Tally

    tallies, interrupted, length = [Tally() for _ in studies], False, studies[0].length
    try:
        with open_executor(workers, scheduler, tell) as executor, games_bar(length * len(studies)) as advance:
            for batch in play_batches(SideBySide(tuple(studies)), length, executor, fixed_size=studies[0].batch_size):
                assert isinstance(batch, SidesBatch)
                tallies = [old + new for old, new in zip(tallies, batch.sides, strict=True)]
                advance(tallies[0].games * len(studies))
    except KeyboardInterrupt:
        interrupted = True
        tell(f"Stopped after {tallies[0].games * len(studies):,} of {length * len(studies):,} games.")
    return [figures_of(*each) for each in zip(studies, tallies, strict=True)], interrupted


def _show_comparison(figures: "DeckFigures", comparison: "DeckComparison", names: list[str]) -> None:
    from burgernight.lab.report.comparison import clear_differences, sentence
    from burgernight.lab.report.wording import under_rules

    sides = figures, comparison["against"]
    for letter, name, side in zip("AB", names, sides, strict=True):
        show(f"{letter} is {name}, {under_rules(side['rules'])}.")
    for ours, theirs in zip(sides[0]["aims"], sides[1]["aims"], strict=True):
        show(f"{ours['aim']} A: {ours['verdict']}. B: {theirs['verdict']}.")
    clear, count = clear_differences(comparison)
    show(f"{len(clear)} of {count} figures differ by more than luck would explain.", "bold")
    for difference in clear:
        show(f"  {sentence(difference)}")
