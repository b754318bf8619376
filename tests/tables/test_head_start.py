"""A head start stays with its player, however a table's seats change."""

from tests.tables.room import ANN, BO, CY, EASY, OPEN, correct, enter, of_seats, refusal


def head_starts(table):
    seen = table.look()
    amounts = seen["rules"].get("head_start", ",".join("0" * len(seen["seats"])))
    return list(zip(of_seats(seen, "name"), map(int, amounts.split(",")), strict=True))


def test_through_the_lobby_and_a_restart(room, game):
    table = room.new_table(game, [ANN, OPEN, OPEN, OPEN], rules={"head_start": "1,2,3,4"})
    host = table.by(0)
    table.join("Bo")
    host.remove_seat(2)
    host.add_seat(EASY)
    assert head_starts(table) == [("Ann", 1), ("Bo", 2), (None, 4), ("Flipper", 0)]
    host.reorder([2, 1, 0, 3])
    room.restart()
    assert head_starts(table) == [(None, 4), ("Bo", 2), ("Ann", 1), ("Flipper", 0)]
    host.start()
    room.restart()
    assert head_starts(table) == [("Bo", 2), ("Ann", 1), ("Flipper", 0)]
    assert room.registry.tables[table.id].table.match.state.scores() == [2, 1, 0]


def test_the_host_gives_one_in_the_lobby(room, game):
    table = room.new_table(game, [ANN, OPEN])
    table.join("Bo")
    assert refusal(table.by(1).set_head_start, [0, 5]) == "403 not_host"
    assert refusal(table.by(0).set_head_start, [0, 5, 0]) == "422 rule.head_start.seats"
    table.by(0).set_head_start([0, 5])
    assert head_starts(table) == [("Ann", 0), ("Bo", 5)]
    table.by(0).set_head_start([0, 0])
    assert "head_start" not in table.by(0).start()["rules"]
    assert refusal(table.by(0).set_head_start, [0, 5]) == "409 status.playing"


def test_into_rematches(room):
    table = room.new_table("dice", [ANN, BO, CY], rules={"target": 10, "head_start": "0,5,1"})
    table.play()
    second = table.rematch(0)
    assert head_starts(second) == [("Bo", 5), ("Cy", 1), ("Ann", 0)]
    assert second.look()["view"]["totals"] == [5, 1, 0]
    second.play()
    assert head_starts(second.rematch(0, invite=True)) == [("Cy", 1), ("Ann", 0), ("Bo", 5)]


def test_real_dice_count_on_from_it_through_a_correction(room):
    table = room.new_table("dice", rules={"target": 20, "head_start": "0,10"}, real_dice=True)
    assert enter(table, "$3 $9")["view"]["stage"] == "main"
    view = correct(table, 1, "points 10")["view"]
    assert (view["totals"], view["stage"]) == ([3, 20], "final_round")
