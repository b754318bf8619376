"""The first entry of a table: for a new one, or for the rematch of a finished one."""

import json
from collections.abc import Sequence
from dataclasses import replace

from burgernight.core.errors import BadInput
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.luck import Luck
from burgernight.core.text import phrase
from burgernight.tables import keys
from burgernight.tables.hosted import HostedTable
from burgernight.tables.options import DEFAULT_OPTIONS, changed_options
from burgernight.tables.requests import settle_chance
from burgernight.tables.seats import Seat, WantedSeat, bot_seat, person_seat
from burgernight.tables.shapes import ENTRY_FORMAT, Opening, SomeOptions, TableOptions


def for_new_table(
    setup: Setup, wanted_seats: Sequence[WantedSeat], options: SomeOptions
) -> tuple[Opening, list[str | None]]:
    """The entry, and each seat's token."""
    game = setup.game
    seats = [Seat() for _ in wanted_seats]
    tokens: list[str | None] = [None] * len(seats)
    # People first, so that bots get the names and characters that are left.
    for number, wanted in sorted(enumerate(wanted_seats), key=lambda pair: pair[1].bot is not None):
        try:
            if wanted.bot is not None:
                seats[number] = bot_seat(game, seats, wanted.bot, wanted.name, wanted.character)
            elif wanted.name is not None:
                token = tokens[number] = keys.new_token()
                seats[number] = person_seat(game, seats, wanted.name, wanted.character, keys.hash_token(token))
        except BadInput as error:
            raise BadInput(phrase("refused.in_seat", number=number, problem=error.reason)) from None
    host = next((number for number, seat in enumerate(seats) if seat.is_person), None)
    return for_seats(setup, seats, host, options), tokens


def for_seats(setup: Setup, seats: list[Seat], host: int | None, options: SomeOptions) -> Opening:
    begins = not any(seat.is_open for seat in seats)
    return _opening(setup, seats, host, changed_options(DEFAULT_OPTIONS, options), begins)


def for_lesson(game: GameDefinition, learner: WantedSeat, options: SomeOptions) -> tuple[Opening, list[str | None]]:
    """The table stores its script, so it goes on the same when a later release has another."""
    if game.lesson is None:
        raise BadInput(phrase("refused.no_lesson", title=game.title))
    lesson = json.loads(game.lesson.read_text(encoding="utf-8"))
    setup = game.setup(2, lesson["rules"], lesson["deck"])
    entry, tokens = for_new_table(setup, [learner, WantedSeat(bot=game.levels[0] if game.levels else "easy")], options)
    deal = [move for move, _ in lesson["script"][: len(entry["moves"] or [])]]
    return {**entry, "script": lesson["script"], "moves": deal}, tokens


def for_rematch(table: HostedTable, staying: list[int]) -> Opening:
    """It begins at once, with the same people and tokens. A bot keeps the seat of anyone who left."""
    seats = [
        replace(seat, standing_in=_has_left(table, number, staying), resigned=False)
        for number, seat in enumerate(table.seats)
    ]
    return _next_game(table, seats, table.host, begins=True)


def for_invitation(table: HostedTable, staying: list[int]) -> Opening:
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


def _next_game(table: HostedTable, seats: list[Seat], host: int | None, begins: bool) -> Opening:
    """The next player goes first, and the rules are the newest."""
    setup = replace(table.require_match("over").setup, rules_version=table.game.rules_version)
    order = [*range(1, len(seats)), 0]
    host = None if host is None else order.index(host)
    return _opening(setup.reseated(order), [seats[number] for number in order], host, table.options, begins) | {
        "online": table.online,
        "game_number": table.game_number + 1,
        "first_game": table.first_game,
        "wins": table.wins(),
    }


def _opening(setup: Setup, seats: list[Seat], host: int | None, options: TableOptions, begins: bool) -> Opening:
    luck = Luck(keys.new_seed())
    return {
        "kind": "open",
        "format": ENTRY_FORMAT,
        "game": setup.game.name,
        "rules_version": setup.rules_version,
        "rules": setup.stored_rules(),
        "deck": setup.deck.to_json(images=False) if setup.deck else None,
        "real_dice": setup.real_dice,
        "seed": luck.seed,
        "seats": [seat.stored() for seat in seats],
        "host": host,
        "options": {**options},
        "online": not begins,
        "game_number": 1,
        "moves": settle_chance(setup.start(), luck, 0) if begins else None,
    }
