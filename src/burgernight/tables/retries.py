"""A second try: a new table that begins in the middle of a finished game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from burgernight.core.decoding import decoded
from burgernight.core.errors import BadInput, IllegalMove
from burgernight.core.game import GameDefinition, Setup
from burgernight.core.history import Resignation
from burgernight.core.match import Match
from burgernight.core.players import Player
from burgernight.core.shapes import Json, RecordResignation, Rules
from burgernight.core.text import phrase
from burgernight.tables import keys, opening
from burgernight.tables.replays import read_record
from burgernight.tables.seats import Seat, bot_seat, characters_of
from burgernight.tables.shapes import Opening, RetryLesson, SomeOptions


class GameSoFar(NamedTuple):
    """Plain data, since it comes from another process."""

    game: str
    rules: Rules
    rules_version: int
    deck: Json | None
    players: list[Player]
    moves: list[str]
    resignations: list[RecordResignation]
    actor: int

    def setup(self, game: GameDefinition) -> Setup:
        return game.setup(len(self.players), self.rules, self.deck, rules_version=self.rules_version)


def game_so_far(record: bytes, move: int, games: Mapping[str, GameDefinition]) -> GameSoFar:
    """A finished game up to the decision that `move` moves came before. This is slow work."""
    whole = read_record(decoded(record).text, games)
    if not whole.state.over:
        raise BadInput(phrase("retry.not_over"))
    if not 0 <= move < len(whole.moves):
        raise BadInput(phrase("retry.no_move", number=move, last=len(whole.moves) - 1))
    match = _played_until(whole, move)
    actor = match.state.actor
    if actor < 0:
        raise BadInput(phrase("retry.no_decision", number=move))
    if actor in match.resigned:
        raise BadInput(phrase("retry.resigned", name=match.names[actor]))
    setup = match.setup
    return GameSoFar(
        setup.game.name,
        setup.stored_rules(),
        setup.rules_version,
        setup.deck.to_json() if setup.deck else None,
        match.players,
        match.moves,
        [{"seat": each.seat, "move": each.move} for each in match.resignations],
        actor,
    )


def _played_until(whole: Match, move: int) -> Match:
    """With the table's own dice, so a turn of which only the points were entered cannot be played."""
    match = Match(replace(whole.setup, real_dice=False), whole.players)
    for step in whole.history():
        if isinstance(step, Resignation):
            match.resign(step.seat)
        elif len(match.moves) == move:
            break
        else:
            try:
                match.play(step)
            except IllegalMove:
                raise BadInput(phrase("retry.no_rolls")) from None
    return match


def first_entry(
    setup: Setup, so_far: GameSoFar, lesson: RetryLesson | None, level: str, options: SomeOptions
) -> tuple[Opening, list[str | None]]:
    """The entry, and each seat's token. Bots keep their level, and `level` plays for the other people."""
    game = setup.game
    game.check_bot(level)
    resigned = [each["seat"] for each in so_far.resignations]
    seats: list[Seat] = []
    for number, player in enumerate(so_far.players):
        # A record may name a bot or a character that is not here, and may have two players of one name.
        own_level = player.bot if player.bot and player.bot in game.bots else level
        character = player.character if player.character in characters_of(game) else None
        seat = bot_seat(game, seats, own_level, None, character)
        seats.append(replace(seat, name=player.name, resigned=number in resigned))
    token = keys.new_token()
    seats[so_far.actor] = replace(seats[so_far.actor], bot=None, token_hash=keys.hash_token(token))
    entry = opening.for_seats(setup, seats, so_far.actor, options)
    entry["moves"] = so_far.moves
    entry["retry"] = {"lesson": lesson, "resignations": so_far.resignations}
    return entry, [token if number == so_far.actor else None for number in range(len(seats))]
