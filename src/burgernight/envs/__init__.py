"""Both games as standard learning environments. docs/environments.md is the manual.

The names in `__all__` are public. The modules of this package are not.
"""

from burgernight.core.errors import BadInput
from burgernight.core.extras import require_extra

try:
    require_extra("rl", "burgernight.envs")
except BadInput as error:
    raise ImportError(str(error)) from None

from burgernight.envs.aec import cards_env, dice_env
from burgernight.envs.gym import GymEnv

__all__ = ["GymEnv", "cards_env", "dice_env", "register_open_spiel"]


def register_open_spiel() -> None:
    """Make `burgernight_dice` and `burgernight_cards` known to `pyspiel.load_game`."""
    from burgernight.envs import spiel

    spiel.register()
