"""All that a caller is ever sent about a table, built from a list of what is allowed."""

from typing import NamedTuple

from burgernight.core.match import Match
from burgernight.core.text import phrase
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import NOBODY, TokenHashes
from burgernight.tables.shapes import ResultJson, ScriptLine, Snapshot, ToldEvent


class RightNow(NamedTuple):
    """What a snapshot shows that is not in the table's entries."""

    date: float = 0.0
    present: TokenHashes = NOBODY
    solving: float | None = None
    queued: bool = False
    seconds_left: float | None = None


def snapshot(table: HostedTable, caller: TokenHashes, since: int | None, now: RightNow) -> Snapshot:
    """`since` is the number of the last event that the caller has, and None asks for no events."""
    mine = table.seats_of(caller)
    actor, match = table.actor, table.match
    only_seat = mine[0] if len(mine) == 1 else None
    # A device with several seats looks through the one that is to act.
    seat = actor if actor in mine else only_seat
    over = match is not None and match.state.over
    wins = table.wins()
    answer: Snapshot = {
        "id": table.id,
        "game": table.game.name,
        "version": table.version,
        "step": table.step,
        "status": table.status,
        "over": over,
        "actor": actor,
        "seat": seat,
        "mine": mine,
        "host": table.host,
        "absent_host": table.absent_host,
        "seats": [
            {
                "name": each.name,
                "character": each.character,
                "bot": each.bot,
                "present": each.token_hash in now.present,
                "standing_in": each.standing_in,
                "resigned": each.resigned,
                "wins": wins.get(each.name or "", 0),
            }
            for each in table.seats
        ],
        "rules": table.rules,
        "options": table.options,
        "online": table.online,
        "game_number": table.game_number,
        "code": table.code if now.date < table.code_expires else None,
        "commitment": table.luck.commitment if table.has_checkable_luck else None,
        "real_dice": table.real_dice,
        "first_game": table.first_game,
        "rematch": table.rematch,
        "rematch_by": table.rematch_by,
        "actions": [],
        "refusals": {},
        "can_undo": False,
        "can_review": match is not None and over and table.game.can_review(match),
        "view": {},
        "result": None,
        "events": [],
        "last_event": len(table.events),
        "solving": now.solving,
        "queued": now.queued,
        "seconds_left": now.seconds_left,
    }
    if table.look:
        answer["own_look"] = True
    if table.game.has_own_names and table.game.has_own_names(table.deck):
        answer["own_names"] = True
    if match is None:
        return answer
    answer["view"] = match.state.view(seat).to_json()
    if since is not None:
        # On a shared screen the log is for everyone's eyes.
        answer["events"] = _events(table, match, since, only_seat)
    if seat is not None and seat == actor and not table.seats[seat].resigned:
        _add_choices(answer, match)
    if table.real_dice and table.game.companion:
        answer["turns"] = table.game.companion.turns(match)
        entered = any(not table.seats[turn["seat"]].bot for turn in answer["turns"])
        answer["can_undo"] = bool(mine) and (entered or bool(table.corrections))
    if table.script:
        _add_lesson(answer, table, table.script, len(match.moves))
    if table.retry:
        move = table.moves_taken_over
        answer["retry"] = {"move": move, "at_start": len(match.moves) == move, "lesson": table.retry["lesson"]}
    if over:
        answer["result"] = result_json(match)
    return answer


def result_json(match: Match) -> ResultJson:
    standings = [match.state.standing(seat) for seat in range(match.state.seats)]
    return {"scores": match.state.scores(), "standings": standings, "winners": match.winners()}


def _events(table: HostedTable, match: Match, since: int, reader: int | None) -> list[ToldEvent]:
    numbered = enumerate(table.events[since:], since + 1)
    return [event.describe(match.state, reader) | {"n": number} for number, event in numbered]


def _add_choices(answer: Snapshot, match: Match) -> None:
    state = match.state
    legal = state.legal_actions()
    refused = [action for action in state.tempting_actions() if action not in legal]
    answer["actions"] = [state.action_text(action) for action in legal]
    answer["refusals"] = {state.action_text(action): state.objection(action) for action in refused}
    answer["can_undo"] = match.can_undo()


def _add_lesson(answer: Snapshot, table: HostedTable, script: list[ScriptLine], played: int) -> None:
    """The one move that is allowed, and what the learner is told about it."""
    says = [say for _, say in script]
    say = says[played] if played < len(script) else None
    answer["lesson"] = {
        "say": phrase(f"lesson.{table.game.name}.{say}") if say else None,
        "done": sum(map(bool, says[:played])),
        "of": sum(map(bool, says)),
    }
    held_back = [action for action in answer["actions"] if action != table.scripted_move()]
    answer["actions"] = [action for action in answer["actions"] if action not in held_back]
    answer["refusals"] |= dict.fromkeys(held_back, phrase("lesson.not_yet"))
    answer["can_undo"] = False
