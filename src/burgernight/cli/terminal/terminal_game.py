"""People and bots playing one game at one screen."""

import time
from collections.abc import Callable
from typing import Final

from burgernight.cli.account import house_rules_line
from burgernight.cli.solving import percent, progress_of
from burgernight.cli.terminal.moves import Choices, Unclear
from burgernight.cli.terminal.screen import Screen
from burgernight.core.bot import BotPolicy
from burgernight.core.display import player
from burgernight.core.errors import IllegalMove
from burgernight.core.match import Match
from burgernight.core.rng import Rng
from burgernight.core.state import GameState, Note, key_of
from burgernight.core.text import say
from burgernight.library.bots import ask

_COMMANDS: Final = {
    "hint": "the coach's advice",
    "undo": "take back a move, unless you have since rolled or seen a new card",
    "table": "show the table again",
    "help": "this page",
    "quit": "save the game and leave",
}
_SHORT: Final = {"?": "help", "h": "help", "u": "undo", "q": "quit", "exit": "quit", "save": "quit"}
_LONGEST_PAUSE: Final = 1.5
_CHANCES_SHOWN: Final = 4


class TerminalGame:
    def __init__(
        self,
        match: Match,
        bots: dict[int, BotPolicy],
        luck: Rng,
        screen: Screen,
        pace: float,
        save: Callable[[], object],
    ) -> None:
        self._save = save
        self._match = match
        self._bots = bots
        self._luck = luck
        self._screen = screen
        self._pace = pace if screen.watched else 0
        self._game = match.setup.game
        self._display = self._game.display()
        people = [seat for seat in range(match.setup.seats) if seat not in bots]
        self._shared = self._display.has_secrets and len(people) > 1
        # The seat whose secrets the screen may show, and what has happened while it could.
        self._reader = people[0] if len(people) == 1 else None
        self._told_in_private: list[list[Note]] = []
        self._headed_turn = -1
        self._prepared = False

    def play(self) -> None:
        """To the end of the game, or until someone quits. Ctrl-C and the end of input are raised."""
        match = self._match
        match.settle(self._luck)
        self._save()
        if changed := house_rules_line(match.setup):
            self._screen.say(changed)
        try:
            while not match.state.over:
                seat = match.state.actor
                if seat != self._reader:
                    self._hide_hand()
                self._head_turn(seat)
                if seat in self._bots:
                    self._let_bot_move(self._bots[seat])
                elif not self._let_person_move(seat):
                    return
        finally:
            self._hide_hand()
        self._screen.say()

    def _head_turn(self, seat: int) -> None:
        turn = self._match.state.turn
        if turn != self._headed_turn:
            self._headed_turn = turn
            self._screen.heading([(f"Turn {turn + 1}: ", "bold"), player(self._match.names, seat)])

    def _hide_hand(self) -> None:
        if self._shared and self._reader is not None:
            self._reader = None
            if self._screen.wipe():
                for notes in self._told_in_private:
                    self._tell(notes)
            self._told_in_private.clear()

    def _move(self, action: int) -> list[Note]:
        notes = self._match.push(action) + self._match.settle(self._luck)
        # Bots that race alone would spend nearly all their time on saving.
        if self._pace or len(self._bots) < self._match.setup.seats:
            self._save()
        if self._shared and self._reader is not None:
            self._told_in_private.append(notes)
        self._tell(notes)
        return notes

    def _tell(self, notes: list[Note]) -> None:
        if events := told(self._match.state, notes, self._reader, self._match.names):
            self._screen.tell(events)

    def _let_bot_move(self, bot: BotPolicy) -> None:
        if bot.slow:
            self._prepare_coach()
        notes = self._move(ask(self._match, bot))
        time.sleep(self._pace * min(_LONGEST_PAUSE, sum(self._game.beats.get(key_of(note), 0) for note in notes) / 2))

    def _prepare_coach(self) -> None:
        if self._game.coach and not self._prepared:
            with progress_of("Working out the odds, once for these rules") as report:
                self._game.coach().prepare(self._match.setup.rules, self._match.setup.seats, report)
            self._prepared = True

    def _let_person_move(self, seat: int) -> bool:
        """False if they quit."""
        match, screen = self._match, self._screen
        name = match.names[seat]
        if self._shared and self._reader != seat:
            if screen.typed and _command(screen.ask(f"{name}, press Enter when only you can see. ")) == "quit":
                return False
            self._reader = seat
        choices = Choices(match.state, self._display, match.names)
        self._show_table(seat, choices)
        while True:
            typed = screen.ask(f"{name}> ")
            command = _command(typed)
            if command == "quit":
                return False
            if command == "table":
                self._show_table(seat, choices)
            elif command == "help":
                self._help(choices)
            elif command == "hint":
                self._hint(seat, choices)
            elif self._undo() if command == "undo" else self._try(typed, choices):
                return True

    def _show_table(self, seat: int, choices: Choices) -> None:
        view = self._match.state.view(seat)
        self._screen.draw([[], *self._display.lines(view, self._match.names), []])
        if prompt := self._display.prompt(view):
            self._screen.say(prompt, "bold")
        self._offer(choices, choices.legal)

    def _offer(self, choices: Choices, among: list[int]) -> None:
        self._screen.flow(choices.listed(among))

    def _try(self, typed: str, choices: Choices) -> bool:
        try:
            action = choices.read(typed)
        except Unclear as unclear:
            self._screen.say(str(unclear), "yellow")
            self._offer(choices, unclear.among)
            return False
        self._move(action)
        return True

    def _undo(self) -> bool:
        before = len(self._match.moves)
        try:
            self._match.undo()
        except IllegalMove as error:
            self._screen.say(str(error), "yellow")
            return False
        self._save()
        # What can be taken back had no roll or draw, so each of its moves was told once.
        del self._told_in_private[len(self._match.moves) - before :]
        self._screen.say("Taken back.")
        return True

    def _help(self, choices: Choices) -> None:
        for paragraph in self._display.help(self._match.state.view(None)).splitlines():
            self._screen.say(paragraph)
            self._screen.say()
        self._screen.draw([[(f"  {command:<7}", "bold cyan"), (does, "")] for command, does in _COMMANDS.items()])
        self._screen.say()
        self._screen.say("Your moves now (Enter plays the move if there is only one):")
        self._offer(choices, choices.legal)

    def _hint(self, seat: int, choices: Choices) -> None:
        if self._game.coach is None:
            self._screen.say(f"{self._game.title} has no coach.", "yellow")
            return
        self._prepare_coach()
        state, names = self._match.state, self._match.names
        hint = self._game.coach().hint(state.view(seat))
        label = {state.action_text(action): choices.label(action) for action in choices.legal}
        advice = f"{say(hint['words'], names)}. {say(hint['why'], names)}"
        self._screen.draw([[("Hint: ", "bold"), (label[hint["action"]], "bold cyan")]])
        self._screen.say(advice)
        ranked = sorted(hint["chances"].items(), key=lambda pair: -pair[1])[:_CHANCES_SHOWN]
        if len(ranked) > 1:
            figures = ", ".join(f"{label[move]} {percent(chance)}" for move, chance in ranked)
            self._screen.say(f"{'Chance' if hint['exact'] else 'Estimated chance'} of winning: {figures}.", "dim")


def told(state: GameState, notes: list[Note], reader: int | None, names: list[str]) -> str:
    """A new turn has a heading instead."""
    return " ".join(say(state.describe(note, reader), names) for note in notes if not key_of(note).endswith(".turn"))


def _command(typed: str) -> str | None:
    word = typed.strip().casefold()
    return word if word in _COMMANDS else _SHORT.get(word)
