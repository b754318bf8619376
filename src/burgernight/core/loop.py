"""The game loop for bots, with no record kept."""

from collections.abc import Callable
from operator import index
from typing import SupportsIndex

from burgernight.core.bot import BotPolicy, RandomBot
from burgernight.core.rng import Rng
from burgernight.core.state import CHANCE, NOBODY, GameState, SeatView


def play_out(state: GameState, bots: list[BotPolicy], luck: Rng) -> int:
    """Play to the end, a bot for each seat. Returns the number of steps."""
    # A random bot looks at nothing but the legal actions, so it is spared the View.
    blind: list[Rng | None] = [bot.rng if type(bot) is RandomBot else None for bot in bots]
    steps = 0
    while state.actor != NOBODY:
        seat = state.actor
        if seat == CHANCE:
            state.push_chance(luck)
        elif (rng := blind[seat]) is not None:
            state.push(state.random_action(rng))
        else:
            state.push(ask_bot(bots[seat], state))
        steps += 1
    return steps


def ask_bot(bot: BotPolicy, state: GameState) -> int:
    # Looked up apart from the call, or compiled code would refuse NumPy's integers before `index` could convert them.
    choose: Callable[[SeatView], SupportsIndex] = bot.choose
    return index(choose(state.view(state.actor)))


def play_checked(state: GameState, rng: Rng, most_steps: int) -> str:
    """Play at random, looking for a fault after every step. Returns the first one, or "" once the game is won."""
    for _ in range(most_steps):
        if state.actor == NOBODY:
            return "" if state.winners() else "nobody has won"
        if state.actor == CHANCE:
            state.push_chance(rng)
        elif legal := state.legal_actions():
            state.push(rng.pick(legal))
        else:
            return f"seat {state.actor} cannot act"
        if fault := state.fault():
            return fault
    return "the game does not end"
