"""Writing to the terminal. Text is shown as it is, never read as markup."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Final

from burgernight.core.shapes import Json

# The exit status after Ctrl-C, as shells give it.
INTERRUPTED: Final = 130


def tolerate_any_encoding() -> None:
    """A letter that the terminal lacks comes out as its escape, instead of ending the program."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


@contextmanager
def keeping_bots_out_of_the_result() -> Iterator[None]:
    """What is printed in the block goes to standard error, also by native code and by processes that start in it."""
    sys.stdout.flush()
    result = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(result, 1)
        os.close(result)


def show(text: str = "", style: str | None = None) -> None:
    """A line of the result, on standard output. `style` is a Rich style, which only a terminal gets."""
    if style and sys.stdout.isatty():
        from rich.console import Console

        Console(markup=False, emoji=False, highlight=False, soft_wrap=True).print(text, style=style)
    else:
        print(text)


def show_json(data: Json) -> None:
    """In ASCII, so that it is the same JSON whatever the encoding of standard output."""
    print(json.dumps(data))


def tell(text: str) -> None:
    """A message or progress, on standard error."""
    print(text, file=sys.stderr)
