"""Open seats, short codes and the host."""

import json

from burgernight.core.record import parse_record
from burgernight.games import GAMES
from tests.tables.room import ANN, CY, EASY, OPEN, of_seats, refusal


def test_what_the_lobby_refuses_changes_nothing(room, game):
    table = room.new_table(game, [ANN, OPEN, OPEN])
    assert refusal(table.by(0).start) == "422 setup.seats"
    table.join("Bo")
    before = table.look()
    for seats, why in [([1], "403 not_host"), ([], "401 no_token")]:
        device = table.by(*seats)
        for request in [
            (device.start,),
            (device.add_seat, OPEN),
            (device.change_seat, 0, OPEN),
            (device.change_seat, 1, EASY),
            (device.remove_seat, 0),
            (device.reorder, [1, 0, 2]),
            (device.set_options, {"turn_clock": 5}),
            (table.close, *seats),
        ]:
            assert refusal(*request) == why
    assert refusal(table.join, "ANN") == "422 name.taken"
    assert refusal(table.by(0).reorder, [0, 0, 1]) == "422 order"
    assert refusal(table.by(0).remove_seat, -1) == "422 no_seat"
    assert refusal(table.by(0).change_seat, 2, CY) == "422 people_join"
    assert table.look() == before


def test_the_role_of_host_passes_on_when_the_host_leaves_the_lobby(room, game):
    table = room.new_table(game, [OPEN] * 3)
    assert table.look()["host"] is None
    table.join("Ann")
    table.join("Bo")
    assert table.look()["host"] == 0
    left = table.by(0).change_seat(0, OPEN)
    assert (left["host"], left["mine"]) == (1, [])
    table.join("Cy")
    assert table.by(1).start()["status"] == "playing"


def test_the_role_of_host_is_lent_to_someone_present_while_the_host_is_away(room):
    table = room.new_table("dice", [ANN, OPEN, OPEN])
    table.join("Bo")
    table.join("Cy")
    table.connect(2)
    room.wait(59)
    assert table.look()["host"] == 0
    room.wait(1)
    assert refusal(table.by(0).start) == "403 not_host"
    seen = table.by(2).reorder([1, 2, 0])
    assert (seen["host"], seen["absent_host"]) == (1, 2)
    table.connect(0)
    seen = table.by(0).start()
    assert (seen["host"], seen["absent_host"], of_seats(seen, "present")) == (2, None, [False, True, True])


def test_a_code_is_found_however_it_is_typed_until_it_expires(room):
    room.restart(code_seconds=5)
    table = room.new_table("dice", [ANN, OPEN])
    code = table.look()["code"]
    assert room.do(room.tables.find_by_code, f"{code[:3]}- {code[3:]}".lower()) == table.id
    room.wait(5)
    assert (table.look()["code"], refusal(room.do, room.tables.find_by_code, code)) == (None, "404 no_code")
    assert table.join("Bo") == 1


def test_endless_joining_and_leaving_cannot_spoil_the_record(room):
    table = room.new_table("dice", [ANN, OPEN])
    for _ in range(70):
        table.join("Bo", luck="x" * 64)
        table.by(1).change_seat(1, OPEN)
    table.join("Bo")
    table.by(0).start("last")
    table.let_bots_finish()
    _, record = table.by().record_file()
    assert json.loads(record)["luck"]["contributions"][-1] == "last"
    assert parse_record(record, GAMES).luck
