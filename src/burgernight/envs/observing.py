"""An observation outside an environment, so that a trained agent can be a bot."""

from functools import lru_cache

from burgernight.core.encoding import Encoding
from burgernight.core.errors import BadInput
from burgernight.core.public import GameContext, View
from burgernight.core.text import quote
from burgernight.envs.env_spec import ENCODED_GAMES, FloatRow, Mask, mask_of, row_of


def observe(view: View) -> tuple[FloatRow, Mask]:
    """The observation and the mask that the environments give for this View.

    The mask's ones stand for `view.legal_moves`, in the same order.
    """
    if not isinstance(view, View):
        raise BadInput(f"observe takes a View, such as game.view(game.seat), not {quote(view)}.")
    if view.seat is None:
        raise BadInput("A spectator has no observation. Give observe the View of a seat.")
    context, seen = view._context, view._view
    return row_of(_encoding(context), seen), mask_of(context.notation.action_count(), seen.legal_actions)


@lru_cache(maxsize=16)
def _encoding(context: GameContext) -> Encoding:
    make = ENCODED_GAMES[context.name].encoding
    assert make
    return make(context.notation)
