"""All that leaves the server about a table, built for one holder of tokens from a list of what is allowed."""

import time
from collections.abc import Container

from burgernight.core.match import Match
from burgernight.core.text import Json, Phrase
from burgernight.server.keys import Holder
from burgernight.server.table import Table


def snapshot(table: Table, holder: Holder, since: int | None, present: Container[str], deadline: float | None) -> Json:
    """`since` is the number of the last event that the reader has, and None asks for no events."""
    mine = table.seats_of(holder)
    actor, match = table.actor, table.match
    # A device with several seats looks through the one that is to act.
    seat = actor if actor in mine else mine[0] if len(mine) == 1 else None
    over = match is not None and match.state.over
    winners = match.winners() if match and over else []
    now = time.time()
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
        "seats": [
            {
                "name": each.name,
                "character": each.character,
                "bot": each.bot,
                "present": each.token_hash in present,
                "standing_in": each.standing_in,
                "resigned": each.resigned,
                "wins": each.wins + (number in winners),
            }
            for number, each in enumerate(table.seats)
        ],
        "rules": table.rules,
        "options": table.options,
        "online": table.online,
        "game_number": table.game_number,
        "code": table.code if now < table.code_expires else None,
        "commitment": table.luck.commitment,
        "seconds_left": None if deadline is None else max(0.0, round(deadline - now, 1)),
        "rematch": table.rematch,
        "actions": [],
        "refusals": {},
        "can_undo": False,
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
    if over:
        standings = [match.state.standing(number) for number in range(len(table.seats))]
        answer["result"] = {"scores": match.state.scores(), "standings": standings, "winners": winners}
    return answer


def _events(table: Table, match: Match, since: int, reader: int | None) -> list[Phrase]:
    return [
        {**(event if isinstance(event, dict) else match.state.describe(event, reader)), "n": number}
        for number, event in enumerate(table.events[since:], since + 1)
    ]


def _choices(match: Match) -> Json:
    state = match.state
    legal = state.legal_actions()
    refused = [action for action in state.tempting_actions() if action not in legal]
    return {
        "actions": [state.action_text(action) for action in legal],
        "refusals": {state.action_text(action): state.objection(action) for action in refused},
        "can_undo": match.can_undo(),
    }
