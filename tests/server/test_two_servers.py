"""Several server processes on one database."""

from functools import partial

import pytest

from tests.server.players import (
    Live,
    at_once,
    join,
    let_bots_finish,
    ok,
    on_postgres,
    on_sqlite,
    play,
    present,
    refusal,
    stand_in,
    through,
    turn,
)


@pytest.fixture
def pair(start_server):
    first = start_server(silence_seconds=6)
    return first, start_server(database=first.database, silence_seconds=6)


@on_postgres
def test_two_servers_share_a_table_and_one_is_killed(pair, game):
    doomed, survivor = pair
    here = doomed.new_table(game, [{"name": "Ann"}, {}])
    there = through(survivor, here)
    assert ok(survivor.http.get(f"/api/codes/{here.look()['code']}"))["id"] == here.id
    with Live(here, 0) as ann:
        join(there, "Bo")
        with Live(there, 1) as bo:
            for live in (ann, bo):
                live.until(lambda seen: present(seen) == [True, True])
            ok(here.request("POST", "/start", 0))
            assert refusal(stand_in(there, 0, by=1)) == "409 not_away"
            ok(here.request("POST", "/reactions", 0, json={"reaction": "wow"}))
            assert bo.next("reaction")["seat"] == 0
            for _ in range(4):
                bo.reach(play(here, 2))
                last = ann.reach(play(there, 2))
            doomed.kill()
            assert bo.until(lambda seen: present(seen) == [False, True])["step"] == last["step"]
            with Live(there, 0, since=last["last_event"]) as ann_again:
                end = ann_again.reach(let_bots_finish(there))
            assert bo.reach(end)["result"] == end["result"]
    assert ann.events + ann_again.events == there.look(0, since=0)["events"]


@on_postgres
def test_one_action_sent_to_both_servers_happens_once(pair, game):
    here = pair[0].new_table(game)
    tables = [here, through(pair[1], here)]
    for number in range(15):
        seen = turn(tables[number % 2])
        answers = at_once(*(partial(each.act, seen["actor"], seen["step"], seen["actions"][0]) for each in tables))
        assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert len(pair[0].database.entries(here.id)) == 16


@on_postgres
def test_each_bot_move_is_made_once_and_bots_outlive_a_server(pair, game, run):
    here = pair[0].new_table(game)
    there = through(pair[1], here)
    with Live(here), Live(there) as television:
        ok(stand_in(here, 1, by=1))
        ok(stand_in(here, 0, by=0))
        television.until(lambda seen: seen["version"] > 25)
        pair[0].kill()
        end = television.until(lambda seen: seen["over"])
    record = there.request("GET", "/record")
    stored = [move for entry in pair[1].database.entries(here.id) for move in entry.get("moves", [])]
    assert stored == record.json()["moves"] and len(stored) == end["step"]
    assert run("replay", "-", "--json", stdin=record.text).json()["luck"]["verified"]


@on_postgres
def test_servers_hear_each_other_again_after_the_database_restarts(pair, postgres):
    here = pair[0].new_table("dice")
    with Live(through(pair[1], here)) as television:
        postgres.crash()
        postgres.start()
        television.reach(play(here, 1))
        with Live(here, 0):
            television.until(lambda seen: present(seen)[0])
        television.reach(play(here, 1))


@on_sqlite
def test_a_second_server_on_one_sqlite_file_does_no_harm(pair):
    here = pair[0].new_table("dice")
    there = through(pair[1], here)
    with Live(there) as television:
        assert television.reach(play(here, 3))["view"] == here.look()["view"]
    assert play(there, 3) == turn(here)


@on_postgres
def test_without_the_database_a_server_that_may_be_behind_shows_no_older_step(pair, postgres):
    here = pair[0].new_table("dice")
    there = through(pair[1], here)
    with Live(there) as television:
        seen = television.reach(play(here, 1))
    postgres.crash()
    try:
        assert refusal(there.request("GET")) == "503 no_database"
        assert refusal(there.act(seen["actor"], seen["step"] + 2, "roll")) == "503 no_database"
        with Live(there) as refused:
            assert refused.first["status"] == 503
    finally:
        postgres.start()
    assert there.look()["step"] == seen["step"]
