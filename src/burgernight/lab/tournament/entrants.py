"""Who takes part: finding the bots that were named, giving each a name of its own, and seeing which of them load."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.lab.executors import usable_cores
from burgernight.lab.tournament.bot_process import BotProcess, NotLoaded
from burgernight.library.game import AnyBot, name_of_bot
from burgernight.library.loading import OwnBot, names_a_file, own_bot_maker, read_bot
from burgernight.library.pickled import PickledBot


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: str | OwnBot | PickledBot  # text is a bundled bot's level
    problem: str = ""  # why it does not load
    is_helper: bool = False  # it is no bot, but a module that one imports
    head_start: int = 0


def find_entrants(game: GameDefinition, bots: Sequence[AnyBot], tell: Callable[[str], None]) -> list[Entrant]:
    """None of their code is run."""
    found: list[tuple[Entrant, str]] = []
    for bot in bots:
        if not isinstance(bot, str | os.PathLike):
            own_bot_maker(game, name := name_of_bot(bot), bot)
            found.append((Entrant(name, PickledBot.of(name, bot)), ""))
        elif (name := os.fspath(bot)) in game.bots:
            found.append((Entrant(name, name), ""))
        elif name and (folder := Path(name).expanduser()).is_dir():
            found += [_from_file(file, folder) for file in _files_in(folder, tell)]
        elif names_a_file(name):
            found.append(_from_file(file := Path(name).expanduser(), file.parent))
        else:
            found.append((Entrant(name, read_bot(name, [*game.bots, "a folder of bots"])), ""))
    return _named_apart(found)


def _files_in(folder: Path, tell: Callable[[str], None]) -> list[Path]:
    """Its own, and those of each folder in it that is not a package, as where every student has one."""
    try:
        handed_in = {each: _python_files(each) for each in _listed(folder)}
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename}: {error.strerror}.") from None
    if passed_over := [each.name for each, files in handed_in.items() if not files]:
        names = printable(", ".join(passed_over))
        tell(f"Passed over in {folder}: {names}. A bot is a .py file, here or one folder down, and not in a package.")
    if not any(handed_in.values()):
        raise BadInput(f"The folder {folder} has no .py file.")
    return [file for files in handed_in.values() for file in files]


def _python_files(path: Path) -> list[Path]:
    files = _listed(path) if path.is_dir() and not (path / "__init__.py").exists() else [path]
    return [file for file in files if file.suffix.lower() == ".py"]


def _listed(folder: Path) -> list[Path]:
    return sorted((each for each in folder.iterdir() if not each.name.startswith((".", "__"))), key=lambda p: p.name)


def _from_file(path: Path, folder: Path) -> tuple[Entrant, str]:
    """Named by its path in the folder, and with that folder's name."""
    name, folder_name = path.relative_to(folder).as_posix(), folder.absolute().name
    try:
        return Entrant(name, read_bot(str(path), ())), folder_name
    except BadInput as error:
        # A file that is not there is a slip in the command, and not the entrant's.
        if not os.path.lexists(re.sub(r":\w+$", "", str(path))):
            raise
        return Entrant(name, "", str(error)), folder_name


def _named_apart(found: list[tuple[Entrant, str]]) -> list[Entrant]:
    folders = Counter(name for name, _ in {(entrant.name, folder) for entrant, folder in found})
    entrants: dict[str, Entrant] = {}
    for entrant, folder in found:
        wanted = printable(f"{folder}/{entrant.name}" if folder and folders[entrant.name] > 1 else entrant.name)
        name, copies = wanted, 1
        while name in entrants:
            copies += 1
            name = f"{wanted} ({copies})"
        entrants[name] = replace(entrant, name=name, problem=printable(entrant.problem))
    return list(entrants.values())


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would act on."""
    return "".join(letter if letter.isprintable() else " " if letter.isspace() else "\ufffd" for letter in text)


def try_loading(
    entrants: list[Entrant], process_of: Callable[[Entrant], AbstractContextManager[BotProcess]]
) -> list[Entrant]:
    """Each with its `problem`, if it has one."""
    loading: list[BotProcess] = []

    def tried(entrant: Entrant) -> Entrant:
        if entrant.problem or isinstance(entrant.bot, str):
            return entrant
        try:
            with process_of(entrant) as process:
                loading.append(process)
                process.load()
        except NotLoaded as failure:
            is_helper = failure.no_bot and _is_imported(entrant, entrants)
            return replace(entrant, problem=printable(str(failure)), is_helper=is_helper)
        return entrant

    threads = ThreadPoolExecutor(usable_cores())
    try:
        return list(threads.map(tried, entrants))
    except BaseException:
        threads.shutdown(wait=False, cancel_futures=True)
        for process in loading:
            process.kill()
        raise
    finally:
        threads.shutdown()


def _is_imported(entrant: Entrant, entrants: list[Entrant]) -> bool:
    assert isinstance(entrant.bot, OwnBot)
    importing = re.compile(rf"^\s*(from|import)\b.*\b{re.escape(Path(entrant.bot.file or '').stem)}\b", re.MULTILINE)
    others = [other.bot for other in entrants if other is not entrant]
    return any(importing.search(other.source) for other in others if isinstance(other, OwnBot))
