"""Records: a whole game as one JSON object. docs/records.md describes the format."""

import json
import re
from collections.abc import Mapping
from typing import Final

from burgernight.core.errors import BadInput, BadRecord
from burgernight.core.game import GameDefinition, find_game
from burgernight.core.json_input import field_of, optional_field, parse_json
from burgernight.core.luck import Luck
from burgernight.core.match import Match
from burgernight.core.players import MAX_NAME_LENGTH, Player, stored_name
from burgernight.core.shapes import GameRecord, Json, Phrase, RecordResignation, RecordResult
from burgernight.core.state import CHANCE
from burgernight.core.text import phrase, quote, with_names

FORMAT: Final = "burgernight-record"
FORMAT_VERSION: Final = 1
MAX_RECORD_BYTES: Final = 5_000_000
# The seed and the contributions are hashed again for every roll and draw.
MAX_LUCK_LENGTH: Final = 4096
_RECORD: Final = phrase("record.whole")
# No line of JSON begins or ends like these, whatever the names in it.
_FENCE_OPENS: Final = re.compile(r"^[ \t]*(?:`{3,}|~{3,})[ \w]*", re.MULTILINE)
_FENCE_CLOSES: Final = re.compile(r"(?:```|~~~)[ \t\r]*$", re.MULTILINE)


def to_record(match: Match) -> GameRecord:
    setup = match.setup
    record: GameRecord = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "game": setup.game.name,
        "rules_version": setup.rules_version,
        "rules": setup.stored_rules(),
        "players": [{"name": p.name, "bot": p.bot, "character": p.character} for p in match.players],
        "resigned": sorted(match.resigned),
        "result": result_of(match),
        "moves": list(match.moves),
    }
    if timed := [RecordResignation(seat=each.seat, move=each.move) for each in match.resignations if each.timed]:
        record["resignations"] = timed
    if setup.real_dice:
        record["real_dice"] = True
    if match.luck:
        luck = match.luck
        record["luck"] = {"commitment": luck.commitment, "seed": luck.seed, "contributions": list(luck.contributions)}
    if setup.deck:
        record["deck"] = setup.deck.to_json()
    return record


def result_of(match: Match) -> RecordResult:
    return {"over": match.state.over, "scores": match.state.scores(), "winners": match.winners()}


