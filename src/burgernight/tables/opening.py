"""The first entry of a table: for a new one, or for the rematch of a finished one."""

import json
import time
from dataclasses import asdict, replace

from burgernight.core.errors import BadInput
from burgernight.core.game import Setup, find_game
from burgernight.core.luck import Luck
from burgernight.core.text import Json, phrase
from burgernight.games import GAMES
from burgernight.server.http.models import NewLesson, NewSeat, NewTable
from burgernight.tables import keys
from burgernight.tables.hosted import ENTRY_FORMAT, HostedTable
from burgernight.tables.requests import settle_chance
from burgernight.tables.seats import Seat, bot_seat, person_seat


def for_new_table(request: NewTable) -> tuple[Json, list[str | None]]:
    """The entry, and each seat's token."""
    game = find_game(GAMES, request.game)
    setup = game.setup(len(request.seats), request.rules, request.deck, request.real_dice)
    seats = [Seat() for _ in request.seats]
    tokens: list[str | None] = [None] * len(seats)
    # People first, so that bots get the names and characters that are left.
    for number, wanted in sorted(enumerate(request.seats), key=lambda pair: pair[1].bot is not None):
        try:
            if wanted.bot is not None:
                seats[number] = bot_seat(game, seats, wanted.bot, wanted.name, wanted.character)
            elif wanted.name is not None:
                token = tokens[number] = keys.new_token()
                seats[number] = person_seat(game, seats, wanted.name, wanted.character, keys.hash_token(token))
        except BadInput as error:
            raise BadInput(phrase("refused.in_seat", number=number, problem=error.reason)) from None
    host = next((number for number, seat in enumerate(seats) if seat.is_person), None)
    begins = not any(seat.is_open for seat in seats)
    return _opening(setup, seats, host, request.options.model_dump(), begins), tokens


def for_lesson(request: NewLesson) -> tuple[Json, list[str | None]]:
    """The table stores its script, so it goes on the same when a later release has another."""
    game = find_game(GAMES, request.game)
    if game.lesson is None:
        raise BadInput(phrase("refused.no_lesson", title=game.title))
    lesson = json.loads(game.lesson.read_text(encoding="utf-8"))
    seats = [NewSeat(name=request.name, character=request.character), NewSeat(bot="easy")]
    table = NewTable(game=game.name, seats=seats, rules=lesson["rules"], deck=lesson["deck"], options=request.options)
    entry, tokens = for_new_table(table)
    deal = [move for move, _ in lesson["script"][: len(entry["moves"])]]
    return {**entry, "script": lesson["script"], "moves": deal}, tokens


def for_rematch(table: HostedTable, staying: list[int]) -> Json:
    """It begins at once, with the same people and tokens. A bot keeps the seat of anyone who left."""
    seats = [
        replace(seat, standing_in=_has_left(table, number, staying), resigned=False)
        for number, seat in enumerate(table.seats)
    ]
    return _next_game(table, seats, table.host, begins=True)


def for_invitation(table: HostedTable, staying: list[int]) -> Json:
    """It waits in the lobby, and whoever asked is its host. The seat of anyone who resigned and left is open."""
    seats = [
        Seat()
        if seat.resigned and _has_left(table, number, staying)
        else replace(seat, standing_in=False, resigned=False)
        for number, seat in enumerate(table.seats)
    ]
    return _next_game(table, seats, staying[0], begins=False)


def _has_left(table: HostedTable, number: int, staying: list[int]) -> bool:
    seat = table.seats[number]
    return table.online and number not in staying and (seat.standing_in or seat.resigned)


def _next_game(table: HostedTable, seats: list[Seat], host: int | None, begins: bool) -> Json:
    """The next player goes first, and the rules are the newest."""
    setup = replace(table.require_match("over").setup, rules_version=table.game.rules_version)
    host = None if host is None else (host - 1) % len(seats)
    return _opening(setup, seats[1:] + seats[:1], host, table.options, begins) | {
        "online": table.online,
        "game_number": table.game_number + 1,
        "first_game": table.first_game,
        "wins": table.wins(),
    }


def _opening(setup: Setup, seats: list[Seat], host: int | None, options: Json, begins: bool) -> Json:
    luck = Luck(keys.new_seed())
    return {
        "kind": "open",
        "format": ENTRY_FORMAT,
        "at": time.time(),
        "game": setup.game.name,
        "rules_version": setup.rules_version,
        "rules": setup.rules,
        "deck": setup.deck.to_json() if setup.deck else None,
        "real_dice": setup.real_dice,
        "seed": luck.seed,
        "seats": [asdict(seat) for seat in seats],
        "host": host,
        "options": options,
        "online": not begins,
        "game_number": 1,
        "moves": settle_chance(setup.start(), luck, 0) if begins else None,
    }
