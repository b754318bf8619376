"""Seats during a game: stand-ins, resigning and abandoning."""

from tests.tables.room import of_seats, refusal


def test_a_bot_stands_in_only_for_someone_away_who_can_take_the_seat_back(room, game):
    table = room.new_table(game)
    connection = table.connect(0)
    assert refusal(table.by(1).stand_in, 0, True) == "409 not_away"
    table.disconnect(connection)
    assert refusal(table.by().stand_in, 0, True) == "401 no_token"
    table.by(1).stand_in(0, True)
    assert table.look()["actor"] == 1
    assert refusal(table.by(1).stand_in, 0, False) == "403 not_your_seat"
    assert of_seats(table.by(0).stand_in(0, False), "standing_in") == [False, False]
    assert not table.play(until=lambda seen: seen["actor"] == 0)["over"]
    assert [key for key in table.story() if key.startswith("table.")] == ["table.stand_in", "table.back"]


def test_acting_takes_the_seat_back(room, game):
    table = room.new_table(game, options={"pace": 5})
    seen = table.by(0).stand_in(0, True)
    assert of_seats(table.by(0).act(seen["step"], seen["actions"][0]), "standing_in") == [False, False]


def test_someone_connected_who_keeps_everyone_waiting_counts_as_away(room, game):
    table = room.new_table(game)
    table.connect(0)
    room.wait(59)
    assert refusal(table.by(1).stand_in, 0, True) == "409 not_away"
    room.wait(1)
    table.by(1).stand_in(0, True)
    assert table.look()["actor"] == 1


def test_a_resigned_seat_is_finished_by_a_bot_and_cannot_win(room, game):
    table = room.new_table(game, options={"pace": 5})
    assert refusal(table.by(1).resign, 0) == "403 not_your_seat"
    before, resigned = table.look(0), table.by(0).resign(0)
    assert (resigned["host"], resigned["actions"]) == (1, [])
    assert refusal(table.by(0).act, before["step"], before["actions"][0]) == "403 resigned"
    assert refusal(table.by(0).stand_in, 0, False) == "409 not_a_person"
    table.by(1).set_options({"pace": 0})
    # Bo plays at random against a sensible bot, so it is nearly always the resigning that decides.
    assert table.play()["result"]["winners"] == [1]


def test_only_everyone_together_can_abandon_a_game(room, game):
    table = room.new_table(game)
    seen = table.look(0)
    assert refusal(table.close, 0) == "403 others_playing"
    for _ in range(2):
        table.close(0, 1)
    assert table.look()["status"] == "closed"
    assert refusal(table.by(0).act, seen["step"], seen["actions"][0]) == "410 status.closed"
    assert refusal(table.by().record_file) == "410 status.closed"
