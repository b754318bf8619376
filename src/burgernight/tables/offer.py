"""What a new table can be set up with."""

from burgernight.core.game import GameDefinition
from burgernight.tables.seats import characters_of
from burgernight.tables.shapes import GameInfo


def game_info(game: GameDefinition) -> GameInfo:
    return {
        "title": game.title,
        "min_seats": game.seats[0],
        "max_seats": game.seats[-1],
        "bots": list(game.bots),
        "characters": list(characters_of(game)),
        "house_rules": [rule.to_json() for rule in game.house_rules],
        "head_start": game.head_start.to_json() if game.head_start else None,
        "presets": dict(game.presets),
        "coach": game.coach is not None,
        "strategy": game.has_solver,
        "lesson": game.lesson is not None,
        "real_dice": game.companion is not None,
        "decks": game.read_deck_file is not None,
    }
