"""Bots' pauses and the turn clock: when nobody watches, across a restart, and when someone sets the date."""

import asyncio

import pytest

from burgernight.core.bot import SECONDS_A_TURN
from burgernight.tables.seats import WantedSeat
from burgernight.tables.services import Attention, BotAnswer, NotReady, sleep
from tests.tables.room import ANN, EASY, of_seats

EXPERT_FIRST = [WantedSeat(bot="expert"), ANN]


def timed_out(table):
    """From the store, since a look would load the table."""
    return [entry["seat"] for entry in table.entries() if entry.get("clock")]


def test_a_bot_waits_for_people_to_follow(room, game):
    table = room.new_table(game, [EASY, ANN], options={"pace": 2})
    room.wait(2.9)
    assert len(table.entries()) == 1
    room.wait(0.2)
    assert len(table.entries()) == 2


def test_the_turn_clock_brings_in_a_bot_but_never_for_the_last_person(room, game):
    table = room.new_table(game)
    assert table.look()["seconds_left"] is None
    assert table.by(0).set_options({"turn_clock": 40})["seconds_left"] == 40
    room.wait(39)
    assert (table.look()["seconds_left"], timed_out(table)) == (1, [])
    room.wait(60)
    seen = table.look()
    assert (seen["actor"], of_seats(seen, "standing_in"), seen["seconds_left"]) == (1, [True, False], None)
    assert "table.clock" in table.story()


def test_a_stand_in_of_ones_own_does_not_refill_the_clock(room):
    table = room.new_table("dice", options={"turn_clock": 60, "pace": 5})
    room.wait(3)
    table.by(0).stand_in(0, True)
    assert table.by(0).stand_in(0, False)["seconds_left"] == 57


def test_someone_who_comes_back_after_the_clock_ran_out_gets_it_again_once(room):
    table = room.new_table("cards", options={"turn_clock": 2, "pace": 5})
    room.wait(2)
    assert table.by(0).stand_in(0, False)["seconds_left"] == 2
    room.wait(2)
    assert table.by(0).stand_in(0, False)["seconds_left"] == 0


def test_a_clock_runs_out_at_a_table_that_was_pushed_out_of_memory(room):
    room.restart(tables_in_memory=1)
    table = room.new_table("dice", options={"turn_clock": 20})
    room.new_table("dice")
    assert table.id not in room.registry.tables
    room.wait(20)
    assert (timed_out(table), table.entries()[-1]["bot"]) == ([0], True)


def test_an_idle_table_is_let_go_and_coming_back_does_not_refill_its_clock(room):
    room.restart(idle_seconds=5)
    table = room.new_table("dice", options={"turn_clock": 60})
    room.wait(7)
    assert not room.registry.tables
    assert table.look()["seconds_left"] == 53


def test_after_a_restart_players_get_half_a_minute_to_come_back(room):
    table = room.new_table("dice", options={"turn_clock": 60})
    room.wait(50)
    room.restart()
    room.do(room.registry.resume, table.id)
    room.wait(29)
    assert not timed_out(table)
    room.wait(1)
    assert timed_out(table) == [0]


@pytest.mark.parametrize(("change", "restart"), [(-3600, False), (3600, False), (-3600, True)])
def test_setting_the_date_moves_no_clock_and_holds_up_no_bot(room, change, restart):
    clocked = room.new_table("dice", options={"turn_clock": 600})
    with_a_bot = room.new_table("dice", [EASY, ANN], options={"pace": 0.1})
    room.clock.date_at_zero += change
    if restart:
        room.restart()
    assert (clocked.look()["seconds_left"], with_a_bot.look()["actor"]) == (600, 0)
    room.wait(20)
    assert (clocked.look()["seconds_left"], with_a_bot.look()["actor"]) == (580, 1)


def test_a_bots_time_includes_its_wait(room):
    budgets = []

    async def bot_move(setup, bot, view, attention):
        budgets.append(bot.seconds)
        await sleep(room.clock, 0.5 if len(budgets) == 1 else 600)
        return BotAnswer(view.legal_actions[0], bot, 0.0)

    room.slow_work.bot_move = bot_move
    table = room.new_table("cards", EXPERT_FIRST)
    room.wait(SECONDS_A_TURN)
    assert table.look()["view"]["turn"] == 1
    assert budgets == [SECONDS_A_TURN, SECONDS_A_TURN - 0.5], "the rest of the turn joined no queue"


def test_a_seated_look_moves_a_bot_to_the_front(room):
    asked = []

    async def bot_move(setup, bot, view, attention):
        asked.append((attention, answer := asyncio.get_running_loop().create_future()))
        return BotAnswer(await answer, bot, 0.0)

    room.slow_work.bot_move = bot_move
    table = room.new_table("cards", EXPERT_FIRST, options={"pace": 5})
    room.restart()
    asked.clear()
    room.do(room.registry.get, table.id)
    room.wait(10)
    table.look(1)
    assert [attention for attention, _ in asked] == [Attention.NOBODY, Attention.WAITING]
    assert asked[0][1].cancelled()


def test_a_table_shows_how_far_its_bots_solve_has_got(room):
    async def bot_move(setup, bot, view, attention):
        await sleep(room.clock, 1)
        if room.clock.now() < 4:
            raise NotReady(room.clock.now() / 4, queued=False)
        return BotAnswer(view.legal_actions[0], bot, 0.0)

    room.slow_work.bot_move = bot_move
    table = room.new_table("dice", EXPERT_FIRST)
    room.wait(2)
    assert (table.look()["solving"], len(table.entries())) == (0.5, 1)
    room.wait(2)
    assert (table.look()["solving"], len(table.entries())) == (None, 2)
