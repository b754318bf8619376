"""Both games as learning environments. docs/environments.md is the manual.

The names in `__all__` are public. The modules of this package are not.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from burgernight.core.errors import BadInput
from burgernight.envs.batch import BatchEnv
from burgernight.envs.observing import observe
from burgernight.library.extras import require_extra

__all__ = ["BatchEnv", "GymEnv", "GymVectorEnv", "cards_env", "dice_env", "observe", "register_open_spiel"]

# The names that need an extra, with that extra and their module.
_OPTIONAL = {
    "GymEnv": ("gymnasium", "gym"),
    "GymVectorEnv": ("gymnasium", "vector"),
    "cards_env": ("pettingzoo", "aec"),
    "dice_env": ("pettingzoo", "aec"),
}

# That makes the games known to `gymnasium.make`.
if find_spec("gymnasium"):
    import_module(f"{__name__}.gym")


def _require(extra: str, purpose: str) -> None:
    try:
        require_extra(extra, purpose)
    except BadInput as error:
        raise ImportError(str(error)) from None


if TYPE_CHECKING:
    from burgernight.envs.aec import cards_env, dice_env
    from burgernight.envs.gym import GymEnv
    from burgernight.envs.vector import GymVectorEnv
else:

    def __getattr__(name: str) -> object:
        if name not in _OPTIONAL:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        extra, module = _OPTIONAL[name]
        _require(extra, name)
        return getattr(import_module(f"{__name__}.{module}"), name)


def register_open_spiel() -> None:
    """Make `burgernight_dice` and `burgernight_cards` known to `pyspiel.load_game`."""
    _require("rl", "OpenSpiel")
    from burgernight.envs import spiel

    spiel.register()
