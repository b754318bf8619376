"""Burger Night: Burger Dice and Big Fat Burger.

The public API is the names in `__all__`, less their members that begin with an underscore, and `burgernight.envs`.
Every other module is the engine, and may change in any release. docs/library.md is the manual.

    game = burgernight.Game("dice", ["Ann", "Bo"], seed=1)
    game.play("roll")
    print(game)
"""

from importlib import import_module

__version__ = "0.1.0"

# Every command and worker process imports this package, so a name is loaded when it is first used.
# __init__.pyi lists the same names for type checkers.
_HOMES = {
    "core.errors": ("BadInput", "BadRecord", "IllegalMove"),
    "core.public": ("State", "View"),
    "experiments": ("simulate", "tournament"),
    "games.cards.show.public": ("CardsView", "Holdings", "Order", "Pile", "Special"),
    "games.dice.show.public": ("DiceView",),
    "library.bots": ("Bot", "BotError"),
    "library.game": ("Game", "load_bot", "play_match"),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
