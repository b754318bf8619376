"""A second try plays on from a decision of a finished game."""

import json
from pathlib import Path

import pytest

from burgernight.core.record import parse_record
from burgernight.games import GAMES
from burgernight.tables.retries import game_so_far
from burgernight.tables.seats import WantedSeat
from tests.tables.room import ANN, BO, CY, EASY, Table, enter, of_seats, refusal

SAMPLES = Path(__file__).parent.parent / "samples"
WORDS = {"key": "dice.hint.roll"}
LESSON = {"played_words": WORDS, "best": "roll", "best_words": WORDS, "why": WORDS, "marks": [{"of": "waste"}]}


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def record_of(table):
    return json.loads(table.by().record_file()[1])


def finished(room, game, seats=(ANN, BO)):
    table = room.new_table(game, seats, rules={"target": 15} if game == "dice" else {"head_start": [3] * len(seats)})
    table.let_bots_finish()
    return record_of(table)


def match_of(record):
    return parse_record(json.dumps(record), GAMES)


def decisions(record, seat):
    return [move for move, state in enumerate(match_of(record).positions()) if state.actor == seat]


def retry(room, record, move, **more):
    so_far = game_so_far(json.dumps(record).encode(), move, GAMES)
    return Table(room, **room.do(room.tables.new_retry, so_far, **more))


def test_it_begins_at_the_position_survives_a_restart_and_has_a_record_that_replays(room, game):
    record = finished(room, game, [ANN, BO, EASY])
    own = decisions(record, 1)
    move = own[len(own) // 2]
    table = retry(room, record, move, lesson=LESSON)
    room.restart()
    seen = table.look(1)
    assert seen["view"] == json.loads(json.dumps(match_of(record).state_after(move).view(1).to_json()))
    assert (seen["mine"], seen["actor"], seen["online"], seen["commitment"]) == ([1], 1, False, None)
    assert seen["retry"] == {"move": move, "at_start": True, "lesson": LESSON}
    assert of_seats(seen, "name") == ["Ann", "Bo", "Flipper"]
    assert of_seats(seen, "bot") == ["normal", None, "easy"]
    assert table.story()[-1] == "table.retry"
    assert refusal(table.by().record_file) == "409 status.playing"

    assert not table.let_bots_finish()["retry"]["at_start"]
    again = record_of(table)
    assert (again["moves"][:move], again["rules"]) == (record["moves"][:move], record["rules"])
    assert match_of(again).state.scores() == table.look()["result"]["scores"]
    rematch = table.rematch(1).look()
    assert "retry" not in rematch
    assert rematch["commitment"]


def test_each_try_has_luck_of_its_own(room):
    record = sample("dice-v1")
    tables = [retry(room, record, 0) for _ in range(8)]
    for table in tables:
        table.play(1)
    assert len({table.entries()[1]["moves"][1] for table in tables}) > 1


def test_undo_stops_at_its_start(room):
    record = sample("cards-v1")
    match = match_of(record)
    # After a reservation, which could be undone in the first game.
    move = next(at + 1 for at, text in enumerate(match.moves) if text.startswith("reserve"))
    table = retry(room, record, move)
    device = table.everyone
    assert refusal(device.undo, device.look()["step"]) == "422 move.no_undo"

    table = retry(room, record, move - 1)
    device = table.everyone
    seen = device.act(device.look()["step"], match.moves[move - 1])
    assert not seen["retry"]["at_start"]
    seen = device.undo(seen["step"])
    assert (seen["retry"]["at_start"], seen["can_undo"]) == (True, False)


def test_it_tells_only_the_askers_own_specials(room):
    record = sample("cards-v1")
    table = retry(room, record, decisions(record, 1)[-1])
    assert {event["seat"] for event in table.look(1)["events"] if event["key"] == "cards.special.yours"} == {1}
    assert "cards.special.yours" not in table.story()
    assert table.look()["view"]["hand"] is None


def test_it_keeps_the_deck_and_its_pictures(room):
    record = sample("cards-pictures")
    table = retry(room, record, decisions(record, 0)[1])
    table.let_bots_finish()
    assert record["deck"]["images"]
    assert record_of(table)["deck"] == record["deck"]


@pytest.mark.parametrize("name", ["cards-resigned-v2", "dice-resigned-v2"])
def test_whoever_had_resigned_is_still_out(room, name):
    record = sample(name)
    resignation = record["resignations"][0]
    out, at = resignation["seat"], resignation["move"]
    later = [move for seat in range(len(record["players"])) if seat != out for move in decisions(record, seat)]
    table = retry(room, record, min(move for move in later if move > at))
    room.restart()
    assert table.let_bots_finish()["seats"][out]["resigned"]
    assert resignation in record_of(table)["resignations"]


def test_the_moves_of_a_seat_that_had_resigned_are_not_tried_again(room):
    record = sample("dice-resigned-v2")
    assert refusal(retry, room, record, decisions(record, 0)[-1]) == "422 retry.resigned"


def test_a_later_resignation_has_not_happened_yet(room):
    record = sample("dice-resigned-v1")
    assert not any(of_seats(retry(room, record, 0).look(), "resigned"))


def test_a_game_with_real_dice_goes_on_with_the_tables_own(room):
    table = room.new_table("dice", rules={"target": 10}, real_dice=True)
    enter(table, "126 stop $12")
    while not table.look()["over"]:
        enter(table, "$0")
    record = record_of(table)
    again = retry(room, record, record["moves"].index("stop"))
    assert not again.look()["real_dice"]
    assert again.let_bots_finish()["over"]
    assert refusal(retry, room, record, len(record["moves"]) - 1) == "422 retry.no_rolls"


def test_players_that_a_new_table_would_refuse(room):
    record = finished(room, "dice", [ANN, BO, CY, WantedSeat("Di")])
    record["players"] = [{"name": "Twin", "bot": "theirs.py", "character": "newt"}] * 4
    seen = retry(room, record, 0, bot="easy").look()
    assert (of_seats(seen, "name"), of_seats(seen, "bot")) == (["Twin"] * 4, [None, "easy", "easy", "easy"])
    assert len(set(of_seats(seen, "character"))) == 4


def test_what_cannot_be_tried_again(room):
    record = sample("cards-v1")
    unfinished = {**record, "moves": record["moves"][:60], "result": None}
    assert refusal(retry, room, unfinished, decisions(record, 0)[0]) == "422 retry.not_over"
    assert refusal(retry, room, record, 0) == "422 retry.no_decision"
    assert refusal(retry, room, record, -1) == "422 retry.no_move"
    assert refusal(retry, room, record, len(record["moves"])) == "422 retry.no_move"
    assert refusal(retry, room, record, decisions(record, 0)[0], bot="nobody") == "422 setup.bot"
    assert not room.store.texts


@pytest.mark.parametrize("stored", sample("retries-v3"), ids=lambda stored: stored["entries"][0]["game"])
def test_second_tries_as_format_3_stored_them_open_and_go_on(room, stored):
    room.store.texts[stored["id"]] = [json.dumps(entry) for entry in stored["entries"]]
    table = Table(room, stored["id"], stored["tokens"])
    seen = table.everyone.look()
    assert {field: seen[field] for field in stored["seen"]} == stored["seen"]
    assert table.let_bots_finish()["over"]
    assert match_of(record_of(table)).resigned == [0]
