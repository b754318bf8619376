"""Both games as standard learning environments. docs/environments.md is the manual.

The names in `__all__` are public. The modules of this package are not.
"""

from typing import TYPE_CHECKING

from burgernight.core.errors import BadInput
from burgernight.library.extras import require_extra

__all__ = ["GymEnv", "cards_env", "dice_env", "register_open_spiel"]


def _require(extra: str, purpose: str) -> None:
    try:
        require_extra(extra, purpose)
    except BadInput as error:
        raise ImportError(str(error)) from None


_require("gymnasium", "burgernight.envs")

from burgernight.envs.gym import GymEnv  # noqa: E402

if TYPE_CHECKING:
    from burgernight.envs.aec import cards_env, dice_env
else:

    def __getattr__(name: str) -> object:
        """Only those who use PettingZoo need it."""
        if name not in ("cards_env", "dice_env"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        _require("pettingzoo", name)
        from burgernight.envs import aec

        return getattr(aec, name)


def register_open_spiel() -> None:
    """Make `burgernight_dice` and `burgernight_cards` known to `pyspiel.load_game`."""
    _require("rl", "OpenSpiel")
    from burgernight.envs import spiel

    spiel.register()
