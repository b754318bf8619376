"""What has been promised. A name or a parameter may be added to public_api.txt, but none may leave it or change."""

import dataclasses
import inspect
import subprocess
import sys
from pathlib import Path

import burgernight

# Their instances are handed out, and never made by users.
NOT_CONSTRUCTED = (burgernight.State, burgernight.View, Exception)


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def surface():
    for name in burgernight.__all__:
        thing = getattr(burgernight, name)
        if not inspect.isclass(thing):
            yield name + signature(thing)
            continue
        parent = thing.__mro__[1]
        yield name if parent is object else f"{name} is a {parent.__name__}"
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
        elif thing is burgernight.Game or not issubclass(thing, NOT_CONSTRUCTED):
            yield name + signature(thing)
        for member in sorted(vars(thing)):
            if not member.startswith("_") and not hasattr(parent, member):
                value = getattr(thing, member)
                yield f"{name}.{member}" + (signature(value) if callable(value) else "")


def test_the_public_names_and_signatures_are_as_promised():
    assert list(surface()) == Path(__file__).with_name("public_api.txt").read_text().splitlines()


def test_each_is_in_the_manual():
    manual = "".join((Path(__file__).parents[2] / "docs" / page).read_text() for page in ("library.md", "own-bot.md"))
    names = {line.split("(")[0].split(" ")[0].split(".")[-1] for line in surface()}
    assert {name for name in names if f"`{name}" not in manual and f".{name}" not in manual} == set()


def test_type_checkers_see_the_same_names():
    stub = Path(burgernight.__file__).with_suffix(".pyi").read_text()
    assert sorted(line.split(" as ")[1] for line in stub.splitlines() if " as " in line) == burgernight.__all__


def test_importing_and_playing_load_no_server_numpy_or_extra():
    code = """
import sys
before = set(sys.modules)
from burgernight import *
for name in ("dice", "cards"):
    game = Game(name)
    game.play_out(["normal", "easy"])
    str(game), game._repr_svg_(), game.record()
print(*set(sys.modules) - before)
"""
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    packages = {name.split(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages <= {
        "burgernight",
        "mypy_extensions",
        "librt",
        "rich",
        "typing_extensions",
    }
    assert not {f"burgernight.{part}" for part in ("server", "lab", "envs", "cli")} & set(loaded)
