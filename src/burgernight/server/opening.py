"""The first entry of a table: for a new one, or for the rematch of a finished one."""

import json
import time
from dataclasses import asdict, replace

from burgernight.core.errors import BadInput
from burgernight.core.game import Setup, find_game
from burgernight.core.luck import Luck
from burgernight.core.text import Json, phrase
from burgernight.games import GAMES
from burgernight.server import keys
from burgernight.server.models import NewLesson, NewSeat, NewTable
from burgernight.server.playing import settle_chance
from burgernight.server.seats import Seat, bot_seat, person_seat
from burgernight.server.table import ENTRY_FORMAT, Table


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
    online = any(seat.is_open for seat in seats)
    return _opening(setup, seats, host, request.options.model_dump(), online, game_number=1), tokens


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


def for_rematch(table: Table, staying: list[int]) -> Json:
    """The same people and tokens. The next player goes first, and a bot keeps the seat of anyone who left."""
    match = table.require_match("over")
    seats = [
        replace(
            seat,
            wins=seat.wins + (number in match.winners()),
            standing_in=table.online and number not in staying and (seat.standing_in or seat.resigned),
            resigned=False,
        )
        for number, seat in enumerate(table.seats)
    ]
    host = None if table.host is None else (table.host - 1) % len(seats)
    return _opening(match.setup, seats[1:] + seats[:1], host, table.options, table.online, table.game_number + 1)


def _opening(setup: Setup, seats: list[Seat], host: int | None, options: Json, online: bool, game_number: int) -> Json:
    luck = Luck(keys.new_seed())
    begins = not any(seat.is_open for seat in seats)
    return {
        "kind": "open",
        "format": ENTRY_FORMAT,
        "at": time.time(),
        "game": setup.game.name,
        "rules_version": setup.game.rules_version,
        "rules": setup.rules,
        "deck": setup.deck.to_json() if setup.deck else None,
        "real_dice": setup.real_dice,
        "seed": luck.seed,
        "seats": [asdict(seat) for seat in seats],
        "host": host,
        "options": options,
        "online": online,
        "game_number": game_number,
        "moves": settle_chance(setup.start(), luck, 0) if begins else None,
    }
