"""A bot that was given as a class or an object, packed for another process."""

import pickle
import sys
from dataclasses import dataclass
from typing import Any, Self

from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition
from burgernight.library.bots import describe
from burgernight.library.loading import FILE_MODULES, BotMaker, own_bot_maker


@dataclass(frozen=True)
class PickledBot:
    name: str
    data: bytes
    import_path: tuple[str, ...]

    @classmethod
    def of(cls, name: str, bot: object) -> Self:
        import cloudpickle

        # No other process can import these by name.
        for module in [module for known, module in list(sys.modules.items()) if known.startswith(FILE_MODULES)]:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cls(name, cloudpickle.dumps(bot), tuple(sys.path))
        except Exception as error:
            raise BadInput(f"The bot {name} cannot be copied ({error}). Put it in a file, and give that.") from error

    def load(self) -> Any:
        sys.path += [folder for folder in self.import_path if folder not in sys.path]
        try:
            return pickle.loads(self.data)
        except Exception as error:
            raise BadInput(f"Cannot load the bot {self.name}. It raised {describe(error)}") from error

    def maker(self, game: GameDefinition) -> BotMaker:
        return own_bot_maker(game, self.name, self.load())