def dump_record(match: Match) -> str:
    """A line a field: short enough to read the head of, and still one JSON object."""
    lines = [f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in to_record(match).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_record(text: str, games: Mapping[str, GameDefinition]) -> Match:
    """Replay a record, checking every move, the result, and the luck if it carries a commitment."""
    try:
        text = unfenced(text)
        if text.strip()[:1] not in ("", "{"):
            raise BadInput(phrase("record.preceded") if FORMAT in text else phrase("record.foreign", format=FORMAT))
        return _replay(parse_json(text, _RECORD), games)
    except BadInput as error:
        raise BadRecord(error.reason) from None


def unfenced(text: str) -> str:
    """A record that went through a chat comes back in a Markdown fence. Its lines keep their numbers, for errors."""
    opening = None if text.lstrip().startswith("{") else _FENCE_OPENS.search(text)
    if opening is None:
        return text
    closing = _FENCE_CLOSES.search(text, opening.end())
    if closing and _FENCE_OPENS.search(text, closing.end()):
        raise BadInput(phrase("record.fences"))
    inside = text[opening.end() : closing.start() if closing else None]
    return "\n" * text.count("\n", 0, opening.end()) + inside.rstrip("`~")


def _replay(record: object, games: Mapping[str, GameDefinition]) -> Match:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadInput(phrase("record.foreign", format=FORMAT))
    _read_version(record, "format_version", FORMAT_VERSION)
    game = find_game(games, field_of(record, "game", str, _RECORD))
    rules_version = _read_version(record, "rules_version", game.rules_version)
    seats = field_of(record, "players", list, _RECORD)
    deck = field_of(record, "deck", dict, _RECORD) if game.read_deck else None
    real_dice = bool(optional_field(record, "real_dice", bool, _RECORD))
    setup = game.setup(len(seats), field_of(record, "rules", dict, _RECORD), deck, real_dice, rules_version)
    players = [_read_player(player, seat) for seat, player in enumerate(seats)]
    match = Match(setup, players, _read_luck(record))
    resigned = optional_field(record, "resigned", list, _RECORD) or []
    if not all(type(seat) is int and 0 <= seat < setup.seats for seat in resigned):
        raise BadInput(phrase("record.resigned", last=setup.seats - 1))
    moves = field_of(record, "moves", list, _RECORD)
    resigning = _read_resignations(record, setup.seats, len(moves))
    for number, text in enumerate(moves, 1):
        for seat in resigning.get(number - 1, ()):
            match.resign(seat)
        try:
            _replay_move(match, text)
        except BadInput as error:
            problem = with_names(error.reason, match.names)
            raise BadInput(phrase("record.in_move", number=number, text=quote(text), problem=problem)) from None
    for seat in resigning.get(len(moves), ()):
        match.resign(seat)
    # Since version 2 the moment counts, so a seat for which none is given was in the race until the last move.
    for seat in resigned:
        match.resign(seat, timed=rules_version > 1)
    _check_result(match, optional_field(record, "result", dict, _RECORD))
    return match


def _read_resignations(record: Json, seats: int, moves: int) -> dict[int, list[int]]:
    """The seats that resigned, by the number of moves before that."""
    found: dict[int, list[int]] = {}
    for number, entry in enumerate(optional_field(record, "resignations", list, _RECORD) or [], 1):
        where = phrase("record.resignation", number=number)
        seat, move = field_of(entry, "seat", int, where), field_of(entry, "move", int, where)
        if not (0 <= seat < seats and 0 <= move <= moves):
            raise BadInput(phrase("record.resignation.range", where=where, last=seats - 1, moves=moves))
        if any(seat in earlier for earlier in found.values()):
            raise BadInput(phrase("record.resignation.twice", where=where, number=seat))
        found.setdefault(move, []).append(seat)
    return found


def _read_version(record: Json, name: str, newest: int) -> int:
    version: int = field_of(record, name, int, _RECORD)
    if version > newest:
        raise BadInput(phrase("record.newer", field=name, text=quote(version), newest=newest))
    if version < 1:
        raise BadInput(phrase("record.version", field=name, text=quote(version)))
    return version


def _read_player(player: Json, seat: int) -> Player:
    where = phrase("record.player", number=seat)
    name = field_of(player, "name", str, where)
    try:
        name = stored_name(name)
    except BadInput as error:
        raise BadInput(phrase("json.within", where=where, problem=error.reason)) from None
    return Player(name, _read_label(player, "bot", where), _read_label(player, "character", where))


def _read_label(player: Json, name: str, where: Phrase) -> str | None:
    """Any printable word will do, since a later release may have more bots and characters."""
    label: str | None = optional_field(player, name, str, where)
    if label is not None and not (label.isprintable() and len(label) <= MAX_NAME_LENGTH):
        raise BadInput(phrase("record.label", where=where, field=name, limit=MAX_NAME_LENGTH))
    return label


def _read_luck(record: Json) -> Luck | None:
    data = optional_field(record, "luck", dict, _RECORD)
    if data is None:
        return None
    where = phrase("record.luck")
    seed, contributions = field_of(data, "seed", str, where), field_of(data, "contributions", list, where)
    if not all(isinstance(text, str) and text.isascii() for text in [seed, *contributions]):
        raise BadInput(phrase("record.luck.not_ascii", where=where))
    if len(":".join([seed, *contributions])) > MAX_LUCK_LENGTH:
        raise BadInput(phrase("record.luck.long", where=where, limit=MAX_LUCK_LENGTH))
    luck = Luck(seed, tuple(contributions))
    if luck.commitment != field_of(data, "commitment", str, where):
        raise BadInput(phrase("record.luck.mismatch", where=where))
    return luck


def _replay_move(match: Match, text: object) -> None:
    if not isinstance(text, str):
        raise BadInput(phrase("record.move_not_text"))
    state = match.state
    move = state.read_move(text)
    if match.luck and state.actor == CHANCE:
        due = match.luck.outcome(state, match.drawn)
        if move != due:
            raise BadInput(phrase("record.luck.due", text=repr(state.outcome_text(due))))
    match.push(move)


def _check_result(match: Match, stated: Json | None) -> None:
    if stated is None:
        return
    if stated.get("over") and not match.state.over:
        raise BadInput(phrase("record.cut_off", number=len(match.moves)))
    for name, value in result_of(match).items():
        if stated.get(name, value) != value:
            raise BadInput(phrase("record.result", field=name, text=quote(stated[name]), actual=str(value)))
