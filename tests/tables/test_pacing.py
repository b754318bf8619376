"""How bots share the time between a person's turns."""

import random
from itertools import pairwise

import pytest

from burgernight.tables import keys
from burgernight.tables.seats import WantedSeat
from burgernight.tables.services import BotAnswer, sleep
from tests.tables.room import ANN, EASY

SLOW = WantedSeat(bot="expert")


@pytest.fixture(autouse=True)
def fixed_luck(monkeypatch):
    rng = random.Random(0)
    monkeypatch.setattr(keys, "new_seed", lambda: rng.randbytes(32).hex())
    monkeypatch.setattr("secrets.randbits", rng.getrandbits)


def play(room, table, rounds):
    """Ann's moves take no time. Gives the entries, until she has waited that often."""
    table.connect(0)
    while rounds and not (seen := table.by(0).look(since=None))["over"]:
        if seen["actions"]:
            rounds -= table.by(0).act(seen["step"], seen["actions"][-1], since=None)["actor"] != 0
        else:
            room.wait(3)
    room.wait(60)
    return table.entries()[1:]


def waits(entries):
    found, began = [], 0.0
    for entry, following in pairwise([*entries, {"bot": False}]):
        if not entry["bot"]:
            began = entry["at"]
        elif not following["bot"]:
            found.append(entry["at"] - began)
    return found


def think_for(room, seconds_a_move):
    async def bot_move(setup, bot, view, attention):
        await sleep(room.clock, seconds_a_move)
        return BotAnswer(setup.game.bot("normal", bot.rng).choose(view), bot, seconds_a_move)

    room.slow_work.bot_move = bot_move


@pytest.mark.parametrize("thinking", [0, 0.09])
def test_four_bots_keep_a_person_under_twelve_seconds(room, game, thinking):
    think_for(room, thinking)
    found = waits(play(room, room.new_table(game, [ANN, *[SLOW] * 4], options={"pace": 1}), rounds=3))
    assert len(found) == 3
    assert 5 < min(found) <= max(found) < 12


def test_a_bot_thinks_while_the_last_move_is_shown(room):
    think_for(room, 0.8)
    table = room.new_table("cards", [SLOW, ANN], options={"pace": 1})
    room.wait(1.51)
    assert table.entries()[1]["at"] - table.entries()[0]["at"] == pytest.approx(1.5)


def test_a_move_that_was_thought_out_is_dropped_if_its_player_comes_back(room):
    table = room.new_table("dice", options={"pace": 1})
    table.by(0).stand_in(0, True)
    room.wait(1)
    table.by(0).stand_in(0, False)
    room.wait(10)
    assert [entry["kind"] for entry in table.entries()] == ["open", "stand_in", "stand_in"]


@pytest.mark.parametrize(("bots", "hurried"), [(1, False), (4, True)])
def test_pages_are_told_to_hurry_only_at_a_full_table(room, bots, hurried):
    table = room.new_table("dice", [*[EASY] * bots, ANN], options={"pace": 1})
    room.wait(1.5)
    assert table.entries()[-1]["bot"]
    assert (table.look(bots).get("haste", 1) > 2) == hurried


def test_what_touches_the_person_gets_a_second_and_no_pause_is_too_short_to_see(room):
    pauses, after_touching = [], []
    while not after_touching:
        table = room.new_table("cards", [ANN, *[WantedSeat(bot="random")] * 4], options={"pace": 1})
        entries = play(room, table, rounds=5)
        touching = {event["at_move"] for event in table.look()["events"] if event.get("other") == 0}
        move = len(table.entries()[0]["moves"])
        for entry, following in pairwise(entries):
            if entry["bot"] and following["bot"]:
                (after_touching if move in touching else pauses).append(round(following["at"] - entry["at"], 3))
            move += len(entry["moves"])
    assert min(after_touching) >= 0.9
    assert min(pauses) == 0
    assert min(filter(None, pauses)) >= 0.4
