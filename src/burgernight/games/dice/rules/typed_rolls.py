"""Referee a game from typed rolls, such as "234 626 135 stop"."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Final

from burgernight.core.errors import BadInput
from burgernight.core.match import Match
from burgernight.core.state import Note
from burgernight.core.text import quote
from burgernight.games.dice.rules.entries import CHOICES, default_choice, moves_of
from burgernight.games.dice.rules.notation import ROLL_TEXTS

# Semicolons and quotes are what a spreadsheet puts between and around cells.
_WORD: Final = re.compile(r'[^\s,;"\u200b\ufeff]+')
_DIGIT: Final = re.compile(r"\d")


def referee(match: Match, typed: str) -> list[Note]:
    """Play the typed words into `match`. BadInput names the line and the word of the first mistake."""
    notes: list[Note] = []
    for place, word in _words(typed):
        try:
            notes += _play_word(match, word)
        except BadInput as error:
            raise BadInput(f"{place} ({quote(word)}): {error}{_after_a_bust(notes, word)}") from None
    return notes + _play(match, default_choice(match.state))


def _words(typed: str) -> Iterator[tuple[str, str]]:
    for line_number, line in enumerate(unicodedata.normalize("NFKC", typed).splitlines(), 1):
        for word_number, word in enumerate(_WORD.findall(line), 1):
            yield f"Line {line_number}, word {word_number}", _DIGIT.sub(_latin_digit, word.casefold())


def _latin_digit(digit: re.Match[str]) -> str:
    """Arabic, Hindi and other keyboards type their own digits."""
    return str(int(digit[0]))


def _play_word(match: Match, word: str) -> list[Note]:
    if word not in ("stop", *CHOICES) and word not in ROLL_TEXTS:
        raise BadInput("Expected a roll of three faces from 1 to 6, such as 135, or 'stop', or 'next'.")
    notes = _play(match, default_choice(match.state, word))
    return notes + _play(match, moves_of(match.state, word))


def _play(match: Match, moves: list[str]) -> list[Note]:
    return [note for move in moves for note in match.play(move)]


def _after_a_bust(notes: list[Note], word: str) -> str:
    just_bust = word == "stop" and bool(notes) and notes[-1][0] == "dice.bust"
    return " The roll before it was a bust, which passes the turn by itself." if just_bust else ""
