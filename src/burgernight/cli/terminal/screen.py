"""The screen and the keyboard, whether they are a terminal or a pipe."""

import contextlib
import errno
import io
import sys
from collections.abc import Iterator, Sequence
from typing import Final

from rich.console import Console
from rich.text import Text

from burgernight.core.display import Line, player

_LONGEST_LINE: Final = 1 << 20
# Home, the screen, and then the lines that have scrolled off it.
_WIPE: Final = "\x1b[H\x1b[2J\x1b[3J"
_NARROWEST_COLUMN: Final = 20


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit without a word."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")


class Screen:
    def __init__(self, names: Sequence[str], on_stderr: bool = False) -> None:
        self._names = names
        stream = sys.stderr if on_stderr else sys.stdout
        self._console = _Console(file=stream, markup=False, emoji=False, highlight=False)
        self.watched = stream.isatty()
        self.typed = sys.stdin is not None and sys.stdin.isatty()
        self._piped = _piped_lines()
        if self.typed:
            if isinstance(sys.stdin, io.TextIOWrapper):
                sys.stdin.reconfigure(errors="replace")
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` its arrow keys)

    def say(self, text: str = "", style: str = "") -> None:
        self._print(Text(text, style))

    def tell(self, events: str) -> None:
        """What happened, with each name in its player's colour."""
        text = Text(events)
        for seat in range(len(self._names)):
            name, style = player(self._names, seat)
            text.highlight_words([f"{name} ", f"{name}.", f"{name}'"], style)
        self._print(text)

    def draw(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._print(Text.assemble(*line), in_columns=True)

    def flow(self, items: Sequence[Line]) -> None:
        """Side by side, as many to a line as fit whole."""
        lines: list[Line] = []
        for item in items:
            if lines and Text.assemble(*lines[-1], "   ", *item).cell_len < self._console.width:
                lines[-1] += [("   ", ""), *item]
            else:
                lines.append([("  ", ""), *item])
        self.draw(lines)

    def heading(self, line: Line) -> None:
        dash = "-" if self._console.options.ascii_only else "─"
        text = Text.assemble((f"{dash * 2} ", "dim"), *line, " ")
        text.append(dash * (min(self._console.width, 80) - 1 - text.cell_len), "dim")
        self.say()
        self._print(text)

    def wipe(self) -> bool:
        """Take a hand off a screen that people share. False if only pipes are there."""
        console = self._console
        if self.watched and console.legacy_windows:
            console.clear()
        elif self.watched and not console.is_dumb_terminal:
            console.file.write(_WIPE)
            console.file.flush()
        elif self.typed:
            console.line(2 * console.height)
        else:
            return False
        return True

    def ask(self, prompt: str) -> str:
        """A line of input, or EOFError."""
        if self.typed and self._console.file is sys.stdout:
            return input(prompt)
        self._console.print(prompt, end="")
        line = input() if self.typed else next(self._piped, None)
        if line is None:
            raise EOFError
        if not self.typed:
            self.say("".join(filter(str.isprintable, line[:200])))
        return line

    def _print(self, text: Text, in_columns: bool = False) -> None:
        console = self._console
        text.rstrip()
        first, *rest = text.wrap(console, console.width)
        if rest and in_columns:
            # What does not fit goes on under the start of its own column.
            before, gap, _ = first.plain.rstrip().rpartition("  ")
            hanging = max(0, min(Text(before + gap).cell_len, console.width - _NARROWEST_COLUMN))
            tail = text[len(first.plain.rstrip()) :]
            tail = tail[len(tail.plain) - len(tail.plain.lstrip()) :]
            rest = [Text(" " * hanging) + part for part in tail.wrap(console, max(1, console.width - hanging))]
        for part in (first, *rest):
            part.rstrip()
            console.print(part, soft_wrap=True)


def _piped_lines() -> Iterator[str]:
    """A line at a time, since a program may be waiting for each answer."""
    while sys.stdin is not None and (data := sys.stdin.buffer.readline(_LONGEST_LINE)):
        yield from data.decode("utf-8-sig", errors="replace").rstrip("\x1a").splitlines()
