"""Finding a bot by its name: a bundled one, a class in a file, or an entry point. This runs people's code."""

import hashlib
import linecache
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from burgernight.core.bot import BotPolicy
from burgernight.core.disk import read_file
from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.core.players import MAX_NAME_LENGTH
from burgernight.core.rng import Rng
from burgernight.core.text import phrase, quote, say
from burgernight.library.bots import Chooses, OwnBotAdapter, describe

BotMaker = Callable[[Rng], BotPolicy]

ENTRY_POINTS: Final = "burgernight.bots"
# How the name of a bot file's module begins.
FILE_MODULES: Final = "burgernight_bot_"
MAX_SOURCE_BYTES: Final = 5_000_000
_FILE: Final = re.compile(r"(.+\.py)(?::(\w+))?", re.IGNORECASE)
_added_to_path: Final[list[str]] = []


class NoBotInFile(BadInput):
    pass


@dataclass(frozen=True)
class OwnBot:
    """Plain data. It carries its file's text, so every process and machine plays the bot as it was at the start."""

    name: str  # of its class or its entry point
    file: str | None = None
    source: str = ""

    @property
    def label(self) -> str:
        return self.name[:MAX_NAME_LENGTH]

    def load(self) -> Callable[[], Chooses]:
        if self.file is None:
            return _load_entry_point(self.name)
        found = getattr(_run_file(self.file, self.source), self.name, None)
        return _checked(found, f"{quote(self.name)} in {Path(self.file).name}")

    def maker(self, game: GameDefinition) -> BotMaker:
        return own_bot_maker(game, self.name, self.load())


def own_bot_maker(game: GameDefinition, name: str, bot: Callable[[], Chooses] | Chooses) -> BotMaker:
    """From a bot's class, or from one bot that is then used in every game."""
    if not plays(bot, game):
        raise BadInput(f"The bot {name} is for the game {quote(getattr(bot, 'game', None))}, not {game.name!r}.")
    if isinstance(bot, type):
        return partial(OwnBotAdapter, game, name, _checked(bot, name))
    if not callable(getattr(bot, "choose", None)):
        raise BadInput(f"A bot is a name, or has a method choose(self, view). It cannot be {quote(bot)}.")
    made: Any = bot
    return partial(OwnBotAdapter, game, name, lambda: made)


def plays(bot: object, game: GameDefinition) -> bool:
    wanted = getattr(bot, "game", None)
    return not isinstance(wanted, str) or wanted == game.name


def find_bot(game: GameDefinition, name: str) -> BotMaker:
    return game.bots[name] if name in game.bots else locate(name, game.bots).maker(game)


def names_a_file(name: str) -> bool:
    return _FILE.fullmatch(name) is not None


def locate(name: str, bundled: Iterable[str]) -> OwnBot:
    """`name` is FILE.py, FILE.py:CLASS or an entry point. `bundled` is listed if it is none of them."""
    return loaded(read_bot(name, bundled), name)


def read_bot(name: str, bundled: Iterable[str]) -> OwnBot:
    """`locate`, without running any of it. So the name of a file's only class is still empty."""
    if parts := _FILE.fullmatch(name):
        file = Path(parts[1]).expanduser()
        try:
            source = decode_source(read_file(file, MAX_SOURCE_BYTES))
        except (SyntaxError, UnicodeError, LookupError) as error:
            raise BadInput(f"Python cannot read {parts[1]}: {error}. Save it as UTF-8.") from None
        return OwnBot(parts[2] or "", str(file.resolve()), source)
    if name in _entry_points():
        return OwnBot(name)
    known = say(phrase("setup.bot", text=quote(name), choices=", ".join([*bundled, *_entry_points()])))
    raise BadInput(f"{known} For your own, give its file: FILE.py.")


def loaded(own: OwnBot, given_as: str) -> OwnBot:
    if own.file and not own.name:
        own = replace(own, name=_only_bot(_run_file(own.file, own.source), given_as))
    own.load()
    return own


def _only_bot(module: ModuleType, file: str) -> str:
    names = [name for name, value in vars(module).items() if _is_bot(value) and value.__module__ == module.__name__]
    if not names:
        raise NoBotInFile(f"{file} has no bot. A bot is a class with a method choose(self, view).")
    if len(names) > 1:
        raise BadInput(f"{file} has several bots: {', '.join(names)}. Name one, as in {file}:{names[-1]}.")
    return names[0]


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None))


def _checked(found: Any, what: str) -> Callable[[], Chooses]:
    if not _is_bot(found):
        raise BadInput(f"{what} is not a bot. A bot is a class with a method choose(self, view).")
    bot_class: Callable[[], Chooses] = found
    return bot_class


@cache
def _run_file(file: str, source: str) -> ModuleType:
    module = ModuleType(FILE_MODULES + hashlib.sha256(ascii((file, source)).encode()).hexdigest()[:12])
    module.__file__ = file
    sys.modules[module.__name__] = module
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    _allow_imports_from(str(Path(file).parent))
    try:
        exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInput(f"Cannot load {Path(file).name}. It raised {describe(error)}") from error
    except KeyboardInterrupt as stop:
        stop.add_note(f"It was waiting for {Path(file).name} to load.")
        raise
    return module


def _allow_imports_from(folder: str) -> None:
    """As for a script. Where another bot has a file of the same name beside it, this one gets its own."""
    others = [each for each in _added_to_path if each != folder]
    for beside in Path(folder).glob("*.py"):
        imported = getattr(sys.modules.get(beside.stem), "__file__", None)
        if imported and str(Path(imported).parent) in others:
            del sys.modules[beside.stem]
    kept = [each for each in sys.path if each not in _added_to_path]
    _added_to_path[:] = others if folder in kept else [folder, *others]
    sys.path[:] = kept + _added_to_path


@cache
def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINTS)}


def _load_entry_point(name: str) -> Callable[[], Chooses]:
    if name not in _entry_points():
        raise BadInput(f"The bot {quote(name)} must be installed on every worker.")
    try:
        found = _entry_points()[name].load()
    except (Exception, SystemExit) as error:
        raise BadInput(f"Cannot load the bot {quote(name)}. It raised {describe(error)}") from error
    return _checked(found, f"The entry point {quote(name)}")
