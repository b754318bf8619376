"""A progress bar for many games, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from burgernight.cli.solving import progress_of


@contextmanager
def games_bar(games: int) -> Iterator[Callable[[int], None]]:
    """Call what it yields with the number of games played so far. A log gets a line every tenth."""
    if not sys.stderr.isatty():
        with progress_of("Playing") as report:
            yield lambda played: report(played / games)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), "{task.completed:,} of {task.total:,} games", TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=games)
        yield lambda played: bar.update(task, completed=played)
