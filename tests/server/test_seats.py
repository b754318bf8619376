"""Seats during a game, over HTTP and live connections: stand-ins, lost tokens, undo and rematches."""

from functools import partial

from tests.server.players import (
    THREE,
    Live,
    at_once,
    join,
    keys_of,
    let_bots_finish,
    ok,
    on_sqlite,
    play,
    refusal,
    stand_in,
    turn,
)
from tests.server.positions import table_after, ways_into_each_phase
from tests.serving import TableClient, wait_until


def story(table):
    return keys_of(table.look(since=0)["events"])


def test_a_bot_stands_in_only_for_someone_away_who_can_take_the_seat_back(server, game):
    table = server.new_table(game)
    with Live(table, 0):
        assert refusal(stand_in(table, 0, by=1)) == "409 not_away"
    assert refusal(stand_in(table, 0, by=None)) == "401 no_token"
    wait_until(lambda: stand_in(table, 0, by=1).is_success)
    assert turn(table)["actor"] == 1
    assert refusal(stand_in(table, 0, by=1, on=False)) == "403 not_your_seat"
    assert not ok(stand_in(table, 0, by=0, on=False))["seats"][0]["standing_in"]
    assert not play(table, until=lambda seen: seen["actor"] == 0)["over"]
    assert [key for key in story(table) if key.startswith("table.")] == ["table.stand_in", "table.back"]


def test_the_host_hands_a_lost_seat_back(server, game):
    table = server.new_table(game, THREE)
    before = play(table, until=lambda seen: seen["actor"] == 1)
    assert refusal(table.request("POST", "/seats/1/token", 2)) == "403 not_host"
    with Live(table, 2):
        assert refusal(table.request("POST", "/seats/2/token", 0)) == "409 not_away"
    found = TableClient(server, table.id, [ok(table.request("POST", "/seats/1/token", 0))["token"]])
    assert (found.look(0)["view"], found.look(0)["actions"]) == (before["view"], before["actions"])
    assert refusal(table.act(1, before["step"], before["actions"][0])) == "401 unknown_token"
    with Live(table, 1) as old_phone:
        assert (old_phone.first["mine"], old_phone.first["view"]) == ([], table.look()["view"])
    assert story(table)[-1] == "table.new_link"


def test_one_device_holds_several_seats_and_sees_through_the_one_to_act(server, game):
    table = server.new_table(game, THREE)
    with Live(table, 0, 1) as device:
        for actor, eyes in [(0, 0), (1, 1), (2, None)]:
            seen = device.reach(play(table, until=lambda seen, actor=actor: seen["actor"] == actor))
            assert (seen["mine"], seen["seat"]) == ([0, 1], eyes)
            assert (seen["view"], seen["actions"]) == (table.look(eyes)["view"], table.look(eyes)["actions"])
        assert device.events == table.look(since=0)["events"]


def test_undo_takes_back_a_move_of_ones_own_turn_and_the_step_still_grows(server, game):
    phase = {"dice": "choice", "cards": "steal"}[game]
    table = table_after(server, game, *ways_into_each_phase(game)[phase])
    after = play(table, until=lambda seen: seen["can_undo"] and seen["view"].get("task") in (None, "main"))
    seat, undo = after["actor"], partial(table.request, "POST", "/undo")
    assert refusal(undo((seat + 1) % 3, json={"step": after["step"]})) == "403 not_your_turn"
    undone = ok(undo(seat, json={"step": after["step"]}))
    assert undone["step"] == after["step"] + 1
    assert undone["view"] != after["view"]
    assert refusal(undo(seat, json={"step": after["step"]})) == "409 stale"
    while undone["can_undo"]:
        undone = ok(undo(seat, json={"step": undone["step"]}))
    assert refusal(undo(seat, json={"step": undone["step"]})) == "422 move.no_undo"
    assert undone["view"]["turn"] == after["view"]["turn"]


def test_a_rematch_keeps_the_table_and_has_new_luck(server, game):
    table = server.new_table(game, [{"name": "Ann"}, {}, {"bot": "easy"}])
    join(table, "Bo")
    ok(table.request("POST", "/start", 0))
    assert refusal(table.request("POST", "/rematch", 0)) == "409 status.playing"
    end = let_bots_finish(table)
    assert refusal(table.request("POST", "/rematch")) == "401 no_token"
    with Live(table) as television:
        answers = at_once(*[partial(table.request, "POST", "/rematch", 1)] * 3)
        (new_id,) = {ok(answer)["id"] for answer in answers}
        television.until(lambda seen: seen["rematch"] == new_id)
    again = TableClient(server, new_id, table.tokens).look(1)
    assert (again["game_number"], again["mine"], again["actor"], again["host"]) == (2, [0], 0, 2)
    assert [seat["standing_in"] for seat in again["seats"]] == [False, False, True], "Bo asked, and Ann is still away"
    assert [seat["wins"] for seat in again["seats"]] == [end["seats"][seat]["wins"] for seat in (1, 2, 0)]
    assert again["commitment"] != end["commitment"]


@on_sqlite
def test_joining_and_changing_device_can_be_asked_for_twice(server):
    table = server.new_table("dice", [{"name": "Ann"}, {}, {}])
    old, new = "a" * 32, "b" * 32
    joining = partial(table.request, "POST", "/join", json={"name": "Bo", "token": old})
    assert ok(joining()) == ok(joining()) == {"token": old}
    assert len(ok(table.request("POST", "/start", 0))["seats"]) == 2
    assert ok(joining()) == {"token": old}
    bo = TableClient(server, table.id, [old, new, f"{old},{new}"])
    assert refusal(bo.request("PUT", "/seats/0/token", 0, json={"token": new})) == "403 not_your_seat"
    assert refusal(bo.request("PUT", "/seats/1/token", 0, json={"token": table.tokens[0]})) == "409 token_in_use"
    for _ in range(2):
        ok(bo.request("PUT", "/seats/1/token", 2, json={"token": new}))
    assert (bo.look(1)["mine"], refusal(bo.request("GET", seat=0))) == ([1], "401 unknown_token")
    assert story(table) == ["table.new_device"]
