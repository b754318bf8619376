"""Seating bots for one game of many."""

from typing import TypeVar

from burgernight.core.bot import BotPolicy
from burgernight.core.game import Setup
from burgernight.core.players import MAX_NAME_LENGTH, Player
from burgernight.core.rng import Rng
from burgernight.library.loading import BotMaker

T = TypeVar("T")


def moved_on(things: list[T], shift: int) -> list[T]:
    """Everyone `shift` seats further round the table."""
    return things[-shift:] + things[:-shift]


def rotations(setup: Setup) -> list[Setup]:
    """For each `shift`. A head start moves on with its player."""
    return [setup.reseated(moved_on(list(range(setup.seats)), shift)) for shift in range(setup.seats)]


def seat_bots(makers: list[BotMaker], game_seed: str) -> tuple[list[BotPolicy], Rng]:
    """A bot for each seat, and the game's luck. Each has a stream of its own."""
    return [make(Rng(f"{game_seed}:{seat}")) for seat, make in enumerate(makers)], Rng(game_seed)


def bot_players(names: list[str]) -> list[Player]:
    """Each is numbered by its place in the list of bots."""
    labels = [name[-MAX_NAME_LENGTH + 2 :] for name in names]
    return [Player(f"{label} {place}", label) for place, label in enumerate(labels, 1)]
