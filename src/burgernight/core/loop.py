"""The game loop for bots, with no record kept."""

from burgernight.core.bot import Bot
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, NOBODY, State


def play_out(state: State, bots: list[Bot], luck: Rng) -> int:
    """Play to the end, a bot for each seat. Returns the number of steps."""
    steps = 0
    while state.actor != NOBODY:
        if state.actor == CHANCE:
            state.push(state.outcome_at(luck.below(state.ticket_count())))
        else:
            state.push(bots[state.actor].choose(state.view(state.actor)))
        steps += 1
    return steps
