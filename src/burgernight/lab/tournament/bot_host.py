"""The program that an entrant's bot runs in. bot_process.py starts it.

It loads the bot once. On Linux each game is then played by a fork, so no game can leave anything to the next, and one
that is killed costs no new start. Requests are pickles. Answers are lines of JSON, as the game runs nothing from here.
"""

import contextlib
import copyreg
import gc
import io
import json
import os
import pickle
import random
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import psutil

from burgernight.core.errors import BadInput
from burgernight.core.game import Setup
from burgernight.core.loop import play_out
from burgernight.core.rng import Rng
from burgernight.core.shapes import Json, Rules
from burgernight.core.state import SeatView
from burgernight.games import GAMES
from burgernight.library.bots import BotFault, OwnBotAdapter
from burgernight.library.loading import BotMaker, NoBotInFile, OwnBot, loaded
from burgernight.library.pickled import PickledBot

NEW_GAME: Final = "game"
GAME_OVER: Final = "over"
# An answer must fit one write to a pipe, so that a kill cannot cut it.
_LONGEST_PROBLEM: Final = 300
# A cluster's worker outlives a tournament, and is not told of its end.
_IDLE_SECONDS: Final = 120
_WATCH_SECONDS: Final = 0.5
_deck: object = None


@dataclass(frozen=True)
class HostedBot:
    name: str
    bot: OwnBot | PickledBot
    game: str
    seats: int
    rules: Rules
    deck: Json | None


def move_request(view: SeatView, seed: int, deck: object) -> bytes:
    """The deck is most of a View, and the host has it already."""
    return _without_decks((view, seed), type(deck))[0]


def _without_decks(thing: object, deck_type: type) -> tuple[bytes, list[object]]:
    """Its pickle, and the decks that were left out."""
    packed, decks = io.BytesIO(), list[object]()

    def leave_out(deck: object) -> tuple[Callable[[], object], tuple[()]]:
        decks.append(deck)
        return _own_deck, ()

    pickler = pickle.Pickler(packed)
    pickler.dispatch_table = {**copyreg.dispatch_table, deck_type: leave_out}
    pickler.dump(thing)
    return packed.getvalue(), decks


def _own_deck() -> object:
    return _deck


class BotHost:
    def __init__(self) -> None:
        # What the bot reads is empty, and what it prints is dropped.
        self._requests, self._answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self._idle_since: float | None = None

    def serve(self, parent: int) -> None:
        global _deck
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=self._end_when_unwanted, args=(psutil.Process(parent),), daemon=True).start()
        hosted: HostedBot = pickle.load(self._requests)
        setup = GAMES[hosted.game].setup(hosted.seats, hosted.rules, hosted.deck)
        if setup.deck:
            # House rules can make the deck in play another than the set-up's.
            (_deck,) = _without_decks(setup.start(), type(setup.deck))[1]
        _warm_up(setup, hosted.bot)
        self._answer(pid=os.getpid())
        try:
            make = _load(hosted, setup)
        except BadInput as error:
            self._answer(problem=str(error)[:_LONGEST_PROBLEM], no_bot=isinstance(error, NoBotInFile))
            return
        # A fork has only one thread, so a library that has started its own would hang in it.
        forks = sys.platform == "linux" and psutil.Process().num_threads() <= 2
        gc.freeze()
        self._answer(forks=forks)
        while True:
            self._wait_for_a_game()
            if not forks:
                self._play(make)
            elif child := os.fork():
                self._answer(ended=os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            else:
                try:
                    self._play(make)
                finally:
                    os._exit(1)

    def _wait_for_a_game(self) -> None:
        self._idle_since = time.monotonic()
        # A fork that was killed may have left a request unread.
        while pickle.load(self._requests) != NEW_GAME:
            pass
        self._idle_since = None

    def _play(self, make: BotMaker) -> None:
        self._answer(pid=os.getpid())
        bot = None
        while (request := pickle.load(self._requests)) != GAME_OVER:
            view, seed = request
            if bot is None:
                _seed_libraries(seed)
                bot = make(Rng(seed))
            assert isinstance(bot, OwnBotAdapter)
            try:
                self._answer(action=bot.decide(view, seed))
            except BotFault as fault:
                self._answer(problem=fault.problem[:_LONGEST_PROBLEM])

    def _answer(self, **answer: object) -> None:
        self._answers.write(json.dumps(answer).encode() + b"\n")

    def _end_when_unwanted(self, parent: psutil.Process) -> None:
        with contextlib.suppress(psutil.Error):
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
                if (since := self._idle_since) and time.monotonic() - since > _IDLE_SECONDS:
                    break
        _end()


def _warm_up(setup: Setup, bot: OwnBot | PickledBot) -> None:
    """Load what a first move would, so that it costs the bot none of its time, and no game has to do it again."""
    game, state = setup.game, setup.start()
    state.settle(Rng(0))
    context = game.context([""] * setup.seats, state)
    context.view_type(context, state.view(state.actor), 0).to_json()
    if game.has_solver:
        text = bot.source.encode(errors="replace") if isinstance(bot, OwnBot) else bot.data
        for level, make in game.bots.items():
            if level.encode() in text:
                play_out(setup.start(), [make(Rng(0))] * setup.seats, Rng(0))


def _load(hosted: HostedBot, setup: Setup) -> BotMaker:
    random.seed(0)
    bot = loaded(hosted.bot, hosted.name) if isinstance(hosted.bot, OwnBot) else hosted.bot
    make = bot.maker(setup.game)
    bot_class: Callable[[], object] = bot.load()
    if isinstance(bot_class, type):
        # Whatever it imports or caches as it is made is then there for every game. A failure will be a forfeit.
        with contextlib.suppress(Exception, SystemExit):
            bot_class()
    if "numpy" in sys.modules:
        import numpy.random  # noqa: F401  (NumPy would load it only when it is used, and so unseeded)
    return make


def _seed_libraries(seed: int) -> None:
    for module, function in (("random", "seed"), ("numpy.random", "seed"), ("torch", "manual_seed")):
        if module in sys.modules:
            getattr(sys.modules[module], function)(seed)


def _end() -> None:
    """With any process that the bot has started: this one leads a session of its own."""
    if sys.platform != "win32" and os.getsid(0) == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def main() -> None:
    parent = int(sys.argv.pop())
    with contextlib.suppress(EOFError, BrokenPipeError):
        BotHost().serve(parent)
    _end()
