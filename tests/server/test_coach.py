"""Hints, reviews, replays, the strategy page's data, decks and lessons, through the server."""

import json
from pathlib import Path

import pytest

from burgernight.games import GAMES
from burgernight.games.cards.game import bundled_deck
from tests.server.players import Live, keys_of, ok, on_sqlite, play, refusal, turn
from tests.serving import TableClient, wait_until

pytestmark = on_sqlite
SAMPLES = Path(__file__).parent.parent / "samples"


def when_ready(ask):
    return ok(wait_until(lambda: (answer := ask()).status_code != 202 and answer, 120))


def test_hints_are_for_the_seat_to_act_at_a_table_that_allows_them(server, game):
    table = server.new_table(game)
    assert refusal(table.request("GET", "/hint", 0)) == "403 no_hints"
    ok(table.request("PATCH", "/options", 0, json={"hints": True}))
    watching = table.look(since=0)
    assert (watching["options"]["hints"], keys_of(watching["events"])[-1]) == (True, "table.hints_on")
    assert refusal(table.request("GET", "/hint", 1)) == "403 not_your_turn"
    assert refusal(table.request("GET", "/hint")) == "401 no_token"
    hint, seen = when_ready(lambda: table.request("GET", "/hint", 0)), table.look(0)
    assert (hint["step"], set(hint["chances"])) == (seen["step"], set(seen["actions"]))
    assert ok(table.act(0, hint["step"], hint["action"]))["step"] > seen["step"]


def test_the_expert_plays_at_a_table(server, game):
    table = server.new_table(game, [{"bot": "expert"}, {"name": "Ann"}])
    assert turn(table)["view"]["turn"] == 1
    assert "failed" not in server.log


def test_a_long_solve_shows_progress_and_holds_up_no_other_table(start_server, tmp_path):
    server = start_server(environment={"BURGERNIGHT_CACHE_DIR": str(tmp_path)})
    hard = {"target": 100, "bust_at": 6, "noted_points": "safe"}
    waiting = server.new_table("dice", [{"bot": "expert"}, *({"name": name} for name in "ABCDE")], rules=hard)
    with Live(waiting, 1) as live:
        while not live.latest["solving"]:
            live.receive()
    assert turn(server.new_table("dice", [{"bot": "expert"}, {"name": "Ann"}], rules={"target": 10}))["actions"]
    assert 0 < waiting.look()["solving"] < 1


def test_a_finished_game_is_reviewed(server):
    table = server.new_table("dice", rules={"target": 15})
    winner = play(table)["result"]["winners"][0]
    record = table.request("GET", "/record").content
    review = when_ready(lambda: server.http.post("/api/reviews", content=record))
    won, lost = review["players"][winner], review["players"][1 - winner]
    assert review["start"][winner] + won["luck"] - won["error"] - lost["luck"] + lost["error"] == pytest.approx(1)


def test_a_record_is_replayed_frame_by_frame_however_it_was_saved(server, game):
    text = (SAMPLES / f"{game}-v1.json").read_text("utf-8")
    replay, record = ok(server.http.post("/api/replays", content=text.encode("utf-16"))), json.loads(text)
    assert replay["result"]["scores"] == record["result"]["scores"]
    assert (replay["frames"][-1]["move"], replay["frames"][-1]["actor"]) == (len(record["moves"]), None)
    state = GAMES[game].setup(len(record["players"]), record["rules"], record.get("deck")).start()
    frame = replay["frames"][20]
    for move in record["moves"][: frame["move"]]:
        state.push(state.read_move(move))
    assert frame["view"] == json.loads(json.dumps(state.view(state.actor).to_json()))


@pytest.mark.parametrize("route", ["replays", "reviews"])
def test_a_damaged_record_is_refused_with_the_cause(server, route):
    cut = (SAMPLES / "dice-v1.json").read_bytes()[:300]
    answer = wait_until(
        lambda: (answer := server.http.post(f"/api/{route}", content=cut)).status_code != 202 and answer
    )
    assert (answer.status_code, "The record is cut off" in answer.json()["detail"]) == (422, True)


def test_a_record_too_long_for_a_page_is_refused_before_it_is_played(server):
    record = json.loads((SAMPLES / "dice-v1.json").read_bytes()) | {"moves": ["nonsense"] * 20_001}
    assert refusal(server.http.post("/api/replays", json=record)) == "422 long_record"


def test_another_sites_form_cannot_send_a_file(server):
    form = {"Origin": "http://elsewhere.example", "Content-Type": "text/plain"}
    assert refusal(server.http.post("/api/replays", content=b"{}", headers=form)) == "415 not_json"


def test_the_strategy_follows_the_house_rules(server):
    strategy = when_ready(lambda: server.http.get("/api/games/dice/strategy?target=12&bust_at=3"))
    assert (strategy["rules"]["target"], len(strategy["stop_at"])) == (12, 3)
    assert refusal(server.http.get("/api/games/dice/strategy?target=5")) == "422 rule.range"
    assert refusal(server.http.get("/api/games/cards/strategy")) == "404 no_coach"


def test_the_downloaded_deck_can_be_uploaded_and_played(server):
    deck = ok(server.http.post("/api/games/cards/decks", content=server.http.get("/api/games/cards/deck.xlsx").content))
    assert sorted(map(str, deck["cards"])) == sorted(map(str, bundled_deck().to_json()["cards"]))
    assert server.new_table("cards", deck=deck).look(0)["actions"]
    assert server.http.post("/api/games/cards/decks", content=b"just words").status_code == 422
    assert refusal(server.http.post("/api/games/dice/decks", content=b"a,b")) == "422 setup.no_deck"
    assert refusal(server.http.get("/api/games/dice/deck.xlsx")) == "404 no_deck"


def test_a_lesson_allows_one_move_at_a_time_survives_a_restart_and_is_won(start_server, game):
    server = start_server()
    made = ok(server.http.post("/api/lessons", json={"game": game, "name": "Ann"}))
    table = TableClient(server, made["id"], made["tokens"])
    texts = ok(server.http.get("/text/en.json"))
    seen = play(table, 2)
    other = {"dice": "stop", "cards": "draw 3"}[game]
    assert refusal(table.act(0, seen["step"], other)) == "422 lesson.not_yet"
    server.kill()
    server.start()
    end = play(table, until=lambda seen: len(seen["actions"]) != 1 or seen["lesson"]["say"]["key"] not in texts)
    assert (end["result"]["winners"], end["lesson"]["done"], end["commitment"]) == ([0], end["lesson"]["of"], None)
    assert ok(server.http.post("/api/replays", content=table.request("GET", "/record").content))["result"]
