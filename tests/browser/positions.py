"""Bringing a table to a position worth looking at, by its routes."""

import random

from tests.serving import wait_until


def play_until(table, wanted, seed=1, choices=None):
    """The acting seat's snapshot once `wanted` holds for it, or None if the game ends first."""
    whim = random.Random(seed)
    snapshot = table.look()
    while True:
        if not _waits_for_a_person(table, snapshot):
            snapshot = wait_until(lambda: _waits_for_a_person(table, table.look()), 60)
        if snapshot["over"]:
            return None
        if snapshot["seat"] != snapshot["actor"]:
            snapshot = table.look(snapshot["actor"])
        if wanted(snapshot):
            return snapshot
        answer = table.act(snapshot["seat"], snapshot["step"], whim.choice((choices or _sensible)(snapshot)))
        assert answer.status_code == 200, answer.text
        snapshot = answer.json()


def table_where(host, game, wanted, seats=({"name": "Ann"}, {"name": "Bo"}), **more):
    """A table's luck cannot be chosen, so this plays games until one gets there."""
    for seed in range(60):
        table = host.new_table(game, seats, **more)
        if snapshot := play_until(table, wanted, seed):
            return table, snapshot
    raise AssertionError("no game reached the position")


def finished_table(host, game, seats=({"name": "Ann"}, {"name": "Bo"}), table=None, **more):
    table = table or host.new_table(game, seats, **more)
    play_until(table, lambda _: False)
    return table


def _waits_for_a_person(table, snapshot):
    return snapshot if snapshot["over"] or table.tokens[snapshot["actor"]] else None


def _sensible(snapshot):
    actions = snapshot["actions"]
    if "stop" in actions:
        return ["stop" if snapshot["view"]["points"] >= 7 else "roll"]
    for beginnings in ("fulfil", ("draw 1", "draw 2", "draw 3"), ("move", "end"), "reserve"):
        if fitting := [action for action in actions if action.startswith(beginnings)]:
            return fitting
    return actions
