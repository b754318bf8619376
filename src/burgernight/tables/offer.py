"""What a new table can be set up with."""

from collections.abc import Mapping

from burgernight import __version__
from burgernight.core.game import GameDefinition
from burgernight.core.players import MAX_NAME_LENGTH
from burgernight.core.text import catalogue, languages
from burgernight.tables.limits import TableLimits
from burgernight.tables.seats import characters_of
from burgernight.tables.shapes import GameInfo, Offer


def offer(games: Mapping[str, GameDefinition], limits: TableLimits) -> Offer:
    return {
        "version": __version__,
        "languages": {code: catalogue(code).get("language", code) for code in languages()},
        "max_name_length": MAX_NAME_LENGTH,
        "max_file_bytes": limits.request_bytes,
        "max_deck_bytes": limits.deck_bytes,
        "away_seconds": limits.away_seconds,
        "games": {game.name: game_info(game) for game in games.values()},
    }


def game_info(game: GameDefinition) -> GameInfo:
    return {
        "title": game.title,
        "min_seats": game.seats[0],
        "max_seats": game.seats[-1],
        "bots": [level for level in game.bots if level not in game.levels],
        "levels": list(game.levels),
        "characters": list(characters_of(game)),
        "house_rules": [rule.to_json() for rule in game.house_rules],
        "head_start": game.head_start.to_json() if game.head_start else None,
        "presets": dict(game.presets),
        "coach": game.coach is not None,
        "strategy": game.has_solver,
        "lesson": game.lesson is not None,
        "puzzles": game.puzzles is not None,
        "real_dice": game.companion is not None,
        "decks": game.read_deck_file is not None,
    }
