"""Bringing a served table to a position worth looking at, over HTTP."""

import random

from tests.serving import wait_until


def play_until(table, wanted, seed=1, choices=None):
    """The acting seat's snapshot once `wanted` holds for it, or None if the game ends first."""
    whim = random.Random(seed)
    while True:
        public = wait_until(lambda: _waiting_for_a_person(table), 60)
        if public["over"]:
            return None
        snapshot = table.look(public["actor"])
        if wanted(snapshot):
            return snapshot
        answer = table.act(snapshot["seat"], snapshot["step"], whim.choice((choices or _sensible)(snapshot)))
        assert answer.status_code == 200, answer.text


def table_where(server, game, wanted, seats=({"name": "Ann"}, {"name": "Bo"}), **more):
    """A served table's luck cannot be chosen, so this plays games until one gets there."""
    for seed in range(60):
        table = server.new_table(game, seats, **more)
        if snapshot := play_until(table, wanted, seed):
            return table, snapshot
    raise AssertionError("no game reached the position")


def finished_table(server, game, seats=({"name": "Ann"}, {"name": "Bo"}), table=None, **more):
    table = table or server.new_table(game, seats, **more)
    play_until(table, lambda _: False)
    return table


def _waiting_for_a_person(table):
    public = table.look()
    return public if public["over"] or table.tokens[public["actor"]] else None


def _sensible(snapshot):
    actions = snapshot["actions"]
    if "stop" in actions:
        return ["stop" if snapshot["view"]["points"] >= 7 else "roll"]
    for beginnings in ("fulfil", ("draw 1", "draw 2", "draw 3"), ("move", "end"), "reserve"):
        if fitting := [action for action in actions if action.startswith(beginnings)]:
            return fitting
    return actions
