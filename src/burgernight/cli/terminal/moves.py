"""From a few typed letters to a move."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Final

from burgernight.core.display import Display, Line, Spelling
from burgernight.core.errors import IllegalMove
from burgernight.core.state import GameState
from burgernight.core.text import quote, say

# 2.1, 2 1, 2,1 and 21 are all the same.
_BETWEEN_DIGITS: Final = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_WORD: Final = re.compile(r"\d+|[^\W\d_]+")
_EXACT, _WITH_VERB, _WITHOUT_VERB, _NO_FIT = range(4)


class Unclear(Exception):
    """What was typed names no one legal move. `among` are the moves to offer instead."""

    def __init__(self, problem: str, among: list[int]) -> None:
        super().__init__(problem)
        self.among = among


class Choices:
    """The moves of the seat that is to act."""

    def __init__(self, state: GameState, display: Display, names: Sequence[str]) -> None:
        self._state = state
        self._names = names
        self.legal = state.legal_actions()
        view = state.view(state.actor)
        self._spellings = {
            action: display.spelling(view, action, state.action_text(action), names)
            for action in [*self.legal, *state.tempting_actions()]
        }

    def label(self, action: int) -> str:
        spelling = self._spellings[action]
        return f"{spelling.verbs[0]} {spelling.objects[0]}".strip()

    def listed(self, among: Iterable[int]) -> list[Line]:
        """Each verb once, as in "draw 1|2|3"."""
        objects: dict[str, list[str]] = {}
        for action in among:
            spelling = self._spellings[action]
            objects.setdefault(spelling.verbs[0], []).append(spelling.objects[0])
        return [[(verb, "bold cyan"), (_alternatives(each), "cyan")] for verb, each in objects.items()]

    def read(self, typed: str) -> int:
        if not typed.strip():
            if len(self.legal) == 1:
                return self.legal[0]
            raise Unclear("Type one of these, or help.", self.legal)
        reason = None
        try:
            return self._state.read_move(typed)
        except IllegalMove as error:
            if error.reason["key"] != "move.unknown":
                reason = say(error.reason, self._names)
        words = _words(typed[:200])
        fits = {action: _fit(words, spelling) for action, spelling in self._spellings.items()}
        best = min(fits.values())
        meant = [action for action, fit in fits.items() if fit == best != _NO_FIT]
        legal = [action for action in meant if action in self.legal]
        if len(legal) == 1 and reason is None:
            return legal[0]
        if legal and reason is None:
            raise Unclear("Which one?", legal)
        reasons = {say(self._state.objection(action), self._names) for action in meant if action not in legal}
        if reason is None and reasons:
            reason = reasons.pop() if len(reasons) == 1 else "That is not allowed now."
        raise Unclear(reason or f"{quote(typed.strip())} is not a move now. Type one of these, or help.", self.legal)


def _alternatives(objects: list[str]) -> str:
    gap = " | " if any(" " in each for each in objects) else "|"
    return f" {gap.join(objects)}".rstrip()


def _words(text: str) -> list[str]:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return _WORD.findall(_BETWEEN_DIGITS.sub("", plain.casefold()))


def _fit(words: list[str], spelling: Spelling) -> int:
    if not words:
        return _NO_FIT
    objects = [_words(each) for each in spelling.objects]
    if any(verb.startswith(words[0]) for verb in spelling.verbs):
        if words[1:] in objects:
            return _EXACT
        if any(_abbreviates(words[1:], each) for each in objects):
            return _WITH_VERB
    # One letter is always a verb, so that a slip does not play a card that happens to begin with it.
    long_enough = len(words[0]) > 1 or words[0].isdigit()
    if spelling.verb_optional and long_enough and any(_abbreviates(words, each) for each in objects):
        return _WITHOUT_VERB
    return _NO_FIT


def _abbreviates(words: list[str], whole: list[str]) -> bool:
    """Whether each word begins one of `whole`, in order."""
    rest = iter(whole)
    return all(any(candidate.startswith(word) for candidate in rest) for word in words)
