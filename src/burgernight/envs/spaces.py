"""Gymnasium's spaces of actions and of observations."""

from typing import Any

import numpy as np
from gymnasium import spaces

from burgernight.envs.env_spec import EnvSpec


def row_space(env_spec: EnvSpec) -> "spaces.Box[Any]":
    return spaces.Box(*env_spec.bounds(), dtype=np.float32)


# It keeps its parent's name, since some training libraries tell spaces apart by name.
class Discrete(spaces.Discrete[np.int64]):
    """Gymnasium's own `sample` with a mask takes longer than a step of the game and its observation together."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if type(mask) is np.ndarray and mask.dtype == np.int8 and mask.shape == (self.n,) and probability is None:
            legal = mask.nonzero()[0]
            if 0 < len(legal) == mask.tobytes().count(1):
                action: np.int64 = legal[int(self.np_random.random() * len(legal))]
                return action
        return super().sample(mask, probability)
