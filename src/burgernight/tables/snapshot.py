"""All that leaves the server about a table, built for one holder of tokens from a list of what is allowed."""

import time
from collections.abc import Container
from typing import Any

from burgernight.core.match import Match
from burgernight.core.text import Json, Phrase, phrase
from burgernight.tables.hosted import HostedTable
from burgernight.tables.keys import TokenHashes


def snapshot(table: HostedTable, holder: TokenHashes, since: int | None, present: Container[str]) -> Json:
    """`since` is the number of the last event that the reader has, and None asks for no events."""
    mine = table.seats_of(holder)
    actor, match = table.actor, table.match
    # A device with several seats looks through the one that is to act.
    seat = actor if actor in mine else mine[0] if len(mine) == 1 else None
    over = match is not None and match.state.over
    wins = table.wins()
    answer: Json = {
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
                "present": each.token_hash in present,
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
        "code": table.code if time.time() < table.code_expires else None,
        "commitment": None if table.real_dice or table.script else table.luck.commitment,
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
    }
    if match is None:
        return answer
    answer["view"] = match.state.view(seat).to_json()
    if since is not None:
        # On a shared screen the log is for everyone's eyes.
        answer["events"] = _events(table, match, since, mine[0] if len(mine) == 1 else None)
    if seat is not None and seat == actor and not table.seats[seat].resigned:
        answer.update(_choices(match))
    if table.real_dice and table.game.companion:
        answer["turns"] = table.game.companion.turns(match)
        entered = any(not table.seats[turn["seat"]].bot for turn in answer["turns"])
        answer["can_undo"] = bool(mine) and (entered or bool(table.corrections))
    if table.script:
        answer.update(_lesson(table, table.script, len(match.moves), answer))
    if over:
        answer["result"] = result_json(match)
    return answer


def result_json(match: Match) -> Json:
    standings = [match.state.standing(seat) for seat in range(match.state.seats)]
    return {"scores": match.state.scores(), "standings": standings, "winners": match.winners()}


def _events(table: HostedTable, match: Match, since: int, reader: int | None) -> list[Phrase]:
    return [
        event.describe(match.state, reader) | {"n": number}
        for number, event in enumerate(table.events[since:], since + 1)
    ]


def _lesson(table: HostedTable, script: list[Any], played: int, answer: Json) -> Json:
    """The one move that is allowed, and what the learner is told about it."""
    says = [say for _, say in script if say]
    done = sum(say is not None for _, say in script[:played])
    say = script[played][1] if played < len(script) else None
    held_back = [action for action in answer["actions"] if action != table.scripted_move()]
    return {
        "lesson": {"say": say and phrase(f"lesson.{table.game.name}.{say}"), "done": done, "of": len(says)},
        "actions": [action for action in answer["actions"] if action not in held_back],
        "refusals": answer["refusals"] | dict.fromkeys(held_back, phrase("lesson.not_yet")),
        "can_undo": False,
    }


def _choices(match: Match) -> Json:
    state = match.state
    legal = state.legal_actions()
    refused = [action for action in state.tempting_actions() if action not in legal]
    return {
        "actions": [state.action_text(action) for action in legal],
        "refusals": {state.action_text(action): state.objection(action) for action in refused},
        "can_undo": match.can_undo(),
    }
